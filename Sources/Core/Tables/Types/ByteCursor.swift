/// Reads a cell's bytes from the left, for the parsers of numbers and dates.
struct ByteCursor {
    private var rest: Slice<UnsafeBufferPointer<UInt8>>

    /// Blanks at either end are left out.
    init(_ bytes: UnsafeBufferPointer<UInt8>) {
        rest = bytes.drop(while: \.isBlank)
        while rest.last?.isBlank == true { rest.removeLast() }
    }

    var isAtEnd: Bool { rest.isEmpty }
    var next: UInt8? { rest.first }

    func peek(_ offset: Int) -> UInt8? { rest.dropFirst(offset).first }

    mutating func skip(_ text: StaticString) -> Bool {
        let wanted = UnsafeBufferPointer(start: text.utf8Start, count: text.utf8CodeUnitCount)
        guard rest.starts(with: wanted) else { return false }
        rest = rest.dropFirst(wanted.count)
        return true
    }

    mutating func skip(byte: UInt8) -> Bool {
        guard next == byte else { return false }
        rest.removeFirst()
        return true
    }

    mutating func skip(count: Int) {
        rest = rest.dropFirst(count)
    }

    /// Skips one space: plain, no-break or narrow.
    @discardableResult
    mutating func skipSpace() -> Bool { skip(byte: .space) || skip("\u{A0}") || skip("\u{202F}") }

    mutating func take(while holds: (UInt8) -> Bool) -> Slice<UnsafeBufferPointer<UInt8>> {
        let taken = rest.prefix(while: holds)
        rest = rest.dropFirst(taken.count)
        return taken
    }

    /// A run of letters in any script.
    mutating func takeWord() -> Slice<UnsafeBufferPointer<UInt8>> {
        take { $0.isLetter || $0 >= 0x80 }
    }

    /// Skips `word`, which is in lower case, in either case.
    mutating func skip(anyCase word: StaticString) -> Bool {
        let wanted = UnsafeBufferPointer(start: word.utf8Start, count: word.utf8CodeUnitCount)
        guard rest.starts(with: wanted, by: { $0.lowercased == $1 }) else { return false }
        rest = rest.dropFirst(wanted.count)
        return true
    }

    mutating func skipSpaces() {
        while skipSpace() {}
    }

    /// Leaves out `text` if the rest ends in it.
    mutating func dropSuffix(_ text: String) {
        guard rest.suffix(text.utf8.count).elementsEqual(text.utf8) else { return }
        rest = rest.dropLast(text.utf8.count)
        while rest.last?.isBlank == true { rest.removeLast() }
    }

    /// A run of digits whose length is in `lengths`.
    mutating func takeNumber(lengths: ClosedRange<Int>) -> (value: Int, length: Int)? {
        let digits = take(while: \.isDigit)
        guard lengths.contains(digits.count) else { return nil }
        return (digits.reduce(0) { $0 * 10 + Int($1 - 0x30) }, digits.count)
    }
}

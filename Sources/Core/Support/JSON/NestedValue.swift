/// A value inside a cell that holds JSON. Its members are found only when they are asked for.
package struct NestedValue: Sendable {
    package enum Kind: Sendable {
        case object, array, string
        /// A number, a truth value or null.
        case word
    }

    /// A longer cell is only shown as text, since members are found while the user waits.
    package static let byteLimit: Int = 512 << 10

    /// Nil for an element of an array, and for the cell itself.
    package let key: String?
    /// Which member of each value leads here from the cell.
    package let path: [Int]
    private let cell: [UInt8]
    private let range: Range<Int>

    /// Nil unless the text is one object or one array.
    package init?(_ text: String) {
        guard text.utf8.first?.opensJSON == true, text.utf8.count <= Self.byteLimit else {
            return nil
        }
        self.init(document: Array(text.utf8))
    }

    /// A whole document of any length. Nil unless it is one object or one array.
    package init?(document bytes: [UInt8]) {
        guard bytes.first?.opensJSON == true, JSONText.isOneValue(bytes[...], isFinal: true) else {
            return nil
        }
        self.init(key: nil, path: [], cell: bytes, range: bytes.indices)
    }

    private init(key: String?, path: [Int], cell: [UInt8], range: Range<Int>) {
        self.key = key
        self.path = path
        self.cell = cell
        self.range = range
    }

    package var kind: Kind {
        switch Unicode.Scalar(cell[range.lowerBound]) {
        case "{": .object
        case "[": .array
        case "\"": .string
        default: .word
        }
    }

    /// A string without its quotes and escapes, and anything else as it is written.
    package var text: String {
        guard kind == .string else { return String(decoding: cell[range], as: UTF8.self) }
        return cell[range].dropFirst().dropLast().withUnsafeBufferPointer {
            String(decoding: $0.unescapedJSON(), as: UTF8.self)
        }
    }

    package var members: [NestedValue] {
        guard kind == .object || kind == .array else { return [] }
        let closer: Unicode.Scalar = kind == .object ? "}" : "]"
        var found: [NestedValue] = []
        // The cell has been checked, so the scanner has nothing to throw.
        try? cell.withUnsafeBufferPointer { bytes in
            var scanner = JSONScanner(bytes: bytes, isFinal: true, position: range.lowerBound + 1)
            guard try !scanner.skip(closer) else { return }
            repeat {
                let key =
                    try closer == "}"
                    ? UnsafeBufferPointer(rebasing: bytes[scanner.takeKey().range]).unescapedJSON()
                    : nil
                _ = try scanner.peek()
                let start = scanner.position
                try scanner.skipValue()
                found.append(
                    NestedValue(
                        key: key.map { String(decoding: $0, as: UTF8.self) },
                        path: path + [found.count], cell: cell, range: start..<scanner.position))
            } while try scanner.continues(until: closer)
        }
        return found
    }

    package subscript(path: [Int]) -> NestedValue? {
        path.reduce(Optional(self)) { $0?.members.dropFirst($1).first }
    }

    /// The whole cell, with only this value changed. A string stays a string. Anything else becomes one only if
    /// `typed` is not JSON, or null if that is empty.
    package func cell(replacingWith typed: String) -> String {
        let old = cell[range]
        let bytes = Array((typed.isEmpty ? "null" : typed).utf8)
        let isBare =
            kind != .string && JSONText.isOneValue(bytes[...], isFinal: true)
            && !bytes.withUnsafeBufferPointer(JSONText.isLax)
        let escapesUnicode = old.firstRange(of: "\\u".utf8) != nil && old.allSatisfy { $0 < 0x80 }
        var changed = cell
        changed.replaceSubrange(
            range, with: isBare ? bytes : JSONText.quoted(typed, escapesUnicode: escapesUnicode))
        return String(decoding: changed, as: UTF8.self)
    }
}

import RowanSupport

/// Finds the tags and texts of an element that is written in the plainest XML, as nearly every row of a sheet is: with no entity,
/// comment, instruction or carriage return, and with attributes in double quotes after one space. Such an element means just what
/// it says, and expat takes four times as long over it.
///
/// It accepts nothing that it is not sure of, so anything else, and every mistake, is expat's to judge.
struct PlainElement: ~Copyable {
    typealias Cursor = UnsafeMutablePointer<UInt8>

    enum Token {
        /// `attributes` is where its names and values start in the list.
        case start(name: Cursor, attributes: Int, tagEnd: Cursor)
        /// The end of an element such as `<a/>` has an empty tag.
        case end(name: Cursor, tag: Range<Cursor>)
        case text(start: Cursor, count: Int)
    }

    private static var mostTokens: Int { 1 << 16 }
    private static var deepest: Int { 16 }

    private let tokens = UnsafeMutablePointer<Token>.allocate(capacity: mostTokens)
    /// Names and values in turn, with nil after each tag's, as expat lists them.
    private let attributes = UnsafeMutablePointer<UnsafePointer<CChar>?>.allocate(
        capacity: mostTokens)
    /// Where the names and the values end.
    private let stops = UnsafeMutablePointer<Cursor>.allocate(capacity: 2 * mostTokens)
    private let open = UnsafeMutablePointer<(name: Cursor, length: Int)>.allocate(capacity: deepest)
    private var tokenCount = 0

    deinit {
        tokens.deallocate()
        attributes.deallocate()
        stops.deallocate()
        open.deallocate()
    }

    /// Those of the last element that was taken.
    var found: UnsafeBufferPointer<Token> { .init(start: tokens, count: tokenCount) }

    func attributes(from index: Int) -> XMLAttributes { XMLAttributes(list: attributes + index) }

    /// Takes the element at `start`, after any white space, and returns where it ends. It then has a zero after each of its names
    /// and values. Nil, with nothing changed, unless it is plain and whole. The text must end in a zero.
    mutating func take(at start: Cursor) -> Cursor? {
        let tokens = tokens
        let attributes = attributes
        let stops = stops
        let open = open
        var next = start
        var count = (tokens: 0, attributes: 0, stops: 0)
        var depth = 0
        func add(_ token: Token) {
            tokens[count.tokens] = token
            count.tokens &+= 1
        }
        func list(_ text: Cursor?, endingAt stop: Cursor? = nil) {
            attributes[count.attributes] = UnsafeRawPointer(text)?.assumingMemoryBound(
                to: CChar.self)
            count.attributes &+= 1
            guard let stop else { return }
            stops[count.stops] = stop
            count.stops &+= 1
        }
        while next.pointee == .space || next.pointee == .lineFeed || next.pointee == .tab {
            next += 1
        }
        repeat {
            guard count.tokens < Self.mostTokens - 4, count.attributes < Self.mostTokens - 4 else {
                return nil
            }
            if depth > 0, next.pointee != UInt8(ascii: "<") {
                guard let end = Self.endOfText(at: next) else { return nil }
                add(.text(start: next, count: end - next))
                next = end
            }
            guard next.pointee == UInt8(ascii: "<") else { return nil }
            if next[1] == UInt8(ascii: "/") {
                guard depth > 0 else { return nil }
                depth &-= 1
                let (name, length) = open[depth]
                next += 2
                for index in 0..<length where next[index] != name[index] { return nil }
                guard next[length] == UInt8(ascii: ">") else { return nil }
                add(.end(name: name, tag: next - 2..<next + length + 1))
                next += length &+ 1
                continue
            }
            let name = next + 1
            guard let nameEnd = Self.endOfName(at: name) else { return nil }
            stops[count.stops] = nameEnd
            count.stops &+= 1
            let firstAttribute = count.attributes
            next = nameEnd
            while next.pointee == .space {
                guard count.attributes < Self.mostTokens - 4,
                    let keyEnd = Self.endOfName(at: next + 1),
                    keyEnd.pointee == UInt8(ascii: "="), keyEnd[1] == .doubleQuote
                else { return nil }
                var end = keyEnd + 2
                while Self.isPlainInValue(end.pointee) { end += 1 }
                guard end.pointee == .doubleQuote else { return nil }
                list(next + 1, endingAt: keyEnd)
                list(keyEnd + 2, endingAt: end)
                next = end + 1
            }
            list(nil)
            let isEmpty = next.pointee == UInt8(ascii: "/")
            let tagEnd = next + (isEmpty ? 2 : 1)
            add(.start(name: name, attributes: firstAttribute, tagEnd: tagEnd))
            if isEmpty {
                add(.end(name: name, tag: tagEnd..<tagEnd))
                next += 1
            } else {
                guard depth < Self.deepest else { return nil }
                open[depth] = (name, nameEnd - name)
                depth &+= 1
            }
            guard next.pointee == UInt8(ascii: ">") else { return nil }
            next += 1
        } while depth > 0
        for index in 0..<count.stops { stops[index].pointee = 0 }
        tokenCount = count.tokens
        return next
    }

    @inline(__always)
    private static func endOfName(at start: Cursor) -> Cursor? {
        guard start.pointee.isLetter else { return nil }
        var end = start + 1
        // The colon comes right after the digits.
        while end.pointee.isLetter || end.pointee &- 0x30 <= 10 { end += 1 }
        return end
    }

    @inline(__always)
    private static func isPlainInValue(_ byte: UInt8) -> Bool {
        Int8(bitPattern: byte) >= 0x20 && byte != .doubleQuote && byte != UInt8(ascii: "<")
            && byte != UInt8(ascii: "&")
    }

    /// Nil unless it is UTF-8 that XML takes as it is.
    @inline(__always)
    private static func endOfText(at start: Cursor) -> Cursor? {
        var end = start
        var bits: UInt8 = 0
        while end.pointee != UInt8(ascii: "<") {
            let byte = end.pointee
            // U+FFFE and U+FFFF, which XML forbids, start with 0xEF.
            guard byte >= .space || byte == .lineFeed || byte == .tab, byte != UInt8(ascii: "&"),
                byte != UInt8(ascii: ">"), byte != 0xEF
            else { return nil }
            bits |= byte
            end += 1
        }
        return bits < 0x80 || UnsafeBufferPointer(start: start, count: end - start).isValidUTF8
            ? end : nil
    }
}

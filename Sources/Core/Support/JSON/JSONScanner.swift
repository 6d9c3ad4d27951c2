import CScan
import Translation

/// Checks JSON in a buffer, and finds where its values start and end. It copies nothing.
@usableFromInline
package struct JSONScanner {
    @usableFromInline
    package enum Stop: Error {
        /// The buffer ended before the value did.
        case needsMore
        case invalid(String, at: Int)
    }

    @usableFromInline
    package enum Shape {
        case string(hasEscapes: Bool)
        case null, emptyObject
        /// A number, a truth value or an array, all of which are shown as they are written.
        case verbatim

        @inlinable package var isAbsent: Bool {
            switch self {
            case .null, .emptyObject: true
            default: false
            }
        }
    }

    /// Python writes the last three, and no other reading of them makes sense.
    private static let words: [StaticString] = [
        "true", "false", "null", "NaN", "Infinity", "-Infinity",
    ]

    @usableFromInline package let bytes: UnsafeBufferPointer<UInt8>
    /// Whether the text ends where the buffer does.
    @usableFromInline package let isFinal: Bool
    @usableFromInline package var position = 0
    /// Whether a string has had half of a surrogate pair, which is no character.
    package var hasLoneSurrogate = false

    package init(bytes: UnsafeBufferPointer<UInt8>, isFinal: Bool, position: Int = 0) {
        self.bytes = bytes
        self.isFinal = isFinal
        self.position = position
    }

    /// The next byte that is not white space, which is not consumed. Nil at the end of the text.
    @inlinable @inline(__always)
    package mutating func peekIfAny() throws(Stop) -> UInt8? {
        while position < bytes.count {
            let byte = bytes[position]
            guard byte <= .space, byte.isBlank || byte.isLineEnd else { return byte }
            position += 1
        }
        guard isFinal else { throw .needsMore }
        return nil
    }

    @inlinable @inline(__always)
    package mutating func peek() throws(Stop) -> UInt8 {
        guard let byte = try peekIfAny() else { throw endedEarly }
        return byte
    }

    /// Consumes `symbol` if it is next.
    @inlinable @inline(__always)
    package mutating func skip(_ symbol: Unicode.Scalar) throws(Stop) -> Bool {
        guard try peek() == UInt8(ascii: symbol) else { return false }
        position += 1
        return true
    }

    /// After a member or an element: true for a comma, false for `closer`.
    @inlinable @inline(__always)
    package mutating func continues(until closer: Unicode.Scalar) throws(Stop) -> Bool {
        if try skip(",") { return true }
        guard try skip(closer) else { throw missingComma(or: closer) }
        return false
    }

    /// A member's name, without its quotes and with its escapes, and the colon after it.
    @inline(__always)
    package mutating func takeKey() throws(Stop) -> (range: Range<Int>, hasEscapes: Bool) {
        guard try peek() == .doubleQuote else {
            throw .invalid(tr("expected a name in double quotes"), at: position)
        }
        let start = position + 1
        let hasEscapes = try skipString()
        let range = start..<position - 1
        guard try skip(":") else { throw .invalid(tr("expected ':'"), at: position) }
        return (range, hasEscapes)
    }

    package func check(depth: Int) throws(Stop) {
        guard depth < Limits.nestingDepth else {
            throw .invalid(
                tr(
                    "it is nested more than %s deep, the most that Rowan reads", Limits.nestingDepth
                ),
                at: position)
        }
    }

    @discardableResult
    package mutating func skipValue(depth: Int = 0) throws(Stop) -> Shape {
        let first = try peek()
        switch first {
        case .doubleQuote:
            return .string(hasEscapes: try skipString())
        case UInt8(ascii: "{"), UInt8(ascii: "["):
            try check(depth: depth)
            position += 1
            let closer = Unicode.Scalar(first + 2)
            guard try !skip(closer) else { return closer == "}" ? .emptyObject : .verbatim }
            repeat {
                if closer == "}" { _ = try takeKey() }
                try skipValue(depth: depth + 1)
            } while try continues(until: closer)
            return .verbatim
        default:
            try skipWordOrNumber()
            return first == UInt8(ascii: "n") ? .null : .verbatim
        }
    }

    @usableFromInline
    func missingComma(or closer: Unicode.Scalar) -> Stop {
        .invalid(tr("expected ',' or '%s'", closer), at: position)
    }

    @usableFromInline var endedEarly: Stop {
        isFinal ? .invalid(tr("the text ends too early"), at: bytes.count) : .needsMore
    }

    /// Returns whether the string has escapes.
    @inline(__always)
    private mutating func skipString() throws(Stop) -> Bool {
        var index = position + 1
        var hasEscapes = false
        while index < bytes.count {
            if index &+ 16 < bytes.count, let start = bytes.baseAddress {
                let length = scan_count_plain(start + index)
                index &+= length
                if length == 16 { continue }
            }
            let byte = bytes[index]
            index += 1
            guard byte <= .doubleQuote || byte == .backslash else { continue }
            if byte == .doubleQuote {
                position = index
                return hasEscapes
            } else if byte == .backslash {
                hasEscapes = true
                index += try escapeLength(at: index)
            } else if byte < .space, byte != .tab {
                throw .invalid(
                    byte.isLineEnd
                        ? tr("a string is not closed") : tr("a string holds a control character"),
                    at: index - 1)
            }
        }
        throw endedEarly
    }

    private mutating func escapeLength(at index: Int) throws(Stop) -> Int {
        guard index < bytes.count else { throw endedEarly }
        switch Unicode.Scalar(bytes[index]) {
        case "\"", "\\", "/", "b", "f", "n", "r", "t": return 1
        default: break
        }
        let digits = bytes[(index + 1)...].prefix(4)
        guard bytes[index] == UInt8(ascii: "u"), digits.allSatisfy({ $0.hexadecimalValue != nil })
        else {
            throw .invalid(tr("a backslash starts no valid escape"), at: index - 1)
        }
        guard digits.count == 4 else { throw endedEarly }
        guard let isHigh = surrogateIsHigh(at: index + 1) else { return 5 }
        if isHigh, bytes[(index + 5)...].starts(with: "\\u".utf8),
            surrogateIsHigh(at: index + 7) == false
        {
            return 11
        }
        hasLoneSurrogate = true
        return 5
    }

    /// Nil unless four digits are there, and they are those of a surrogate.
    private func surrogateIsHigh(at index: Int) -> Bool? {
        guard index + 4 <= bytes.count, bytes[index].hexadecimalValue == 0xD,
            let second = bytes[index + 1].hexadecimalValue, second >= 8,
            bytes[index + 2].hexadecimalValue != nil, bytes[index + 3].hexadecimalValue != nil
        else { return nil }
        return second < 0xC
    }

    private mutating func skipWordOrNumber() throws(Stop) {
        let start = position
        while position < bytes.count,
            bytes[position].isDigit || bytes[position].isLetter
                || bytes[position] &- 0x2B < 4 && bytes[position] != .comma
        {
            position += 1
        }
        guard position < bytes.count || isFinal else { throw .needsMore }
        let token = UnsafeBufferPointer(rebasing: bytes[start..<position])
        let isWord =
            token.last?.isLetter == true
            && Self.words.contains {
                token.elementsEqual(
                    UnsafeBufferPointer(start: $0.utf8Start, count: $0.utf8CodeUnitCount))
            }
        guard isWord || Self.isNumber(token) else {
            throw .invalid(tr("expected a value"), at: start)
        }
    }

    package static func isNumber(_ token: UnsafeBufferPointer<UInt8>) -> Bool {
        var index = token.first == UInt8(ascii: "-") ? 1 : 0
        func skipDigits() -> Bool {
            let start = index
            while index < token.count, token[index].isDigit { index += 1 }
            return index > start
        }
        func skip(_ first: UInt8, or second: UInt8) -> Bool {
            guard index < token.count, token[index] == first || token[index] == second else {
                return false
            }
            index += 1
            return true
        }
        guard skip(0x30, or: 0x30) || skipDigits(), !skip(.period, or: .period) || skipDigits()
        else { return false }
        guard skip(UInt8(ascii: "e"), or: UInt8(ascii: "E")) else { return index == token.count }
        _ = skip(UInt8(ascii: "+"), or: UInt8(ascii: "-"))
        return skipDigits() && index == token.count
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// The text of a checked JSON string.
    package func unescapedJSON() -> [UInt8] {
        var text = ByteSink()
        unescapeJSON(to: &text)
        return Array(text.bytes)
    }

    /// Appends the text of a checked JSON string, up to about `limit` bytes. Half a surrogate pair becomes U+FFFD.
    package func unescapeJSON(to text: inout ByteSink, limit: Int = .max) {
        @inline(__always) func unit(at start: Int) -> UInt32 {
            var value: UInt32 = 0
            for index in start..<Swift.max(start, Swift.min(start &+ 4, count)) {
                value = value &<< 4 | UInt32(self[index].hexadecimalValue ?? 0)
            }
            return value
        }
        // No escape is shorter than what it stands for.
        let end = text.count + Swift.min(limit, count)
        text.reserve(end - text.count + 4)
        var index = 0
        while index < count, text.count < end {
            guard self[index] == .backslash, index &+ 1 < count else {
                text.put(self[index])
                index &+= 1
                continue
            }
            let letter = self[index &+ 1]
            index &+= 2
            switch Unicode.Scalar(letter) {
            case "u":
                var value = unit(at: index)
                index &+= 4
                if (0xD800..<0xDC00).contains(value), index &+ 6 <= count,
                    self[index] == .backslash, self[index &+ 1] == UInt8(ascii: "u"),
                    case let low = unit(at: index &+ 2), (0xDC00..<0xE000).contains(low)
                {
                    value = 0x10000 + (value - 0xD800) << 10 + (low - 0xDC00)
                    index &+= 6
                }
                UTF8.encode(Unicode.Scalar(value) ?? "\u{FFFD}") { text.put($0) }
            case "n": text.put(UInt8.lineFeed)
            case "r": text.put(UInt8.carriageReturn)
            case "t": text.put(UInt8.tab)
            case "b": text.put(0x08)
            case "f": text.put(0x0C)
            default: text.put(letter)
            }
        }
    }
}

import JSONGrammar
import TableCore

/// A value in a buffer of checked JSON, and where its members are if it is an object.
struct JSONNode {
    struct Member {
        let key: [UInt8]
        /// The white space before the key.
        let lead: Range<Int>
        /// From the key's closing quote to the value.
        let colon: Range<Int>
        let value: JSONNode
    }

    let range: Range<Int>
    let kind: JSONKind
    private(set) var members: [Member] = []

    init(from scanner: inout JSONScanner) throws(JSONScanner.Stop) {
        kind = JSONKind(firstByte: try scanner.peek())
        let start = scanner.position
        guard kind == .object else {
            try scanner.skipValue()
            range = start..<scanner.position
            return
        }
        scanner.position += 1
        var leadStart = scanner.position
        var hasMore = try !scanner.skip("}")
        while hasMore {
            let key = try scanner.takeKey().range
            let value = try JSONNode(from: &scanner)
            members.append(
                Member(
                    key: UnsafeBufferPointer(rebasing: scanner.bytes[key]).unescapedJSON(),
                    lead: leadStart..<key.lowerBound - 1,
                    colon: key.upperBound + 1..<value.range.lowerBound,
                    value: value))
            hasMore = try scanner.continues(until: "}")
            leadStart = scanner.position
        }
        range = start..<scanner.position
    }

    /// Of a key that is there twice, the last counts.
    subscript(key: [UInt8]) -> JSONNode? { members.last { $0.key == key }?.value }
}

enum JSONKind: Equatable {
    case string, number, truth, null, array, object

    init(firstByte: UInt8) {
        switch Unicode.Scalar(firstByte) {
        case "\"": self = .string
        case "t", "f": self = .truth
        case "n": self = .null
        case "[": self = .array
        case "{": self = .object
        default: self = .number
        }
    }

    /// A field as JSON: of the kind given if its text fits that, and otherwise as a string. With no
    /// kind, it is whatever its text spells.
    static func spell(
        _ field: Field, as kind: JSONKind?, escapesUnicode: Bool, keepsLines: Bool = false,
        allowsLax: Bool = false
    ) -> [UInt8] {
        let text = Array(field.text.utf8)
        if field.kind == .null || text.isEmpty && kind != .string && kind != nil {
            return Array("null".utf8)
        }
        if kind != .string, let first = text.first, first > .space,
            JSONText.isOneValue(text[...], isFinal: true)
        {
            let found = JSONKind(firstByte: first)
            let isNested = [found, kind].allSatisfy { $0 == .array || $0 == .object }
            // NaN and Infinity are read, but they are not JSON.
            let isPlain =
                found != .string && found != .null
                && (allowsLax || !text.withUnsafeBufferPointer(JSONText.isLax))
            // Checked JSON has line ends only as white space.
            if isPlain, kind == nil || kind == found || isNested {
                return keepsLines ? text : text.map { $0.isLineEnd ? .space : $0 }
            }
        }
        return JSONText.quoted(field.text, escapesUnicode: escapesUnicode)
    }

}

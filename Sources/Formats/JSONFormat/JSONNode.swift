import RowanSupport
import RowanTables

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

    /// If it `isRow`, the elements of an array are its members, under the keys that stand for their places.
    init(from scanner: inout JSONScanner, isRow: Bool = false) throws(JSONScanner.Stop) {
        kind = JSONKind(firstByte: try scanner.peek())
        let start = scanner.position
        guard kind == .object || isRow && kind == .array else {
            try scanner.skipValue()
            range = start..<scanner.position
            return
        }
        scanner.position += 1
        var leadStart = scanner.position
        let closer: Unicode.Scalar = kind == .array ? "]" : "}"
        var hasMore = try !scanner.skip(closer)
        while hasMore {
            var key = Range<Int>?.none
            if kind == .object { key = try scanner.takeKey().range }
            let value = try JSONNode(from: &scanner)
            let valueStart = value.range.lowerBound
            members.append(
                Member(
                    key: key.map {
                        UnsafeBufferPointer(rebasing: scanner.bytes[$0]).unescapedJSON()
                    }
                        ?? JSONSchema.key(ofPosition: members.count),
                    lead: leadStart..<(key.map { $0.lowerBound - 1 } ?? valueStart),
                    colon: (key.map { $0.upperBound + 1 } ?? valueStart)..<valueStart,
                    value: value))
            hasMore = try scanner.continues(until: closer)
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

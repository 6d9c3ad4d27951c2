import RowanFiles
import RowanSupport

/// The names in an object such as `{"columns": ["id", "name"], "rows": [[45, "Ann"]]}`, whose rows have only values.
struct JSONColumnList: Sendable {
    static let listKeys: Set<String> = [
        "columns", "cols", "column_names", "columnNames", "fields", "headers",
    ]
    static let rowKeys: Set<String> = ["rows", "data", "values", "records"]
    /// What pandas calls the list of its rows' labels.
    static let labelKey = "index"

    /// Where an object that describes a column has its name, from the most likely.
    private static let nameKeys = ["name", "title", "label", "text", "field", "key", "id"]
    /// After so many bytes of rows, the end of the file says whether the rest is worth reading.
    private static let quickBytes = 4 << 20
    private static let tailBytes = 256 << 10

    private(set) var names: [String] = []
    /// The key that the rows are under.
    private(set) var rowKey = ""
    /// False if the rows are objects, which name their own values.
    private(set) var hasArrays = true
    /// Nil if the rows have none, or are just numbered from 0.
    private(set) var labels: JSONLabels?

    /// Nil unless the object has both names and rows. `start` is just after its brace.
    init?(inObjectAt start: Int, isTop: Bool, of source: any ByteSource) throws {
        let cursor = JSONCursor(source, at: start)
        members: repeat {
            let key = try cursor.run { try $0.takeKeyText() }
            guard try cursor.run({ try $0.skip("[") }) else {
                try cursor.run { _ = try $0.skipValue() }
                continue
            }
            let first = try cursor.run { try $0.peek() }
            let isRows = rowKey.isEmpty && Self.rowKeys.contains(key) && "[{]".utf8.contains(first)
            if isRows {
                rowKey = key
                hasArrays = first != UInt8(ascii: "{")
            }
            if key == Self.labelKey {
                labels = try JSONLabels(at: cursor)
            } else if Self.listKeys.contains(key), names.isEmpty || key == "columns",
                let found = try cursor.run(Self.takeNames)
            {
                names = found
            } else {
                var limit = isRows ? cursor.offset + Self.quickBytes : .max
                var hasMore = try !cursor.run { try $0.skip("]") }
                while hasMore {
                    if cursor.offset > limit {
                        guard try needsRest(of: source, isTop: isTop) else { break members }
                        limit = .max
                    }
                    hasMore = try cursor.run { scanner in
                        try scanner.skipValue()
                        return try scanner.continues(until: "]")
                    }
                }
            }
        } while try cursor.run({ try $0.continues(until: "}") })
        guard !names.isEmpty, !rowKey.isEmpty else { return nil }
        guard names.count < Limits.columns else { throw DataError.tooManyColumns }
        if rowKey != "data" { labels = nil }
    }

    /// Whether names or labels may follow a long list of rows. It takes names from the end of the file if it can.
    private mutating func needsRest(of source: any ByteSource, isTop: Bool) throws -> Bool {
        guard hasArrays else { return false }
        guard let size = source.knownSize else { return names.isEmpty }
        let tail = try source.bytes(in: max(size - Self.tailBytes, 0)..<size)
        let ending = Array(tail.reversed().lazy.filter { $0 > .space }.prefix(3))
        let endsInLabels =
            rowKey == "data" && ending.starts(with: "}]".utf8)
            && ending.last.map { $0.isDigit || $0 == .doubleQuote } == true
        guard names.isEmpty, !endsInLabels else { return endsInLabels }
        let starts = tail.indices.filter { index in
            tail[index] == .doubleQuote
                && tail[(index + 1)...].prefix(16).firstIndex(of: .doubleQuote).map {
                    Self.listKeys.contains(String(decoding: tail[(index + 1)..<$0], as: UTF8.self))
                } == true
        }
        guard isTop else { return !starts.isEmpty }
        names =
            starts.suffix(20).lazy.compactMap { Self.names(endingTopObject: tail[$0...]) }.first
            ?? []
        return false
    }

    /// The names in a member, if only other members and one brace come after it.
    private static func names(endingTopObject bytes: ArraySlice<UInt8>) -> [String]? {
        try? bytes.withUnsafeBufferPointer { bytes in
            var scanner = JSONScanner(bytes: bytes, isFinal: true)
            _ = try scanner.takeKey()
            guard try scanner.skip("["), let names = try takeNames(&scanner) else { return nil }
            while try scanner.continues(until: "}") {
                _ = try scanner.takeKey()
                try scanner.skipValue()
            }
            return try scanner.peekIfAny() == nil ? names : nil
        }
    }

    /// Consumes the rest of an array, if each of its elements names a column.
    private static func takeNames(_ scanner: inout JSONScanner) throws -> [String]? {
        var ahead = scanner
        var names: [String] = []
        guard try !ahead.skip("]") else { return nil }
        repeat {
            guard names.count <= Limits.columns, let name = try takeName(&ahead) else { return nil }
            names.append(name)
        } while try ahead.continues(until: "]")
        scanner = ahead
        return names
    }

    private static func takeName(_ scanner: inout JSONScanner) throws -> String? {
        var value = scanner
        // This checks the depth, which making a node does not.
        try scanner.skipValue()
        let node = try JSONNode(from: &value, isRow: true)
        let bytes = scanner.bytes
        func text(of node: JSONNode) -> String? {
            let whole = bytes[node.range]
            switch node.kind {
            case .string:
                let inner = UnsafeBufferPointer(rebasing: whole.dropFirst().dropLast())
                return String(decoding: inner.unescapedJSON(), as: UTF8.self)
            case .number, .truth: return String(decoding: whole, as: UTF8.self)
            case .null: return ""
            case .array, .object: return nil
            }
        }
        switch node.kind {
        case .object:
            return nameKeys.lazy.compactMap { node[Array($0.utf8)].flatMap(text) }.first {
                !$0.isEmpty
            }
        case .array:
            // pandas writes a name of several levels as a list.
            return node.members.compactMap { text(of: $0.value) }.filter { !$0.isEmpty }
                .joined(separator: " ")
        default: return text(of: node)
        }
    }
}

extension JSONScanner {
    mutating func takeKeyText() throws -> String {
        let range = try takeKey().range
        return String(
            decoding: UnsafeBufferPointer(rebasing: bytes[range]).unescapedJSON(), as: UTF8.self)
    }
}

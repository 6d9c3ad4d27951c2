import RowanFiles
import RowanSupport

/// Walks the outer structure of a JSON document, and stops at each record.
///
/// The records are the elements of the top array; or of any array in the top object, each of which is
/// a table; or the members of an object that is keyed by their ids; or, if there is none of these, the
/// top values themselves.
struct JSONOutline {
    enum Event {
        /// The cursor is at a record of this table, or at its key, and the caller has to consume it.
        case element(table: Int)
        /// Another value follows the first, so the text is a sequence of documents.
        case anotherDocument
        case end
    }

    /// Which objects are tables of records.
    enum Keying: Equatable {
        case detected, none
        case only(path: String)
    }

    struct Table {
        /// The keys that lead here, joined by dots. The top value has an empty path.
        let path: String
        let isKeyed: Bool
        /// If the table is a member of an object, its key and where that object's members start.
        var member: (key: String, objectStart: Int)?
    }

    private enum Container {
        case object(prefix: String, start: Int, isEmpty: Bool)
        case table(closer: Unicode.Scalar, isEmpty: Bool)
        /// A top array that holds a description and then the array of records.
        case envelope(nextIndex: Int)
    }

    private static let lookAheadBytes = 64 << 10

    let cursor: JSONCursor
    private(set) var tables: [Table] = []
    private let keying: Keying
    private let opensEnvelopes: Bool
    private var containers: [Container] = []
    private var hasStarted = false

    init(_ text: ScannableText, keying: Keying = .none, opensEnvelopes: Bool = false) {
        cursor = JSONCursor(text.source, at: text.start)
        self.keying = keying
        self.opensEnvelopes = opensEnvelopes
    }

    var tableNames: [String] { tables.map(\.path).filter { !$0.isEmpty } }

    mutating func next() throws -> Event {
        while true {
            switch containers.popLast() {
            case nil where hasStarted:
                return try cursor.run { try $0.peekIfAny() } == nil ? .end : .anotherDocument
            case nil:
                hasStarted = true
                try enterValue(named: nil)
            case .table(let closer, let isEmpty):
                guard try hasMore(until: closer, isFirst: isEmpty) else { continue }
                containers.append(.table(closer: closer, isEmpty: false))
                return .element(table: tables.count - 1)
            case .envelope(let index):
                guard try hasMore(until: "]", isFirst: index == 0) else { continue }
                containers.append(.envelope(nextIndex: index + 1))
                try enterValue(named: "#\(index + 1)")
            case .object(let prefix, let start, let isEmpty):
                guard try hasMore(until: "}", isFirst: isEmpty) else { continue }
                containers.append(.object(prefix: prefix, start: start, isEmpty: false))
                let key = try cursor.run { try $0.takeKeyText() }
                try enterValue(named: prefix + key, as: (key, start))
            }
        }
    }

    /// Consumes the element that `next` has stopped at, and returns its first byte.
    @discardableResult
    func skipElement(ofTable table: Int) throws -> UInt8 {
        try cursor.run { scanner in
            if tables[table].isKeyed { _ = try scanner.takeKey() }
            let first = try scanner.peek()
            try scanner.skipValue()
            return first
        }
    }

    private func hasMore(until closer: Unicode.Scalar, isFirst: Bool) throws -> Bool {
        try cursor.run { try isFirst ? !$0.skip(closer) : $0.continues(until: closer) }
    }

    private mutating func enterValue(
        named name: String?, as member: (key: String, objectStart: Int)? = nil
    ) throws {
        let depth = containers.count
        let first = try cursor.run { scanner in
            let first = try scanner.peek()
            try scanner.check(depth: depth)
            if first.opensJSON { scanner.position += 1 } else { try scanner.skipValue() }
            return first
        }
        guard first.opensJSON else { return }
        let isArray = first == UInt8(ascii: "[")
        if isArray, name == nil, opensEnvelopes,
            try cursor.lookAhead(Self.lookAheadBytes, Self.isEnvelope)
        {
            containers.append(.envelope(nextIndex: 0))
        } else if try isArray || keying == .only(path: name ?? "")
            || keying == .detected && cursor.lookAhead(Self.lookAheadBytes, Self.holdsRecords)
        {
            tables.append(
                Table(path: name ?? "", isKeyed: !isArray, member: isArray ? member : nil))
            containers.append(.table(closer: isArray ? "]" : "}", isEmpty: true))
        } else {
            containers.append(
                .object(prefix: name.map { $0 + "." } ?? "", start: cursor.offset, isEmpty: true))
        }
    }

    /// Whether the array that has just been opened starts with an object, and then an array of objects.
    private static func isEnvelope(_ scanner: inout JSONScanner) -> Bool {
        guard (try? scanner.peek()) == UInt8(ascii: "{"), (try? scanner.skipValue()) != nil else {
            return false
        }
        return [",", "[", "{"].allSatisfy { (try? scanner.skip($0)) == true }
    }

    /// Whether the first members of the object that has just been opened are objects with much the same keys.
    private static func holdsRecords(_ scanner: inout JSONScanner) -> Bool {
        var records: [Set<[UInt8]>] = []
        while records.count < 20, (try? scanner.takeKey()) != nil, let first = try? scanner.peek() {
            guard [.object, .null].contains(JSONKind(firstByte: first)) else { return false }
            var ahead = scanner
            // This checks the depth, which making a node does not.
            guard (try? ahead.skipValue()) != nil, let node = try? JSONNode(from: &scanner) else {
                break
            }
            if !node.members.isEmpty { records.append(Set(node.members.map(\.key))) }
            guard (try? scanner.skip(",")) == true else { break }
        }
        let alike = zip(records, records.dropFirst()).count {
            $0.intersection($1).count * 2 >= max($0.count, $1.count)
        }
        return alike > 0 && alike * 3 >= (records.count - 1) * 2
    }
}

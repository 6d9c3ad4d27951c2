/// Walks the outer structure of a JSON document, and stops at each record.
///
/// The records are the elements of the top array; or of any array in the top object, each of which is
/// a table; or, if there is none, the top values themselves.
struct JSONOutline {
    enum Step {
        /// The cursor is at an element of this table, and the caller has to consume it.
        case element(table: Int)
        /// Another value follows the first, so the text is a sequence of documents.
        case anotherDocument
        case end
    }

    private enum Container {
        case object(prefix: String, isEmpty: Bool)
        case array(isEmpty: Bool)
    }

    let cursor: JSONCursor
    /// Each array's dotted path. The top array's is empty.
    private(set) var tables: [String] = []
    private var containers: [Container] = []
    private var hasStarted = false

    init(_ cursor: JSONCursor) {
        self.cursor = cursor
    }

    mutating func next() throws -> Step {
        while true {
            switch containers.popLast() {
            case nil where hasStarted:
                return try cursor.run { try $0.peekIfAny() } == nil ? .end : .anotherDocument
            case nil:
                hasStarted = true
                try enterValue(named: nil)
            case .array(let isEmpty):
                guard try hasMore(until: "]", isFirst: isEmpty) else { continue }
                containers.append(.array(isEmpty: false))
                return .element(table: tables.count - 1)
            case .object(let prefix, let isEmpty):
                guard try hasMore(until: "}", isFirst: isEmpty) else { continue }
                containers.append(.object(prefix: prefix, isEmpty: false))
                let key = try cursor.run { scanner in
                    let range = try scanner.takeKey().range
                    return String(
                        decoding: UnsafeBufferPointer(rebasing: scanner.bytes[range])
                            .unescapedJSON(), as: UTF8.self)
                }
                try enterValue(named: prefix + key)
            }
        }
    }

    private func hasMore(until closer: Unicode.Scalar, isFirst: Bool) throws -> Bool {
        try cursor.run { try isFirst ? !$0.skip(closer) : $0.continues(until: closer) }
    }

    private mutating func enterValue(named name: String?) throws {
        let depth = containers.count
        let first = try cursor.run { scanner in
            let first = try scanner.peek()
            try scanner.check(depth: depth)
            if first.opensJSON { scanner.position += 1 } else { try scanner.skipValue() }
            return first
        }
        if first == UInt8(ascii: "[") {
            tables.append(name ?? "")
            containers.append(.array(isEmpty: true))
        } else if first == UInt8(ascii: "{") {
            containers.append(.object(prefix: name.map { $0 + "." } ?? "", isEmpty: true))
        }
    }
}

extension JSONOutline {
    /// With so much read, a hurried survey settles for the array that it is in, if that is the longest yet.
    private static let hurriedBytes = 4 << 20

    /// The table to open: the one named, or else the longest. Nil if the top values are the records.
    static func chooseTable(in text: ScannableText, options: ReadOptions) throws -> (
        number: Int, name: String
    )? {
        var outline = JSONOutline(JSONCursor(text.source, at: text.start))
        var (lengths, longest) = ([Int: Int](), Int?.none)
        survey: while true {
            switch try outline.next() {
            case .anotherDocument where options.table == nil:
                return nil
            case .end, .anotherDocument:
                break survey
            case .element(let table):
                let name = outline.tables[table]
                if name == options.table
                    || name.isEmpty && outline.containers.count == 1
                        && outline.cursor.offset > hurriedBytes
                {
                    return (table, name)
                }
                try outline.cursor.run { _ = try $0.skipValue() }
                lengths[table, default: 0] += 1
                if lengths[table, default: 0] > longest.flatMap({ lengths[$0] }) ?? 0 {
                    longest = table
                }
                if options.isHurried, options.table == nil, longest == table,
                    outline.cursor.offset > hurriedBytes
                {
                    return (table, name)
                }
            }
        }
        if let name = options.table {
            guard let number = outline.tables.firstIndex(of: name) else {
                throw RecordsError.noSuchTable(name, among: outline.tables.filter { !$0.isEmpty })
            }
            return (number, name)
        }
        // An object whose arrays are all empty has more to show as a record.
        return (longest ?? (outline.tables == [""] || outline.tables.count == 1 ? 0 : nil)).map {
            ($0, outline.tables[$0])
        }
    }
}

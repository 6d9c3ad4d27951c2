import RowanFiles
import RowanFormatKit
import RowanSupport

/// The table of a JSON document that is opened, and how to walk to it.
struct JSONTableChoice {
    private struct Size: Comparable {
        var holdsRecords = false
        var length = 0

        static func < (left: Size, right: Size) -> Bool {
            (left.holdsRecords ? 1 : 0, left.length) < (right.holdsRecords ? 1 : 0, right.length)
        }
    }

    /// After this many bytes, a quick survey takes the table that it is in, if that is the best so far.
    private static let quickSurveyBytes = 4 << 20
    /// So many objects are searched for a list of columns, apart from that of a table which is asked for.
    private static let mostObjectsSearched = 32

    let number: Int
    let table: JSONOutline.Table
    let keying: JSONOutline.Keying
    let opensEnvelopes: Bool
    /// What names the values, if the records are arrays.
    let columnList: JSONColumnList?

    /// The one named; or else the longest that holds objects, or the longest of all. Nil if the top values
    /// are the records.
    static func make(in text: ScannableText, options: ReadOptions) throws -> JSONTableChoice? {
        guard let isKeyed = options.details.isKeyed else {
            do {
                return try survey(text, options: options, keying: .detected, opensEnvelopes: true)
            } catch DataError.noSuchTable(let name, let tables) {
                // The array may be inside what was taken for a record.
                guard
                    let found = try? survey(
                        text, options: options, keying: .none, opensEnvelopes: true)
                else {
                    throw DataError.noSuchTable(name, among: tables)
                }
                return found
            }
        }
        return try survey(
            text, options: options, keying: isKeyed ? .only(path: options.table ?? "") : .none,
            opensEnvelopes: options.table != nil)
    }

    private static func survey(
        _ text: ScannableText, options: ReadOptions, keying: JSONOutline.Keying,
        opensEnvelopes: Bool
    )
        throws -> JSONTableChoice?
    {
        var outline = JSONOutline(text, keying: keying, opensEnvelopes: opensEnvelopes)
        var sizes = [Int: Size]()
        var best = Int?.none
        let seeksLists = options.details.hasColumnList ?? (options.details.isKeyed == nil)
        // The lists are kept by where their objects start.
        var lists: [Int: JSONColumnList?] = [:]
        func list(beside number: Int) -> JSONColumnList? {
            outline.tables[number].member.flatMap { lists[$0.objectStart] ?? nil }
        }
        func isRows(_ number: Int) -> Bool {
            list(beside: number).map { $0.rowKey == outline.tables[number].member?.key } ?? false
        }
        func seekList(beside number: Int) throws {
            let table = outline.tables[number]
            guard seeksLists, let (key, start) = table.member, lists[start] == nil,
                lists.count < mostObjectsSearched || table.path == options.table,
                try JSONColumnList.listKeys.contains(key)
                    || JSONColumnList.rowKeys.contains(key)
                        && outline.cursor.run({ try $0.peek() }) == UInt8(ascii: "[")
            else { return }
            lists[start] = .some(
                try JSONColumnList(inObjectAt: start, isTop: table.path == key, of: text.source))
        }
        /// Whether a table only describes the rows beside it.
        func isDescription(_ number: Int) -> Bool {
            guard list(beside: number) != nil, let key = outline.tables[number].member?.key else {
                return false
            }
            return JSONColumnList.listKeys.contains(key) || key == JSONColumnList.labelKey
        }
        func choice(_ number: Int) -> JSONTableChoice {
            JSONTableChoice(
                number: number, table: outline.tables[number], keying: keying,
                opensEnvelopes: opensEnvelopes,
                columnList: isRows(number) && list(beside: number)?.hasArrays == true
                    ? list(beside: number) : nil)
        }
        var current = Int?.none
        var isPassedOver = false
        survey: while true {
            switch try outline.next() {
            case .anotherDocument where options.table == nil:
                return nil
            case .end, .anotherDocument:
                break survey
            case .element(let table):
                if table != current {
                    current = table
                    try seekList(beside: table)
                    if isRows(table) { sizes[table] = Size(holdsRecords: true) }
                    isPassedOver = isDescription(table)
                }
                let path = outline.tables[table].path
                let isFarIn = outline.cursor.offset > quickSurveyBytes
                if path == options.table || path.isEmpty && isFarIn && options.table == nil {
                    return choice(table)
                }
                guard !isPassedOver else {
                    try outline.skipElement(ofTable: table)
                    continue
                }
                var size = sizes[table, default: Size()]
                size.holdsRecords =
                    try outline.skipElement(ofTable: table) == UInt8(ascii: "{")
                    || size.holdsRecords
                size.length += 1
                sizes[table] = size
                if best.flatMap({ sizes[$0] }) ?? Size() < size { best = table }
                if options.opensFirstLongArray, options.table == nil, best == table, isFarIn {
                    return choice(table)
                }
            }
        }
        if let name = options.table {
            guard let number = outline.tables.firstIndex(where: { $0.path == name }) else {
                throw DataError.noSuchTable(name, among: outline.tableNames)
            }
            return choice(number)
        }
        // An object whose arrays are all empty has more to show as a record.
        return
            (best ?? outline.tables.indices.first(where: isRows)
            ?? (outline.tables.count == 1 ? 0 : nil)).map(choice)
    }
}

import Records

/// One table's view as it is stored. The search, the offset and the limit are not.
///
/// This is a stored format: see the manual. A change needs a new version, and a way to read the old.
struct StoredView: Codable, Equatable, Sendable {
    struct Key: Codable, Equatable {
        let column: Int
        let descending: Bool
    }

    struct Condition: Codable, Equatable {
        let column: Int
        let test: String
        var values: [String] = []
        var cells: [[UInt8]]?
    }

    private var names: [String]
    private var delimiter: String?
    private var quote: String?
    private var encoding: String?
    private var stamp: String?
    private var header: Bool?
    private var headerRows: Int?
    private var skip: Int?
    private var footer: Int?
    private var types: [Int: String]
    private var shown: [Int]?
    private var pinned: [Int]
    private var widths: [Int: Int]
    private var sort: [Key]
    private var filters: [Condition]
    private var view: String?
    private var pane: Bool?
    private var roles: [String: Int]
    private var period: String?
    private var row: Int?
    private var topRow: Int?
    private var column: Int?

    init(_ state: ViewState) {
        func text(_ byte: UInt8) -> String { String(Unicode.Scalar(byte)) }
        let reading = state.reading
        (names, types, shown) = (state.names, state.types, state.query.columns)
        delimiter = reading.delimiter.map(text)
        quote = reading.quote.map { $0.byte.map(text) ?? "" }
        (encoding, header, skip) = (reading.encoding, reading.hasHeader, reading.skippedLines)
        (headerRows, footer) = (reading.headerRows, reading.footerLines)
        (pinned, widths) = (state.pinned.sorted(), state.widths)
        stamp = reading.encoding == nil ? nil : state.stamp?.text
        sort = state.query.sort.map { Key(column: $0.column, descending: $0.isDescending) }
        filters = state.query.filters.map(Condition.init)
        (view, pane, period) = (state.mode?.rawValue, state.showsPane, state.period?.rawValue)
        roles = Dictionary(uniqueKeysWithValues: state.roles.map { ($0.rawValue, $1 ?? -1) })
        (row, topRow, column) = (state.cursor?.row, state.cursor?.topRow, state.cursor?.column)
    }

    /// Whatever makes no sense is left out.
    var state: ViewState {
        func byte(_ text: String?) -> UInt8? {
            text?.utf8.count == 1 && text?.first?.isNewline == false ? text?.utf8.first : nil
        }
        var state = ViewState(
            names: names, types: types, showsPane: pane, widths: widths, pinned: Set(pinned))
        state.reading.delimiter = byte(delimiter)
        state.reading.quote =
            quote == ""
            ? .unquoted : quote == delimiter ? nil : byte(quote).map(ReadOptions.Quote.character)
        (state.reading.encoding, state.reading.hasHeader) = (encoding, header)
        state.reading.skippedLines = skip.map { max($0, 0) }
        state.reading.footerLines = footer.map { max($0, 0) }
        state.reading.headerRows = headerRows.map { min(max($0, 1), ReadOptions.mostHeaderRows) }
        state.query.columns = shown
        state.stamp = stamp.map(FileStamp.init)
        state.query.sort = sort.map { SortColumn($0.column, isDescending: $0.descending) }
        state.query.filters = filters.compactMap(\.filter)
        (state.mode, state.period) = (
            view.flatMap(ViewMode.init), period.flatMap(GroupColumn.Period.init)
        )
        for role in ColumnRole.allCases {
            guard let place = roles[role.rawValue], place >= 0 || role.isOptional else { continue }
            state.roles[role] = .some(place < 0 ? nil : place)
        }
        state.cursor = row.map {
            ViewState.Cursor(row: max($0, 0), topRow: max(topRow ?? $0, 0), column: column)
        }
        return state
    }
}

extension StoredView.Condition {
    fileprivate init(_ filter: Filter) {
        column = filter.column
        switch filter.test {
        case .compares(let comparison, let value): (test, values) = (comparison.rawValue, [value])
        case .contains(let value): (test, values) = ("contains", [value])
        case .matches(let value): (test, values) = ("matches", [value])
        case .isEmpty(let isEmpty): test = isEmpty ? "empty" : "filled"
        case .isWithin(let start, let end): (test, values) = ("within", [start, end])
        case .isAmong(let ticked, let isInverted):
            (test, cells) = (
                isInverted ? "outside" : "among", ticked.sorted { $0.lexicographicallyPrecedes($1) }
            )
        }
    }

    fileprivate var filter: Filter? {
        let found: Filter.Test? =
            switch (test, values.count) {
            case ("contains", 1): .contains(values[0])
            case ("matches", 1): .matches(values[0])
            case ("empty", 0), ("filled", 0): .isEmpty(test == "empty")
            case ("within", 2): .isWithin(values[0], values[1])
            case ("among", 0), ("outside", 0):
                cells.map { .isAmong(Set($0), isInverted: test == "outside") }
            case (_, 1): Filter.Comparison(rawValue: test).map { .compares($0, values[0]) }
            default: nil
            }
        return found.map { Filter(column, $0) }
    }
}

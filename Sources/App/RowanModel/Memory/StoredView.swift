import RowanFiles
import RowanFormatKit
import RowanPlans
import RowanTables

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
    private var keepTotals: Bool?
    private var types: [Int: String]
    private var shown: [Int]?
    private var pinned: [Int]
    private var widths: [Int: Int]
    private var sort: [Key]
    private var filters: [Condition]
    private var mode: String?
    private var pane: Bool?
    private var roles: [String: Int]
    private var period: String?
    private var row: Int?
    private var topRow: Int?
    private var column: Int?
    private var leftColumn: Int?
    private var leftOffset: Int?
    private var displays: [Int: String]?
    private var wrap: Bool?
    private var tileWidth: Int?
    private var gallerySections: Bool?
    private var sectionFunction: String?
    private var chart: StoredChart?
    private var pivots: [StoredPivot]?

    private enum CodingKeys: String, CodingKey {
        case names, delimiter, quote, encoding, stamp, header, headerRows, skip, footer, keepTotals,
            types,
            shown, pinned
        case widths, sort, filters, pane, roles, period, row, topRow, column
        case leftColumn, leftOffset, displays, wrap, tileWidth, gallerySections, sectionFunction,
            chart, pivots
        case mode = "view"
    }

    init(_ view: RememberedView) {
        func text(_ byte: UInt8) -> String { String(Unicode.Scalar(byte)) }
        let state = view.state
        names = view.names
        delimiter = view.reading.delimiter.map(text)
        quote = view.reading.quote.map { $0.byte.map(text) ?? "" }
        encoding = view.reading.encoding
        stamp = view.reading.encoding == nil ? nil : view.stamp?.text
        header = view.reading.hasHeader
        headerRows = view.reading.headerRows
        skip = view.reading.skippedLines
        footer = view.reading.footerLines
        keepTotals = view.reading.keepsTotals ? true : nil
        types = view.types.mappingKeys(\.number)
        shown = state.query.columns?.map(\.number)
        pinned = state.pinned.map(\.number).sorted()
        widths = state.widths.mappingKeys(\.number)
        sort = state.query.sort.map { Key(column: $0.column.number, descending: $0.isDescending) }
        filters = state.query.filters.map(Condition.init)
        mode = state.mode?.rawValue
        pane = state.showsPane
        roles = Dictionary(
            uniqueKeysWithValues: state.roles.map { ($0.rawValue, $1?.number ?? -1) })
        period = state.period?.rawValue
        row = state.cursor?.record.number
        topRow = state.cursor?.topRecord.number
        column = state.cursor?.column?.number
        leftColumn = state.cursor?.leftColumn?.number
        leftOffset = leftColumn == nil ? nil : state.cursor?.leftOffset
        displays =
            state.displays.isEmpty
            ? nil : state.displays.mappingKeys(\.number).mapValues(\.rawValue)
        wrap = state.wrapsRows ? true : nil
        tileWidth = state.tileWidth == ViewState().tileWidth ? nil : state.tileWidth
        gallerySections = state.groupsGallery ? nil : false
        sectionFunction = state.sectionFunction == .sum ? nil : state.sectionFunction.rawValue
        chart = state.chart.map(StoredChart.init)
        pivots = state.pivots.isEmpty ? nil : state.pivots.map(StoredPivot.init)
    }

    /// Whatever makes no sense is left out.
    var view: RememberedView {
        RememberedView(
            names: names, reading: reading, stamp: stamp.map(FileStamp.init),
            types: types.mappingKeys(ColumnID.init(place:)), state: state)
    }

    private var reading: ReadOptions {
        func byte(_ text: String?) -> UInt8? {
            text?.utf8.count == 1 && text?.first?.isNewline == false ? text?.utf8.first : nil
        }
        var reading = ReadOptions()
        reading.delimiter = byte(delimiter)
        reading.quote =
            quote == ""
            ? .unquoted : quote == delimiter ? nil : byte(quote).map(ReadOptions.Quote.character)
        reading.encoding = encoding
        reading.hasHeader = header
        reading.keepsTotals = keepTotals == true
        reading.skippedLines = skip.map { max($0, 0) }
        reading.footerLines = footer.map { max($0, 0) }
        reading.headerRows = headerRows.map { min(max($0, 1), ReadOptions.maximumHeaderRows) }
        return reading
    }

    private var state: ViewState {
        func record(_ row: Int) -> RecordID {
            RecordID(row: min(max(row, 0), RecordID.storedLimit / 2))
        }
        var state = ViewState()
        state.query.columns = shown?.map(ColumnID.init(place:))
        state.query.sort = sort.map {
            SortColumn(ColumnID(place: $0.column), isDescending: $0.descending)
        }
        state.query.filters = filters.compactMap(\.filter)
        state.mode = mode.flatMap(ViewMode.init)
        state.showsPane = pane
        state.period = period.flatMap(DatePeriod.init)
        state.widths = widths.mappingKeys(ColumnID.init(place:))
        state.displays =
            displays?.mappingKeys(ColumnID.init(place:)).compactMapValues(ColumnDisplay.init) ?? [:]
        state.wrapsRows = wrap == true
        if let tileWidth, ViewState.tileWidths.contains(tileWidth) { state.tileWidth = tileWidth }
        state.groupsGallery = gallerySections != false
        state.sectionFunction = sectionFunction.flatMap(Total.Function.init) ?? .sum
        state.chart = chart?.chart
        state.pivots = (pivots ?? []).enumerated().map { $1.view(id: $0) }
        state.pinned = Set(pinned.map(ColumnID.init(place:)))
        for role in ColumnRole.allCases {
            guard let place = roles[role.rawValue], place >= 0 || role.isOptional else { continue }
            state.roles[role] = .some(place < 0 ? nil : ColumnID(place: place))
        }
        state.cursor = row.map {
            ViewState.Cursor(
                record: record($0), topRecord: record(topRow ?? $0),
                column: column.map(ColumnID.init(place:)),
                leftColumn: leftColumn.map(ColumnID.init(place:)), leftOffset: leftOffset ?? 0)
        }
        return state
    }
}

extension StoredView.Condition {
    fileprivate init(_ filter: Filter) {
        let column = filter.column.number
        switch filter.test {
        case .compares(let comparison, let value):
            self.init(column: column, test: comparison.rawValue, values: [value])
        case .contains(let value): self.init(column: column, test: "contains", values: [value])
        case .matches(let value): self.init(column: column, test: "matches", values: [value])
        case .isEmpty(let isEmpty): self.init(column: column, test: isEmpty ? "empty" : "filled")
        case .isMisfit: self.init(column: column, test: "misfit")
        case .isWithin(let start, let end):
            self.init(column: column, test: "within", values: [start, end])
        case .isAmong(let ticked, let isInverted):
            self.init(
                column: column, test: isInverted ? "outside" : "among",
                cells: ticked.sorted { $0.lexicographicallyPrecedes($1) })
        }
    }

    fileprivate var filter: Filter? {
        let found: Filter.Test? =
            switch (test, values.count) {
            case ("contains", 1): .contains(values[0])
            case ("matches", 1): .matches(values[0])
            case ("empty", 0), ("filled", 0): .isEmpty(test == "empty")
            case ("misfit", 0): .isMisfit
            case ("within", 2): .isWithin(values[0], values[1])
            case ("among", 0), ("outside", 0):
                cells.map { .isAmong(Set($0), isInverted: test == "outside") }
            case (_, 1): Filter.Comparison(rawValue: test).map { .compares($0, values[0]) }
            default: nil
            }
        return found.map { Filter(ColumnID(place: column), $0) }
    }
}

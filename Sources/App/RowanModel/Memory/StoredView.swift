import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanPlans
import RowanTables

/// One table's view as it is stored. The search, the offset and the limit are not.
///
/// This is a stored format: see the manual. A change needs a new version, and a way to read the old.
struct StoredView: Codable, Equatable, Sendable {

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
    private var same: [ColumnAlias]?
    private var leaveOut: [String]?
    private var types: [Int: String]
    private var shown: [ColumnID]?
    private var pinned: [ColumnID]
    private var widths: [Int: Int]
    private var sort: [SortColumn]
    private var filters: [Lenient<Filter>]
    private var mode: String?
    private var pane: Bool?
    private var roles: [String: Int]
    private var period: String?
    private var row: Int?
    private var topRow: Int?
    private var column: ColumnID?
    private var leftColumn: ColumnID?
    private var leftOffset: Int?
    private var displays: [Int: String]?
    private var wrap: Bool?
    private var tileWidth: Int?
    private var gallerySections: Bool?
    private var sectionFunction: String?
    private var chart: Lenient<Chart>?
    private var pivots: [StoredPivot]?
    private var clauses: [Lenient<Expression>]?
    private var named: [Lenient<NamedView>]?
    private var colours: [Lenient<Expression>]?
    private var shaded: [ColumnID]?
    private var rules: Lenient<TableSchema>?
    private var report: ReportChoice?

    private enum CodingKeys: String, CodingKey {
        case names, delimiter, quote, encoding, stamp, header, headerRows, skip, footer, keepTotals,
            same, leaveOut,
            types,
            shown, pinned
        case widths, sort, filters, pane, roles, period, row, topRow, column
        case leftColumn, leftOffset, displays, wrap, tileWidth, gallerySections, sectionFunction,
            chart, pivots
        case clauses, named, colours, shaded, rules, report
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
        same = view.reading.aliases.nonEmpty
        leaveOut = view.reading.files.leftOut.nonEmpty
        types = view.types.mappingKeys(\.number)
        shown = state.query.columns
        pinned = state.pinned.sorted()
        widths = state.widths.mappingKeys(\.number)
        sort = state.query.sort
        filters = state.query.filters.map(Lenient.init)
        mode = state.mode?.rawValue
        pane = state.showsPane
        roles = Dictionary(
            uniqueKeysWithValues: state.roles.map { ($0.rawValue, $1?.number ?? -1) })
        period = state.period?.rawValue
        row = state.cursor?.record.number
        topRow = state.cursor?.topRecord.number
        column = state.cursor?.column
        leftColumn = state.cursor?.leftColumn
        leftOffset = leftColumn == nil ? nil : state.cursor?.leftOffset
        displays =
            state.displays.isEmpty
            ? nil : state.displays.mappingKeys(\.number).mapValues(\.rawValue)
        wrap = state.wrapsRows ? true : nil
        tileWidth = state.tileWidth == ViewState().tileWidth ? nil : state.tileWidth
        gallerySections = state.groupsGallery ? nil : false
        sectionFunction = state.sectionFunction == .sum ? nil : state.sectionFunction.rawValue
        chart = state.chart.map(Lenient.init)
        clauses = state.query.clauses.map(Lenient.init).nonEmpty
        named = state.namedViews.map(Lenient.init).nonEmpty
        colours = state.colours.map(Lenient.init).nonEmpty
        shaded = state.shaded.sorted().nonEmpty
        rules = state.rules.map(Lenient.init)
        report = state.report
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
        reading.aliases = same ?? []
        reading.files.leftOut = leaveOut ?? []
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
        state.query.columns = shown
        state.query.sort = sort
        state.query.filters = filters.compactMap(\.value)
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
        state.chart = chart?.value
        state.query.clauses = clauses?.compactMap(\.value) ?? []
        state.namedViews = named?.compactMap(\.value) ?? []
        state.colours = colours?.compactMap(\.value) ?? []
        state.shaded = Set(shaded ?? [])
        state.rules = rules?.value
        state.report = report
        state.pivots = (pivots ?? []).enumerated().map { $1.view(id: $0) }
        state.pinned = Set(pinned)
        for role in ColumnRole.allCases {
            guard let place = roles[role.rawValue], place >= 0 || role.isOptional else { continue }
            state.roles[role] = .some(place < 0 ? nil : ColumnID(place: place))
        }
        state.cursor = row.map {
            ViewState.Cursor(
                record: record($0), topRecord: record(topRow ?? $0),
                column: column, leftColumn: leftColumn, leftOffset: leftOffset ?? 0)
        }
        return state
    }
}

private struct StoredPivot: Codable, Equatable, Sendable {
    private let keys: [Lenient<GroupColumn>]
    private let across: Lenient<GroupColumn>?
    private let totals: [Lenient<Total>]
    private let top: Int?
    private let outline: Bool
    private let result: StoredView

    init(_ view: PivotView) {
        keys = view.pivot.keys.map(Lenient.init)
        across = view.pivot.across.map(Lenient.init)
        totals = view.pivot.totals.map(Lenient.init)
        top = view.pivot.top
        outline = view.showsOutline
        result = StoredView(view.result)
    }

    func view(id: Int) -> PivotView {
        let pivot = Pivot(
            keys: keys.compactMap(\.value), across: across?.value,
            totals: totals.compactMap(\.value), top: top)
        return PivotView(id: id, pivot: pivot, showsOutline: outline, result: result.view)
    }
}

/// A part of a view that is left out if it makes no sense, so that the rest is not lost with it.
private struct Lenient<Value: Codable & Equatable & Sendable>: Codable, Equatable, Sendable {
    let value: Value?

    init(_ value: Value) { self.value = value }
    init(from decoder: any Decoder) { value = try? Value(from: decoder) }
    func encode(to encoder: any Encoder) throws { try value?.encode(to: encoder) }
}

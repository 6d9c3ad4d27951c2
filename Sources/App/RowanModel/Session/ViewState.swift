import RowanExecution
import RowanPlans
import RowanTables

/// How one tab shows a table. Nothing in it changes the file.
package struct ViewState: Equatable, Sendable {
    struct Cursor: Equatable, Sendable {
        var record: RecordID
        /// The first record in view.
        var topRecord: RecordID
        var column: ColumnID?
        /// The first column in view that is not pinned, and how many of its pixels are scrolled away.
        var leftColumn: ColumnID?
        var leftOffset = 0

        func mappingRecords(_ map: (RecordID) -> RecordID?) -> Cursor? {
            guard let record = map(record) else { return nil }
            var cursor = self
            cursor.record = record
            cursor.topRecord = map(topRecord) ?? record
            return cursor
        }
    }

    package static let tileWidths: ClosedRange<Int> = 120...480

    /// Its group follows from the mode, the roles and the period.
    package var query: Query = Query()
    /// Without one, photos are shown as a gallery and anything else as a table.
    package var mode: ViewMode?
    /// Until the user decides, the pane is beside the list and the sections, and not beside the table or the gallery.
    package var showsPane: Bool?
    /// The columns that the user has chosen for roles, where nil is a choice of none.
    var roles: [ColumnRole: ColumnID?] = [:]
    /// What a section of dates spans.
    package var period: DatePeriod?
    /// The widths that the user has chosen.
    package var widths: [ColumnID: Int] = [:]
    package var displays: [ColumnID: ColumnDisplay] = [:]
    /// Whether the table's rows are as tall as their text needs.
    package var wrapsRows: Bool = false
    /// The least width of the gallery's tiles, in pixels.
    package var tileWidth: Int = 180
    /// Whether the gallery is in sections, if it has a column to group by.
    package var groupsGallery: Bool = true
    var pinned: Set<ColumnID> = []
    /// What is drawn above the rows, if anything is.
    package var chart: Chart?
    /// Set once the view has been printed or saved as a report.
    package var report: ReportChoice?
    /// What the sections' headers show of the column that has the role of their total.
    package var sectionFunction: Total.Function = .sum
    package var namedViews: [NamedView] = []
    /// The rows that meet one of these are tinted in its colour, and the first counts.
    package var colours: [Expression] = []
    /// The columns whose cells are tinted by the size of their numbers.
    package var shaded: Set<ColumnID> = []
    package var rules: TableSchema?
    /// The columns or the rules, if either is in the side pane.
    var sidePane: SidePane?
    /// Each has a tab of its own.
    var pivots: [PivotView] = []
    /// False if the command line has named the columns to show.
    var showsNewColumns = true
    /// Where a session starts. Once it runs, its rows keep the cursor.
    var cursor: Cursor?

    /// Whatever is about a column that is mapped to nil is left out.
    func mappingColumns(_ map: (ColumnID) -> ColumnID?) -> ViewState {
        var state = self
        state.query = query.mappingColumns(map)
        state.widths = widths.mappingKeys(map)
        state.displays = displays.mappingKeys(map)
        state.pinned = Set(pinned.compactMap(map))
        state.roles = roles.compactMapValues {
            $0 == nil ? .some(nil) : $0.flatMap(map).map(Optional.some)
        }
        state.chart = chart?.mappingColumns(map)
        state.namedViews = namedViews.compactMap { $0.mappingColumns(map) }
        state.colours = colours.compactMap { $0.mappingColumns(map) }
        state.shaded = Set(shaded.compactMap(map))
        for index in pivots.indices {
            state.pivots[index].pivot = pivots[index].pivot.mappingColumns(map)
        }
        state.cursor?.column = cursor?.column.flatMap(map)
        state.cursor?.leftColumn = cursor?.leftColumn.flatMap(map)
        return state
    }

    /// The same for the table that running some steps again has given, whose columns are found by their names.
    func following(from old: any Table, to new: any Table) -> ViewState {
        let match = NameMatch(old, to: new)
        let pairs = Dictionary(uniqueKeysWithValues: match.pairs.map { ($0.other, $0.own) })
        var state = mappingColumns { pairs[$0] }
        state.query.columns? += Set(new.columnIDs).subtracting(pairs.values).sorted()
        state.query.records = nil
        state.cursor = nil
        return state
    }

    /// Takes the choice of sections from the query, if that has a group.
    mutating func adoptGroupOfQuery() {
        guard let group = query.group else { return }
        roles[.group] = group.column
        period = group.period
    }
}

/// A pivot of a tab's table, and how its own tab shows the result.
struct PivotView: Equatable, Sendable {
    /// It tells the pivots of one view apart.
    let id: Int
    var pivot: Pivot
    var showsOutline = true
    var result = RememberedView()
}

extension Dictionary {
    package func mappingKeys<NewKey>(_ map: (Key) -> NewKey?) -> [NewKey: Value] {
        [NewKey: Value](compactMap { key, value in map(key).map { ($0, value) } }) { first, _ in
            first
        }
    }
}

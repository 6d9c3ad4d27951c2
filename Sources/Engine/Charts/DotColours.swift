import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Which colour each dot of a scatter gets. A column's commonest values have their own, and the rest share one.
struct DotColours: Sendable {
    let names: [String]
    let hasOthers: Bool

    private let id: ColumnID
    private let place: Int
    private let values: [[UInt8]]

    init(_ id: ColumnID, of rows: RowSubset, progress: WorkProgress) throws {
        self.id = id
        place = try rows.table.requirePlace(of: id)
        let counts = try Planner(rows, progress: progress).valueCounts(
            of: rows.columnIDs[place], shownBy: Query())
        let kept = (0..<counts.count).sorted { counts.rowCount(at: $0) > counts.rowCount(at: $1) }
            .prefix(ChartData.mostSeries.unordered).sorted()
        let otherCount = counts.count - kept.count
        values = kept.map(counts.bytes)
        hasOthers = otherCount > 0
        names =
            kept.map { counts.text(at: $0).nonEmpty ?? tr("(Empty)") }
            + (hasOthers
                ? [trn("%s other", "%s others", count: otherCount, otherCount.grouped)] : [])
    }

    func series(ofRow row: Int, in cells: BatchCells) -> Int {
        values.firstIndex { $0.elementsEqual(cells[row, place]) } ?? max(names.count - 1, 0)
    }

    func filter(for series: Int) -> Filter {
        Filter(
            id,
            series < values.count
                ? .isAmong([values[series]], isInverted: false)
                : .isAmong(Set(values), isInverted: true))
    }
}

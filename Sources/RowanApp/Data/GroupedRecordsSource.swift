import Records
import RowKit

/// A document's records, in a section for each value of a column.
@MainActor
final class GroupedRecordsSource: TableDataSource, NumberedDataSource {
    let changes = ChangeNotifier()
    let grouping: Grouping
    let column: Int

    init(_ grouping: Grouping, column: Int) {
        self.grouping = grouping
        self.column = column
    }

    var isLazy: Bool { true }
    var sectionCount: Int { grouping.groupCount }

    func title(ofSection section: Int) -> String? {
        let value = grouping.value(ofGroup: section)
        return value.isEmpty ? "(Empty)" : value
    }

    func itemCount(inSection section: Int) -> Int { grouping.positions(ofGroup: section).count }

    func item(at indexPath: IndexPath) -> RecordID {
        RecordID(
            row: grouping.row(
                at: grouping.positions(ofGroup: indexPath.section).lowerBound + indexPath.row))
    }

    func indexPath(of item: RecordID) -> IndexPath? {
        grouping.place(ofRow: item.row).map {
            IndexPath(
                row: $0.position - grouping.positions(ofGroup: $0.group).lowerBound,
                section: $0.group)
        }
    }

    func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> { grouping.rows(at: positions) }
    func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> {
        grouping.positions(ofRows: numbers)
    }
}

import Records
import RowKit

/// A document's records, in a section for each value of a column.
@MainActor
final class GroupedRecordsSource: TableDataSource, NumberedDataSource {
    let changes = ChangeNotifier()
    let grouping: Grouping
    let column: Int
    var editor: (any ItemEditor<RecordID>)?

    init(_ grouping: Grouping, column: Int) {
        self.grouping = grouping
        self.column = column
    }

    var rows: ShownRows { ShownRows(grouping) }
    var isLazy: Bool { true }
    var sectionCount: Int { grouping.groupCount }

    func title(ofSection section: Int) -> String? {
        let value = grouping.value(ofGroup: section)
        return value.isEmpty ? "(Empty)" : value
    }

    func itemCount(inSection section: Int) -> Int { grouping.positions(ofGroup: section).count }

    func item(at indexPath: IndexPath) -> RecordID {
        rows.record(at: grouping.positions(ofGroup: indexPath.section).lowerBound + indexPath.row)
    }

    func indexPath(of item: RecordID) -> IndexPath? {
        grouping.table.row(of: item).flatMap(grouping.place).map {
            IndexPath(
                row: $0.position - grouping.positions(ofGroup: $0.group).lowerBound,
                section: $0.group)
        }
    }

    func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> { rows.numbers(at: positions) }
    func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> {
        rows.positions(of: numbers)
    }
}

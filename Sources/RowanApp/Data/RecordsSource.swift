import RowKit

/// A record, by its place in the file counting from 0.
package struct RecordID: Hashable, Sendable {
    package let row: Int

    package init(row: Int) {
        self.row = row
    }
}

/// A document's records in the file's order.
@MainActor
final class RecordsSource: TableDataSource, NumberedDataSource {
    let changes = ChangeNotifier()
    var isLazy: Bool { true }

    /// Grows while the document loads.
    var count: Int {
        didSet { if count != oldValue { changes.didChangeLength() } }
    }

    init(count: Int) {
        self.count = count
    }

    func itemCount(inSection section: Int) -> Int { count }
    func item(at indexPath: IndexPath) -> RecordID { RecordID(row: indexPath.row) }
    func indexPath(of item: RecordID) -> IndexPath? { IndexPath(row: item.row) }

    func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> { positions }
    func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> {
        numbers.intersection(RangeSet(0..<count))
    }
}

import RowKit
import RowanPlans
import RowanTables
import Translation

/// The records of a query result, in sections if it has groups.
@MainActor
final class RecordsSource: TableDataSource, NumberedDataSource {
    let changes = ChangeNotifier()
    let editor: (any ItemEditor<RecordID>)?
    private(set) var shown: any QueryResult {
        didSet { bounds = shown.sectionBounds }
    }

    /// Asking `shown` would copy it, for each of a million sections.
    private var bounds: [Int]

    init(_ shown: any QueryResult, editor: (any ItemEditor<RecordID>)? = nil) {
        self.shown = shown
        self.editor = editor
        bounds = shown.sectionBounds
    }

    var isLazy: Bool { true }
    var sectionCount: Int { shown.sectionCount }

    var frozenItems: ((IndexPath) -> RecordID)? {
        { [shown, bounds] in shown.record(at: bounds[$0.section] + $0.row) }
    }

    /// For a result that extends the one on show.
    func grow(to next: any QueryResult) {
        let isLonger = next.count != shown.count
        shown = next
        if isLonger { changes.didChangeLength() }
    }

    func reload(with next: any QueryResult) { changes.reload { shown = next } }

    func title(ofSection section: Int) -> String? {
        let none = shown.query.group?.period == nil ? tr("(Empty)") : tr("No date")
        return shown.title(ofSection: section).map { $0.nonEmpty ?? none }
    }

    func itemCount(inSection section: Int) -> Int {
        bounds[section + 1] - bounds[section]
    }

    func item(at indexPath: IndexPath) -> RecordID {
        shown.record(at: bounds[indexPath.section] + indexPath.row)
    }

    func indexPath(of item: RecordID) -> IndexPath? {
        shown.position(of: item).map { position in
            let section = shown.section(ofPosition: position)
            return IndexPath(
                row: position - bounds[section], section: section)
        }
    }

    func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> { shown.numbers(at: positions) }
    func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> { shown.positions(of: numbers) }
}

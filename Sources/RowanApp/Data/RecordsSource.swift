import Records
import RowKit

/// The records of an arrangement, in sections if it has groups.
@MainActor
final class RecordsSource: TableDataSource, NumberedDataSource {
    let changes = ChangeNotifier()
    let editor: (any ItemEditor<RecordID>)?
    private(set) var shown: Arrangement

    init(_ shown: Arrangement, editor: (any ItemEditor<RecordID>)? = nil) {
        (self.shown, self.editor) = (shown, editor)
    }

    var isLazy: Bool { true }
    var sectionCount: Int { shown.sectionCount }

    func show(_ next: Arrangement) {
        guard next.extends(shown) else { return changes.reload { shown = next } }
        let grows = next.count != shown.count
        shown = next
        if grows { changes.didChangeLength() }
    }

    func title(ofSection section: Int) -> String? {
        shown.title(ofSection: section).map { $0.isEmpty ? "(Empty)" : $0 }
    }

    func itemCount(inSection section: Int) -> Int {
        shown.positions(inSection: section).count
    }

    func item(at indexPath: IndexPath) -> RecordID {
        shown.record(at: shown.positions(inSection: indexPath.section).lowerBound + indexPath.row)
    }

    func indexPath(of item: RecordID) -> IndexPath? {
        shown.position(of: item).map { position in
            let section = shown.section(ofPosition: position)
            return IndexPath(
                row: position - shown.positions(inSection: section).lowerBound, section: section)
        }
    }

    func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> { shown.numbers(at: positions) }
    func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> { shown.positions(of: numbers) }
}

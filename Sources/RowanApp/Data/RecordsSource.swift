import Records
import RowKit
import Translation

/// The records of an arrangement, in sections if it has groups.
@MainActor
final class RecordsSource: TableDataSource, NumberedDataSource {
    let changes = ChangeNotifier()
    let editor: (any ItemEditor<RecordID>)?
    private(set) var shown: Arrangement {
        didSet { bounds = shown.sectionBounds }
    }

    /// Asking `shown` would copy it, for each of a million sections.
    private var bounds: [Int]

    init(_ shown: Arrangement, editor: (any ItemEditor<RecordID>)? = nil) {
        (self.shown, self.editor, bounds) = (shown, editor, shown.sectionBounds)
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
        shown.title(ofSection: section).map { $0.isEmpty ? tr("(Empty)") : $0 }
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

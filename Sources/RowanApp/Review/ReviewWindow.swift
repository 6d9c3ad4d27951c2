import CGtkBridge
import Records
import RowKit
import RowKitGtk
import Translation

/// Lists the changes that a save would make, and takes single ones back.
@MainActor
final class ReviewWindow: Window {
    let table: TableView<Int>
    private let file: OpenDocument
    private let queue: EditQueue
    private let source = LazyDataSource(count: 0)
    private var changes: PendingChanges?
    private var listing: Job?
    private var revertButton: Button?

    init(file: OpenDocument, queue: EditQueue, over parent: Window, in application: Application) {
        (self.file, self.queue) = (file, queue)
        table = TableView(source: source, columns: [])
        let list = TableController(title: tr("Changes"), table: table)
        list.emptyMessage = tr("No Unsaved Changes")
        super.init(
            application: application, title: tr("Review Changes"), width: 760, height: 480,
            content: list)
        makeModal(over: parent)

        let parts: [(String, ColumnWidth, KeyPath<ChangeWording, String>)] = [
            (tr("Change"), .fixed(240), \.place), (tr("Old"), .flexible, \.old),
            (tr("New"), .flexible, \.new),
        ]
        table.columns = parts.map { title, width, part in
            TableColumn(title, width: width) { [weak self] in
                TextRenderer(self?.wording(at: $0)?[keyPath: part] ?? "")
            }
        }
        let revert = { [weak self] in _ = self?.revertSelection() }
        let button = Button(tr("Revert"), action: revert)
        button.setTooltip(tr("Take Back the Selected Change (Delete)"))
        revertButton = button
        headerBar.addToStart(button)
        table.actionsDelegate = RowActionsHandler { _ in [RowAction(tr("Revert")) { revert() }] }
        table.addShortcut("Delete", revert)
        addShortcut("Escape") { [weak self] in self?.close() }
        reload()
        table.focus()
    }

    func reload() {
        guard !isDestroyed else { return }
        listing = Job(
            work: { [table = file.table, saved = file.history.saved] _ in
                PendingChanges(of: table, since: saved)
            },
            onProgress: { _ in }, onEnd: { [weak self] in self?.show(try? $0.get()) })
    }

    func wording(at index: Int) -> ChangeWording? {
        guard let changes, changes.indices.contains(index) else { return nil }
        return ChangeWording(changes[index], in: changes) { record, column in
            record.storedRow.flatMap { file.cells.field(row: $0, column: column) }
        }
    }

    private func show(_ found: PendingChanges?) {
        guard !isDestroyed else { return }
        let count = found?.count ?? 0
        (changes, listing) = (found, nil)
        source.setCount(count)
        source.changes.contentDidChange()
        headerBar.setSubtitle(
            trn("%s unsaved change", "%s unsaved changes", count: count, count.grouped))
        revertButton?.isEnabled = count > 0
        if table.selection.isEmpty, count > 0 { table.select([table.cursorItem ?? 0]) }
    }

    private func revertSelection() {
        guard listing == nil, !queue.isBusy, let changes, let index = table.selection.first else {
            return
        }
        queue.perform(at: { EditPlace() }, { _ in try changes.reverting(changes[index]) })
    }
}

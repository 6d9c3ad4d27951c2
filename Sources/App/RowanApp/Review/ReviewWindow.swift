import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Lists the changes that a save would make, and takes single ones back.
@MainActor
final class ReviewWindow: Window {
    private let model: ReviewModel
    private let table: TableView<Int>
    private let list: TableController<Int>
    private let source = LazyDataSource(count: 0)
    private var revertButton: Button?

    init(_ model: ReviewModel, over parent: Window, in application: Application) {
        self.model = model
        table = TableView(
            source: source, columns: ChangeWording.columns(placeWidth: 240, model.wording))
        list = TableController(title: tr("Changes"), table: table)
        table.rowHeight = .uniform
        list.emptyMessage = model.emptyMessage
        super.init(
            application: application, title: tr("Review Changes"), width: 760, height: 480,
            content: list)
        makeModal(over: parent)
        let revert = { [weak table] in _ = table?.selection.first.map(model.revert) }
        let button = Button(tr("Revert"), action: revert)
        button.setTooltip(tr("Take Back the Selected Change (Delete)"))
        revertButton = button
        headerBar.addToStart(button)
        table.actionsDelegate = RowActionsHandler { _ in [RowAction(tr("Revert")) { revert() }] }
        table.addShortcut("Delete", revert)
        addShortcut("Escape") { [weak self] in self?.close() }
        model.changed.observe(by: self) { $0.update() }
        table.focus()
    }

    private func update() {
        guard !isDestroyed else { return }
        list.emptyMessage = model.emptyMessage
        source.setCount(model.count)
        source.changes.contentDidChange()
        headerBar.setSubtitle(model.summary)
        revertButton?.isEnabled = model.count > 0
        if table.selection.isEmpty, model.count > 0 { table.select([table.cursorItem ?? 0]) }
    }
}

extension ChangeWording {
    /// The columns of a list of changes, which is given each by its index.
    @MainActor
    static func columns(placeWidth: Int, _ wording: @escaping (Int) -> ChangeWording?)
        -> [TableColumn<Int>]
    {
        let parts: [(String, ColumnWidth, KeyPath<ChangeWording, String>)] = [
            (tr("Change"), .fixed(placeWidth), \.place), (tr("From"), .flexible, \.old),
            (tr("To"), .flexible, \.new),
        ]
        return parts.map { title, width, part in
            TableColumn<Int>(title, width: width) {
                TextRenderer(wording($0)?[keyPath: part] ?? "")
            }
        }
    }
}

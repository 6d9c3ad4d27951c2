import RowKit
import RowKitGtk
import RowanModel
import Translation

/// The fields of one record, as an outline. A click follows a link, opens a branch or edits a value.
@MainActor
final class RecordScreen: TableController<RecordItem> {
    let outline = RecordOutline()
    let drafts = DraftDisplay()
    let session: TableSession
    /// Called with where an activated field leads.
    var onNavigate: (any Presenter) -> Void = { _ in }

    var presenter: RecordPresenter? {
        didSet {
            guard !isDestroyed else { return }
            title = presenter?.title ?? link?.title ?? ""
            table.setAccessibleName(title)
            outline.show(presenter)
        }
    }

    /// The record to read when the screen appears.
    private let link: LinkedRecord?

    init(session: TableSession, images: ImageCache, link: LinkedRecord? = nil) {
        self.session = session
        self.link = link
        let renderers = CellRenderers.forRecords
        super.init(
            title: "",
            table: TableView(
                source: outline.source, rows: .making { renderers.renderer(for: $0.cell) }))
        table.selectionMode = .none
        table.activatesOnSingleClick = true
        table.images = images
        // A flat record needs no room for arrows.
        table.outlineCell = { [outline] in
            outline.hasBranches ? OutlineRenderer($0, indentation: 14) : $0.content
        }
        table.linkPolicy = RecordPaneModel.linkPolicy
        table.openLink = { [weak self] in self?.open(link: $0.absoluteString) }
        table.actionsDelegate = RowActionsHandler { [weak self] in self?.actions(for: $0) ?? [] }
        table.addShortcut("F2") { [weak self] in self?.editAtCursor() }
        table.addShortcut("<Control>c") { [weak table] in
            table?.cursorItem?.cell.copiedText.map { Clipboard.set($0) }
        }
        table.onTyping {
            session.cells.draft == nil
        } begin: { [weak self] _ in
            // Typing would replace the whole of a branch.
            if self?.table.cursorItem?.children == nil { self?.editAtCursor() }
            return self?.drafts.input
        }
    }

    override func load() async throws {
        if let link { presenter = try await link.read() }
    }

    override func didActivate(_ item: RecordItem) {
        if let destination = item.cell.destination {
            onNavigate(destination())
        } else if let command = item.cell.value(as: CommandValue.self) {
            command.perform()
        } else if item.children == nil {
            edit(item)
        } else if outline.source.isExpanded(item) {
            outline.source.collapse(item)
        } else {
            outline.source.expand(item)
        }
    }

    override func didDestroy() {
        super.didDestroy()
        onNavigate = { _ in }
    }

    private func editAtCursor() { table.cursorItem.map { edit($0) } }

    private func actions(for item: RecordItem) -> [RowAction] {
        let copy = item.cell.copiedText.map { text in
            RowAction(tr("Copy Value"), key: "<Control>c") { Clipboard.set(text) }
        }
        let edit = item.target.map { _ in
            RowAction(tr("Edit Value"), key: "F2") { [weak self] in self?.edit(item) }
        }
        return [copy, edit].compactMap { $0 }
    }

    private func open(link: String) {
        if let problem = launch(address: link) {
            session.wording.linkDidFail(link, because: problem)
        }
    }
}

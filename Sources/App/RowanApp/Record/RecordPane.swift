import QueryEngine
import RowKit
import RowKitGtk
import RowanModel
import TableCore
import Translation

/// Shows one record in full, with buttons for the one before and the one after.
@MainActor
final class RecordPane: Coordinator {
    let detail = DetailController()

    private let session: TableSession
    private let images: ImageCache
    private let editing: PaneEditing
    private var stepButtons: [Int: Button] = [:]

    init(session: TableSession, images: ImageCache) {
        self.session = session
        self.images = images
        editing = PaneEditing(session: session)
        super.init(root: detail)
        configure(detail)
        detail.emptyMessage = tr("No Record Selected")
        for (distance, title, icon) in [
            (-1, tr("Previous Record (Alt+Page Up)"), "go-up-symbolic"),
            (1, tr("Next Record (Alt+Page Down)"), "go-down-symbolic"),
        ] {
            let button = Button(title, icon: icon) { session.pane.step(distance) }
            stepButtons[distance] = button
            detail.toolbar.add(button)
        }
        session.pane.changed.observe(by: self) { pane in
            guard !pane.isDestroyed else { return }
            pane.setRoot(pane.detail)
            pane.detail.presenter = pane.session.pane.presenter
        }
    }

    func updateButtons() {
        for (distance, button) in stepButtons { button.isEnabled = session.pane.canStep(distance) }
    }

    /// Opens an editor on a field of the record on show.
    func edit(_ column: ColumnID, returningTo origin: Widget) {
        guard let item = editing.item(for: column, in: detail) else { return }
        detail.table.moveCursor(to: item)
        editing.begin(item, in: detail, returningTo: origin)
    }

    override func makeDetail(for presenter: any Presenter) -> DetailController {
        let detail =
            (presenter as? LinkedRecord).map { LinkedRecordController($0) }
            ?? DetailController(presenter)
        configure(detail)
        return detail
    }

    private func configure(_ detail: DetailController) {
        detail.renderers = .forRecords
        detail.onNavigate = { [weak self] in self?.push($0) }
        detail.table.linkPolicy = RecordPaneModel.linkPolicy
        detail.table.openLink = { [weak self] in self?.open(link: $0.absoluteString) }
        detail.table.images = images
        let edit = { [weak detail, editing] (item: PresentedCell) in
            _ = detail.map { editing.begin(item, in: $0) }
        }
        detail.table.selectionDelegate = SelectionHandler(onActivate: {
            if $0.cell.destination == nil { edit($0) }
        })
        detail.addShortcut("F2") { [weak detail] in detail?.table.cursorItem.map(edit) }
        detail.table.onTyping { [session] in
            session.cells.draft == nil
        } begin: { [weak detail, editing] _ in
            detail?.table.cursorItem.map(edit)
            return editing.editor?.input.view
        }
        detail.table.actionsDelegate = RowActionsHandler { [unowned detail, editing] item in
            let value = item.cell.unmarkedValue
            let copy = RowAction(tr("Copy Value")) {
                Clipboard.set(ClipboardText.make(from: (value as? PieceValue)?.whole ?? value.text))
            }
            return (value is PlaceholderValue || value is SubtitleValue ? [] : [copy])
                + (editing.canEdit(item, in: detail) ? [RowAction(tr("Edit")) { edit(item) }] : [])
        }
    }

    private func open(link: String) {
        if let problem = launch(address: link) { session.linkDidFail(link, because: problem) }
    }
}

/// Reads the record that a foreign key points to, and shows it.
@MainActor
private final class LinkedRecordController: DetailController {
    private let link: LinkedRecord

    init(_ link: LinkedRecord) {
        self.link = link
        super.init(link)
    }

    override func load() async throws { presenter = try await link.read() }
}

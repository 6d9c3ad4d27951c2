import Records
import RowKit
import RowKitGtk
import Translation

/// Shows one record in full, with buttons for the one before and the one after.
@MainActor
final class RecordPane: Coordinator {
    static let linkPolicy = AllowedLinks(schemes: ["http", "https", "mailto"])

    /// The record that is so many places from the one on show, in the order of the rows.
    var neighbour: (Int) -> RecordID? = { _ in nil }
    var onChoose: (RecordID) -> Void = { _ in }
    let detail = DetailController()
    private(set) var isWaiting = false

    private let file: OpenDocument
    private let feedback: Feedback
    private var stepButtons: [Int: Button] = [:]
    private var wanted: RecordID?
    private var shown: (record: RecordID, columns: [Column])?
    private var isStale = false
    private let editing: PaneEditing
    private let queue: EditQueue

    init(file: OpenDocument, session: EditingSession, feedback: Feedback) {
        (editing, queue) = (PaneEditing(file: file, cells: session.cells), session.queue)
        (self.file, self.feedback) = (file, feedback)
        super.init(root: detail)
        configure(detail)
        detail.emptyMessage = tr("No Record Selected")
        for (distance, title, icon) in [
            (-1, tr("Previous Record (Alt+Page Up)"), "go-up-symbolic"),
            (1, tr("Next Record (Alt+Page Down)"), "go-down-symbolic"),
        ] {
            let button = Button(title, icon: icon) { [weak self] in self?.step(distance) }
            stepButtons[distance] = button
            detail.toolbar.add(button)
        }
    }

    func show(_ record: RecordID?) {
        wanted = record
        for (distance, button) in stepButtons { button.isEnabled = neighbour(distance) != nil }
        readWantedRecord()
    }

    /// The next `show` reads the record again.
    func didEdit() {
        isStale = true
    }

    func step(_ distance: Int) {
        neighbour(distance).map(onChoose)
    }

    /// Opens an editor on a field of the record on show.
    func edit(column: Int, returningTo origin: Widget) {
        guard let item = editing.item(forColumn: column, in: detail) else { return }
        detail.table.moveCursor(to: item)
        editing.begin(item, in: detail, returningTo: origin)
    }

    override func makeDetail(for presenter: any Presenter) -> DetailController {
        let detail =
            (presenter as? LinkedRecord).map { LinkedRecordController($0, file: file) }
            ?? DetailController(presenter)
        configure(detail)
        return detail
    }

    private func configure(_ detail: DetailController) {
        detail.renderers = .forRecords
        detail.onNavigate = { [weak self] in self?.push($0) }
        detail.table.linkPolicy = Self.linkPolicy
        detail.table.openLink = { [weak self] in self?.open(link: $0.absoluteString) }
        detail.table.images = file.images

        let edit = { [weak detail, editing] (item: PresentedCell) in
            _ = detail.map { editing.begin(item, in: $0) }
        }
        detail.table.selectionDelegate = SelectionHandler(onActivate: { [weak detail] in
            if $0.cell.destination == nil { edit($0) } else { detail?.didActivate($0) }
        })
        detail.addShortcut("F2") { [weak detail] in detail?.table.cursorItem.map(edit) }
        detail.table.onTyping(into: editing.cells) { [weak detail] _ in
            detail?.table.cursorItem.map(edit)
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
        guard let problem = launch(address: link) else { return }
        feedback.messages.show(
            tr("The link could not be opened. %s.", problem), as: .error,
            steps: [MessageBar.Step(tr("Copy the Link")) { Clipboard.set(link) }])
    }

    /// One read at a time: when a slow one ends, only the latest wish is followed.
    private func readWantedRecord() {
        guard !isWaiting, !isDestroyed,
            isStale || wanted != shown?.record || file.table.columns != shown?.columns
        else { return }
        let table = file.table
        isStale = false
        guard let record = wanted, let row = table.row(of: record) else {
            return present(nil, of: wanted)
        }
        let origin = RecordPresenter.Origin(record: record, columns: table.columnNumbers) {
            [weak queue] in
            queue?.set(Field($0), column: $1, of: record)
        }
        let finish: @MainActor (Result<Record, any Error>) -> Void = { [weak self] result in
            guard let self, !isDestroyed else { return }
            isWaiting = false
            do {
                present(
                    RecordPresenter(
                        title: tr("Row %s", (row + 1).grouped), record: try result.get(),
                        file: file, origin: origin), of: record)
            } catch {
                present(nil, of: record)
                feedback.report(error, as: tr("The record cannot be read"))
            }
            readWantedRecord()
        }
        let result = BriefWait.run(
            milliseconds: 20,
            { try table.read(record) }, late: finish)
        if let result { finish(result) } else { isWaiting = true }
    }

    private func present(_ presenter: RecordPresenter?, of record: RecordID?) {
        shown = record.map { ($0, file.table.columns) }
        setRoot(detail)
        detail.presenter = presenter
    }

}

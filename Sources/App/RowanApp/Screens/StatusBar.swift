import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

/// The line under the records: what the file holds, the totals of the selection, where the cursor is, the
/// file's format, and any work under way. It outlasts a session, so that its popovers stay open while the file
/// is read in another way.
@MainActor
final class StatusBar: Box {
    let summary = Label(fitting: .shortened)
    let activity = Label(fitting: .shortened)
    let totals = TotalsBar()
    let goToRow = GoToRowPanel()
    let format = FormatPanel()

    private(set) var addRow: Button?
    private(set) var tileSize: Slider?

    /// Gives the keyboard back to the rows.
    var focusRows: () -> Void = {}

    weak var session: TableSession? {
        didSet {
            format.session = session
            totals.model = session?.totals
            session?.changed.observe(by: self) { $0.update() }
            session?.placeChanged.observe(by: self) { $0.showPlace() }
            isVisible = session != nil
            update()
        }
    }

    private let progress = ProgressBar()
    private let work = Box(.horizontal, spacing: 8)
    private var task: RunningTask?

    init(dispatcher: ActionDispatcher) {

        super.init(.horizontal, spacing: 6)
        applyStyle("box { border-top: 1px solid @borders; padding: 0 4px; min-height: 28px; }")
        let addRow = Button(tr("Add Row")) { dispatcher.perform(.addRow) }
        addRow.makeCompact()
        addRow.setTooltip(tr("Add a Row at the End"))
        self.addRow = addRow
        let slider = Slider(tr("Size of the Pictures"), range: ViewState.tileWidths, step: 10) {
            [weak self] width in
            self?.session?.change { $0.tileWidth = width }
        }
        slider.setMinimumSize(width: 130)
        slider.applyStyle("scale { padding: 0 12px; }")
        tileSize = slider
        let stop = Button(tr("Stop"), icon: "process-stop-symbolic") { [unowned self] in
            task?.stop()
        }
        stop.makeCompact()
        progress.align(vertically: .centre)
        for part in [activity, progress, stop] { work.add(part) }
        // The summary takes the room that the others leave.
        summary.setWidth(maximumCharacters: 1)
        summary.setMargins(x: 6, y: 0)
        add(addRow)
        add(summary, expands: true)

        for part in [work, totals, slider, goToRow.button, format.button] { add(part) }
        format.button.onClose = { [weak self] in self?.focusRows() }
        goToRow.button.onClose = format.button.onClose
        goToRow.onChoose = { [weak self] in self?.session?.navigator.go(toRow: $0) }
        work.isVisible = false
        isVisible = false
    }

    var position: Label { goToRow.button.label }

    func show(_ next: RunningTask?) {
        task = next

        work.isVisible = next != nil
        guard let next else { return }
        if activity.text != next.title { progress.setAccessibleName(next.title) }
        activity.text = next.title
        progress.show(fraction: next.fraction)
    }

    override func focus() {
        if !totals.takeFocus() { goToRow.button.focus() }
    }

    override func didDestroy() {
        task = nil
        focusRows = {}
    }

    private func update() {
        guard let session, !isDestroyed else { return }
        if summary.text != session.wording.summaryText {
            summary.text = session.wording.summaryText
            summary.setTooltip(summary.text)
        }
        format.button.label.text = session.openTable.source.summary.title
        addRow?.isVisible = session.openTable.abilities.allows(.addRows)
        tileSize?.isVisible = session.mode == .gallery
        tileSize?.value = session.state.tileWidth
        showPlace()
    }

    private func showPlace() {
        guard let text = session?.wording.positionText, !isDestroyed else { return }
        position.text = text.isEmpty ? tr("Go to Row") : text
    }
}

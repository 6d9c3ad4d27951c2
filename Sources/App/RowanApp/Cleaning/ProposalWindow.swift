import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import Translation

/// The choices of a command over many cells, beside what it would change.
@MainActor
final class ProposalWindow: Window {
    let model: ProposalModel
    let form = FormView(.vertical)
    let summary = Label(fitting: .wrapped)
    private(set) var applyButton: Button?

    private let notes = Label(fitting: .wrapped)
    /// Many files can have more notes than the screen has room for.
    private lazy var notesFrame = ScrolledFrame(.vertical, notes)
    private let progress = ProgressBar()
    private let source = LazyDataSource(count: 0)
    private var table: TableView<Int>?
    /// The titles of the new table that is shown in place of the changes.
    private var gridTitles: [String]?

    init(_ model: ProposalModel, over parent: Window, in application: Application) {
        self.model = model
        let content = Box(.horizontal, spacing: 14)
        super.init(
            application: application, title: model.title, width: 940, height: 560, content: content)
        makeModal(over: parent)
        content.setMargins(x: 14, y: 12)
        form.setMinimumSize(width: 320)
        form.keepNarrow()
        content.add(ScrolledFrame(.vertical, form))
        content.add(makePreview(), expands: true)
        let apply = Button(model.button, action: model.apply)
        apply.addStyleClass("suggested-action")
        apply.setTooltip(tr("Ctrl+Enter"))
        applyButton = apply
        headerBar.addToStart(Button(tr("Cancel"), action: model.close))
        headerBar.addToEnd(apply)
        addShortcut("Escape", model.close)
        addShortcut("<Control>Return", model.apply)
        onClose = model.close
        model.changed.observe(by: self) { $0.update() }
        model.ended.observe(by: self) { if !$0.isDestroyed { $0.close() } }
        update()
        form.focus()
    }

    private var changeColumns: [TableColumn<Int>] {
        ChangeWording.columns(placeWidth: 130) { [model] in model.examples.dropFirst($0).first }
    }

    private func showColumns() {
        // The columns stay while the next preview is being worked out.
        guard model.grid != nil || !model.examples.isEmpty, gridTitles != model.grid?.titles else {
            return
        }
        gridTitles = model.grid?.titles
        table?.columns =
            gridTitles?.enumerated().map { place, title in
                TableColumn<Int>(title, width: .fixed(130)) { [model] in
                    TextRenderer(model.grid?.rows.dropFirst($0).first?.dropFirst(place).first ?? "")
                }
            } ?? changeColumns
    }

    private func makePreview() -> Widget {
        let table = TableView(source: source, columns: changeColumns)
        self.table = table
        table.rowHeight = .uniform
        table.selectionMode = .none
        table.setAccessibleName(tr("Preview"))
        table.applyStyle("box { border: 1px solid @borders }")
        summary.applyStyle("label { font-weight: bold; margin-top: 6px; }")
        for label in [summary, notes] { label.alignTextToStart() }
        summary.setWidth(maximumCharacters: 1)
        // Its frame asks for the height that it has at its least width.
        notes.setWidth(minimumCharacters: 66, maximumCharacters: 66)
        notes.align(vertically: .start)
        notesFrame.fitContent(upTo: 200)
        let preview = Box(.vertical, spacing: 6, [summary, notesFrame, progress])
        preview.add(table, expands: true)
        return preview
    }

    private func update() {
        guard !isDestroyed else { return }
        form.show(model.lines)
        summary.text = model.summary.shortened(to: 600)
        notes.text = model.notes.map { $0.shortened(to: 600) + "." }.joined(separator: "\n")
        notesFrame.isVisible = !model.notes.isEmpty
        progress.isVisible = model.progress != nil
        model.progress.map(progress.show)
        applyButton?.setTitle(model.button)
        applyButton?.isEnabled = model.canApply
        showColumns()
        source.setCount(model.grid?.rows.count ?? model.examples.count)
        source.changes.contentDidChange()
    }
}

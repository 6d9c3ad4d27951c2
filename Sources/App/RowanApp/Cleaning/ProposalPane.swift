import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import Translation

/// The choices of a command over many cells, and a list of its first changes. The rows beside it show what it would do.
@MainActor
final class ProposalPane: Box {
    let model: ProposalModel
    let form = FormView(.vertical)
    let summary = Label(fitting: .wrapped)
    let applyButton: Button

    private let notes = Label(fitting: .wrapped)
    private let progress = ProgressBar()
    private let source = LazyDataSource(count: 0)
    private let examples: TableView<Int>

    init(_ model: ProposalModel) {
        self.model = model
        applyButton = Button(model.button, action: model.apply)
        examples = TableView(
            source: source,
            rows: .making { index -> any RowRenderer in
                let change = model.examples.dropFirst(index).first
                return SubtitleRenderer(
                    title: change?.new ?? "",
                    subtitle: change.map { tr("%s was: %s", $0.place, $0.old) } ?? "")
            })
        super.init(.vertical)
        let title = Label(model.title, fitting: .shortened)
        title.applyStyle("label { font-weight: bold; font-size: 115%; margin: 10px 12px 0 12px; }")
        summary.applyStyle("label { font-weight: bold; }")
        for label in [summary, notes] {
            label.alignTextToStart()
            // The window is as high as they would be at their least width.
            label.setWidth(minimumCharacters: 24, maximumCharacters: 24)
        }
        applyButton.addStyleClass("suggested-action")
        applyButton.setTooltip(tr("Ctrl+Enter"))
        let buttons = Box(.horizontal, spacing: 6, [Button(tr("Cancel"), action: model.close)])
        buttons.add(applyButton, expands: true)
        let choices = Box(.vertical, spacing: 10)
        choices.add(form, expands: true)
        choices.add(notes)
        let footer = Box(.vertical, spacing: 8, [summary, progress, buttons])
        for box in [choices, footer] { box.setMargins(x: 12, y: 8) }
        examples.keep(height: 135)
        examples.selectionMode = .none
        examples.activatesOnSingleClick = true
        examples.selectionDelegate = SelectionHandler(onActivate: model.showExample)
        examples.setAccessibleName(tr("Changes"))
        add(title)
        add(ScrolledFrame(.vertical, choices), expands: true)
        add(examples)
        add(footer)
        model.changed.observe(by: self) { $0.update() }
        update()
    }

    override func focus() { form.focus() }

    private func update() {
        guard !isDestroyed else { return }
        form.show(model.lines)
        summary.text = model.summary.shortened(to: 300)
        notes.text = model.notes.map { $0.shortened(to: 600) + "." }.joined(separator: "\n")
        progress.isVisible = model.progress != nil
        model.progress.map(progress.show)
        applyButton.setTitle(model.button)
        applyButton.isEnabled = model.canApply
        if !model.isWaiting { examples.isVisible = model.grid == nil && !model.examples.isEmpty }
        source.setCount(model.examples.count)
        source.changes.contentDidChange()
    }
}

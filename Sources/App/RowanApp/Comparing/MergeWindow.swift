import Documents
import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import Translation

/// A merge's conflicts, each with what the base and the two sides have. A click on a side chooses it.
@MainActor
final class MergeWindow: Window {
    let table: TableView<Int>
    private(set) var finishButton: Button?
    private let model: MergeModel
    private let source: LazyDataSource<Int>
    private let problem = Label(fitting: .wrapped)

    init(_ model: MergeModel, over parent: Window?, in application: Application) {
        self.model = model
        source = LazyDataSource(count: model.conflicts.count)
        table = TableView(source: source, columns: Self.columns(for: model))
        let content = Box(.vertical)
        super.init(
            application: application, title: model.title, width: 1000, height: 520, content: content
        )
        parent.map(makeModal)
        table.selectionMode = .multiple
        table.rowHeight = .automatic
        table.setAccessibleName(tr("Conflicts"))
        problem.setMargins(x: 10, y: 6)
        problem.applyStyle("label { color: @error_color; }")
        content.add(table, expands: true)
        content.add(problem)
        content.add(makeButtons())

        let finish = Button(model.button, action: model.finish)
        finish.addStyleClass("suggested-action")
        finishButton = finish
        headerBar.addToStart(Button(tr("Cancel"), action: model.cancel))
        headerBar.addToEnd(finish)
        addShortcut("Escape", model.cancel)
        addShortcut("<Control>Return", model.finish)
        shouldClose = {
            model.cancel()
            return false
        }
        model.changed.observe(by: self) { $0.update() }
        // The click or the request to close may still be on its way through GTK.
        model.ended.observe(by: self) { window in Task { window.destroy() } }
        update()
        table.select([0])
        table.focus()
    }

    private static func columns(for model: MergeModel) -> [TableColumn<Int>] {
        func text(_ text: String, font: Font = .body, isSecondary: Bool = false) -> WrappedText {
            WrappedText(
                TextRenderer(
                    text.isEmpty ? tr("(empty)") : text.shortened(to: 400).showingSpaces,
                    font: font, isSecondary: isSecondary))
        }
        let sides = zip([MergeModel.Side.ours, .theirs], model.sideTitles.dropFirst()).map {
            side, title in
            TableColumn<Int>(title, width: .flexible) { index in
                let conflict = model.conflicts[index]
                let isChosen = model.choices[index] == side
                return SideChoice(
                    content: text(
                        side == .ours ? conflict.ours : conflict.theirs,
                        font: isChosen ? .bold : .body,
                        isSecondary: !isChosen && model.choices[index] != nil),
                    isChosen: isChosen
                ) { model.choose(side, for: [index]) }
            }
        }
        return [
            TableColumn<Int>(tr("Where"), width: .fixed(210)) { text(model.conflicts[$0].place) },
            TableColumn<Int>(model.sideTitles[0], width: .flexible) {
                text(model.conflicts[$0].base, isSecondary: true)
            },
        ] + sides
    }

    private func makeButtons() -> Widget {
        let bar = Box(.horizontal, spacing: 8)
        for (side, (title, key)) in zip(
            [MergeModel.Side.ours, .theirs], zip(model.sideTitles.dropFirst(), ["Left", "Right"]))
        {
            let button = Button(tr("Keep “%s”", title)) { [weak self] in self?.choose(side) }
            button.setTooltip(
                side == .ours
                    ? tr("For the selected conflicts (Left)")
                    : tr("For the selected conflicts (Right)"))
            table.addShortcut(key) { [weak self] in self?.choose(side) }
            bar.add(button)
        }
        let hint = Label(tr("All other changes are merged already."))
        hint.addStyleClass("dim-label")
        bar.add(hint)
        bar.setMargins(x: 10, y: 8)
        return bar
    }

    private func choose(_ side: MergeModel.Side) {
        let selected = Array(table.selection)
        model.choose(side, for: selected)
        guard let next = selected.last.flatMap(model.nextOpen) else { return }
        table.select([next])
        table.scroll(to: next)
    }

    private func update() {
        guard !isDestroyed else { return }
        headerBar.setSubtitle(model.summary)
        finishButton?.isEnabled = model.canFinish
        problem.text = model.problem ?? ""
        problem.isVisible = model.problem != nil
        source.changes.contentDidChange()
    }
}

/// One side of a conflict, after a radio button.
private struct SideChoice: WrappingRenderer {
    private static let markWidth = 22.0

    let content: any RowRenderer
    let isChosen: Bool
    let choose: @MainActor () -> Void

    var accessibleText: String {
        isChosen ? tr("%s, chosen", content.accessibleText) : content.accessibleText
    }

    func height(in context: LayoutContext) -> Double {
        content.height(
            in: LayoutContext(
                typesetter: context.typesetter, width: max(context.width - Self.markWidth, 1)))
    }

    func draw(in context: DrawingContext) {
        var rest = context
        let place = rest.frame.takeLeft(Self.markWidth)
        let ring = Rect(x: place.x + 9, y: place.y + (place.height - 14) / 2, width: 14, height: 14)
        context.canvas.stroke(ring, with: context.textColour, cornerRadius: 7)
        if isChosen {
            context.canvas.fill(
                Rect(x: ring.x + 3, y: ring.y + 3, width: 8, height: 8), with: context.textColour,
                cornerRadius: 4)
        }
        content.draw(in: rest)
    }

    func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        .perform(choose)
    }
}

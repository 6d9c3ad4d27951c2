import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Finds a table's columns by name, shows or hides them, and goes to one.
@MainActor
final class ColumnChooser: SearchList {
    let choices: ColumnChoices
    private let session: TableSession
    private let onDone: () -> Void

    init(session: TableSession, onDone: @escaping () -> Void) {
        self.session = session
        self.onDone = onDone
        choices = ColumnChoices(session: session)
        super.init(placeholder: tr("Find a column"), width: 400, height: 290)
        for (title, areShown) in [(tr("Show All"), true), (tr("Hide All"), false)] {
            let button = Button(title) { [choices] in choices.setListed(areShown: areShown) }
            button.setTooltip(tr("Applies to the columns that are listed"))
            footer.add(button)
        }
        entry.setTooltip(tr("Enter shows or hides a column, and Ctrl+Enter goes to it"))
        entry.addShortcut("<Control>Return") { [unowned self] in table.selection.first.map(go) }
        session.changed.observe(by: self) { $0.update() }
        find("")
    }

    override func find(_ text: String) {
        choices.find(text)
        show(count: choices.listed.count, selected: 0)
        update()
    }

    override func renderer(at index: Int) -> (any RowRenderer)? {
        choices.listed.dropFirst(index).first.map {
            ColumnChoiceRenderer(
                title: session.table.shortTitle(of: $0), isShown: choices.isShown($0)
            ) { [weak self] in self?.go(to: index) }
        }
    }

    override func choose(_ index: Int) { choices.toggle(choices.listed[index]) }

    private func go(to index: Int) {
        onDone()
        session.navigator.go(toColumn: choices.listed[index])
    }

    private func update() {
        guard !isDestroyed else { return }
        status.text = choices.status
        redraw()
    }
}

/// A column's title after a box to tick, and a link that goes to the column.
private struct ColumnChoiceRenderer: RowRenderer {
    let title: String
    let isShown: Bool
    let go: @MainActor () -> Void

    var accessibleText: String { title + ", " + (isShown ? tr("shown") : tr("hidden")) }

    func draw(in context: DrawingContext) {
        var area = context.contentFrame
        context.drawTickBox(isTicked: isShown, in: &area)
        let link = area.takeRight(
            context.canvas.typesetter.width(of: tr("Go To")), gap: Spacing.horizontal)
        context.canvas.draw(title, in: area, colour: context.textColour)
        guard context.state.isHighlighted || context.state.isSelected else { return }
        context.canvas.draw(
            tr("Go To"), in: link, colour: context.theme.link(for: context.state),
            font: Font(isUnderlined: true))
    }

    func action(at point: Point, in frame: Rect, typesetter: Typesetter) -> CellAction? {
        frame.maxX - point.x < typesetter.width(of: tr("Go To")) + 2 * Spacing.horizontal
            ? .perform(go) : nil
    }
}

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
        choices.listed.dropFirst(index).first.map { column in
            CellPart.hStack {
                CellPart.checkBox(
                    session.table.shortTitle(of: column), isOn: choices.isShown(column),
                    showsName: true
                ) { [choices] _ in choices.toggle(column) }
                CellPart.spacer()
                CellPart.link(tr("Go To"), action: .perform { [weak self] in self?.go(to: index) })
                    .described(as: "").shownOnHover()
            }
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

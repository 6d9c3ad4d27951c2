import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Lists a table's steps with their counts, and has the buttons that change them and save them as a recipe.
@MainActor
final class StepsPane: Box {
    let list: TableView<Int>
    private let model: StepsModel
    private let source = LazyDataSource(count: 0)
    private let origin = Label(fitting: .shortened)
    private let controller: TableController<Int>
    private var stepButtons: [(button: Button, suits: (Int) -> Bool)] = []
    private var shown: [StepsModel.Line] = []

    init(model: StepsModel, dispatcher: ActionDispatcher) {
        self.model = model
        list = TableView(
            source: source,
            rows: .making { index -> any RowRenderer in
                model.lines.dropFirst(index).first.map {
                    Self.row(for: $0, number: index + 1) { model.toggle(index) }
                } ?? CellPart.text("")
            })
        controller = TableController(title: tr("Steps"), table: list)
        super.init(.vertical, spacing: 6)
        controller.emptyMessage = tr("No Steps Yet")
        origin.alignTextToStart()

        origin.applyStyle("label { font-weight: bold; margin: 8px 10px 2px 10px; }")
        list.rowHeight = .automatic
        list.setAccessibleName(tr("Steps"))
        let change = { (index: Int) in _ = model.change(index).map(dispatcher.show) }
        list.selectionDelegate = SelectionHandler(
            onChange: { [weak self] _ in self?.updateButtons() }, onActivate: change)
        list.addShortcut("Delete") { [unowned list] in list.selection.first.map(model.remove) }
        add(origin)
        add(controller, expands: true)
        add(makeStepButtons(change: change))
        add(makeRecipeButtons(dispatcher: dispatcher))
        model.changed.observe(by: self) { $0.update() }
        update()
    }

    override func focus() { list.focus() }

    private static func row(
        for line: StepsModel.Line, number: Int, toggle: @escaping @MainActor () -> Void
    ) -> CellPart {
        CellPart.hStack {
            CellPart.checkBox(tr("Run step %s", number), isOn: line.isOn) { _ in toggle() }
            CellPart.vStack {
                CellPart.text("\(number). \(line.title)", isSecondary: !line.isOn, wraps: true)
                if !line.detail.isEmpty {
                    CellPart.text(
                        (line.hasFailed ? "⚠ " : "") + line.detail,
                        font: line.hasFailed
                            ? Font(scale: Font.caption.scale, isBold: true) : .caption,
                        isSecondary: !line.hasFailed, wraps: true)
                }
                if !line.remark.isEmpty {
                    CellPart.text(line.remark, font: .caption, isSecondary: true, wraps: true)
                }
            }
        }
    }

    private func makeStepButtons(change: @escaping (Int) -> Void) -> Box {
        func move(by distance: Int) -> (Int) -> Void {
            { [model, unowned list] index in
                model.move(index, by: distance)
                list.select([index + distance])
            }
        }
        let all: [(title: String, icon: String?, perform: (Int) -> Void, suits: (Int) -> Bool)] = [
            (tr("View"), nil, model.view, { _ in true }),
            (tr("Change…"), nil, change, { _ in true }),
            (tr("Move the Step Up"), "go-up-symbolic", move(by: -1), { $0 > 0 }),
            (
                tr("Move the Step Down"), "go-down-symbolic", move(by: 1),
                { [model] in $0 + 1 < model.lines.count }
            ),
            (tr("Remove the Step"), "user-trash-symbolic", model.remove, { _ in true }),
        ]
        let box = Box(.horizontal)
        box.addStyleClass("linked")
        box.setMargins(x: 8, y: 0)
        for (title, icon, perform, suits) in all {
            let action = { [unowned list] in _ = list.selection.first.map(perform) }
            let button =
                icon.map { Button(title, icon: $0, action: action) }
                ?? Button(title, action: action)
            button.fitInHeaderBar()
            stepButtons.append((button, suits))
            box.add(button, expands: icon == nil)
        }
        return box
    }

    private func makeRecipeButtons(dispatcher: ActionDispatcher) -> Box {
        let box = Box(.horizontal, spacing: 6)
        box.setMargins(x: 8, y: 6)
        box.add(Button(tr("Save Recipe…")) { dispatcher.perform(.saveRecipe) }, expands: true)
        box.add(
            Button(tr("Run On…")) { [unowned box] in
                Menu.show(dispatcher.menu([WindowAction.runningElsewhere]), under: box)
            }, expands: true)
        return box
    }

    private func update() {
        guard !isDestroyed else { return }
        origin.text = tr("Steps from %s", model.sourceTitle)
        if shown != model.lines {
            shown = model.lines
            source.setCount(shown.count)
            source.changes.contentDidChange()
        }
        updateButtons()
    }

    private func updateButtons() {
        for (button, suits) in stepButtons {
            button.isEnabled = list.selection.first.map(suits) == true
        }
    }
}

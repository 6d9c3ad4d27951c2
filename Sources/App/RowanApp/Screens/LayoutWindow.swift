import RowKit
import RowKitGtk
import RowanModel
import Translation

/// A sheet or a text as it is, in which the user points at a table's header and at its last row.
@MainActor
final class LayoutWindow: Window {
    let model: LayoutModel
    let form = FormView(.horizontal)
    let table: TableView<Int>
    private let source: LazyDataSource<Int>

    init(_ model: LayoutModel, over parent: Window, in application: Application) {
        self.model = model
        source = LazyDataSource(count: model.rowCount)
        table = TableView(source: source, columns: Self.columns(for: model))
        let hint = Label(fitting: .wrapped)
        hint.text = model.hint
        hint.alignTextToStart()
        let content = Box(.vertical, spacing: 10, [hint, form])
        super.init(
            application: application, title: tr("Where Is the Table?"), width: 780, height: 560,
            content: content)
        makeModal(over: parent)
        content.setMargins(x: 14, y: 12)
        content.add(table, expands: true)

        table.rowHeight = .uniform
        table.setAccessibleName(tr("The sheet as it is"))
        table.applyStyle("box { border: 1px solid @borders }")
        table.select(model.pointedRow.map { [$0] } ?? [])
        table.selectionDelegate = SelectionHandler(onChange: { [model] in
            model.pointedRow = $0.first
        })

        let apply = Button(tr("Apply"), action: model.apply)
        apply.addStyleClass("suggested-action")
        headerBar.addToStart(Button(tr("Cancel"), action: model.close))
        headerBar.addToEnd(apply)
        headerBar.addToEnd(Button(tr("Detect Again"), action: model.detectAgain))
        addShortcut("Escape", model.close)
        addShortcut("<Control>Return", model.apply)
        model.changed.observe(by: self) { $0.update() }
        model.ended.observe(by: self) { if !$0.isDestroyed { $0.close() } }
        update()
        table.focus()
    }

    private static func columns(for model: LayoutModel) -> [TableColumn<Int>] {
        func column(_ title: String, width: Int, text: @escaping (Int) -> String) -> TableColumn<
            Int
        > {
            TableColumn(title, width: .fixed(width)) { row in
                let part = model.part(ofRow: row)
                let content = TextRenderer(
                    text(row), font: part == .header ? .bold : Font(), isSecondary: part == .outside
                )
                return content.shaded(if: part == .outside)
            }
        }
        let numbers = TableColumn<Int>("#", alignment: .right) { RowNumberRenderer(row: $0) }
        return [numbers, column("", width: 90, text: model.caption)]
            + (0..<model.columnCount).map { place in
                column(model.title(ofColumn: place), width: 130) {
                    model.text(row: $0, column: place)
                }
            }
    }

    private func update() {
        guard !isDestroyed else { return }
        form.show(model.lines)
        source.changes.contentDidChange()
    }
}

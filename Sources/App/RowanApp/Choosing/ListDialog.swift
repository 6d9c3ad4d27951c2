import RowKit
import RowKitGtk
import RowanModel

/// Asks for one item of a short list. A click on an item answers at once, as does Enter on the selected one.
@MainActor
enum ListDialog {
    static func show(_ question: ListQuestion, over window: Window, answer: @escaping (Int) -> Void)
    {
        let items = question.items
        let table = TableView(source: LazyDataSource(count: items.count), columns: [])
        table.columns = [
            TableColumn(
                rows: .making { CellPart.text(items[$0].text).noting(items[$0].detail) })
        ]
        table.rowHeight = .uniform
        table.activatesOnSingleClick = true
        table.setAccessibleName(question.title)
        table.setMinimumSize(height: 420)
        table.select([0])
        let dialog = Dialog(
            question.title, fields: [(nil, table)],
            choices: [(question.button, "suggested-action")],
            over: window
        ) { [weak table] choice in
            if choice != nil, let index = table?.selection.first { answer(index) }
        }
        table.selectionDelegate = SelectionHandler(onActivate: { [weak dialog] _ in
            // The table is still handling the click, and must outlive that.
            Task { dialog?.choose(0) }
        })
        table.focus()
    }
}

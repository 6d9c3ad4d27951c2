import RowKit
import RowKitGtk
import RowanModel
import Translation

/// The list of a file's tables, in which those with unsaved changes are marked.
@MainActor
final class TableSidebar: Box {
    let list: TableView<TableEntry>

    private let model: WindowModel
    private let source = ListDataSource<TableEntry>()
    private var isUpdating = false

    init(model: WindowModel) {
        self.model = model
        let column = TableColumn<TableEntry>(tr("Tables"), width: .flexible) {
            TextRenderer($0.title, isSecondary: $0.isPseudoTable).marked(if: $0.hasUnsavedChanges)
        }
        list = TableView(source: source, columns: [column])
        super.init(.vertical)
        add(list, expands: true)
        isVisible = false
        list.rowHeight = .uniform
        list.setAccessibleName(tr("Tables"))
        list.selectionDelegate = SelectionHandler(
            allows: { !$0.isEmpty },
            onChange: { [weak self] selection in
                if self?.isUpdating == false, let name = selection.first?.id {
                    model.showTable(named: name)
                }
            })
    }

    func update() {
        isUpdating = true
        defer { isUpdating = false }
        let entries = model.tableEntries
        if source.items != entries { source.items = entries }
        if list.selection.first?.id != model.selectedTable {
            list.select(entries.filter { $0.id == model.selectedTable })
        }
        isVisible = entries.count > 1
    }
}

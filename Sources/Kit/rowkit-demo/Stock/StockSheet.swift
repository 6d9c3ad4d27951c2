import RowKit
import RowKitGtk

/// A sheet of cells to select, sort and edit, beside a form for the same line.
final class StockSheet: SplitView, SelectionDelegate, CellEditDelegate {
    private static let categories = ["Tools", "Paper", "Covers", "Supplies"]

    let table: TableView<StockLine>
    let form = DetailController()
    let total = Label("Select some counts to add them up", fitting: .shortened)

    init() {
        let source = SectionedDataSource(
            Product.all.map(StockLine.init), sectionKey: \.product.category,
            sectionOrder: {
                Self.categories.firstIndex(of: $0) ?? 0 < Self.categories.firstIndex(of: $1) ?? 0
            },
            footer: { "From \(price($0.map(\.product.pence).min() ?? 0))" })
        table = TableView(source: source, columns: Self.columns)
        let sheet = Box(.vertical)
        sheet.add(table, expands: true)
        sheet.add(total)
        super.init(start: sheet, end: Coordinator(root: form), sidebar: .end, sidebarWidth: 280)
        total.setMargins(x: 10, y: 6)
        form.emptyMessage = "Nothing Selected"
        table.selectionMode = .multiple
        table.selectionUnit = .cell
        table.highlightUnit = .cell
        table.firstCursorColumn = 1
        table.selectionDelegate = self
        table.cellEditDelegate = self
    }

    func selectionDidChange(to selection: Selection<StockLine>) {
        form.presenter = selection.first.map(StockLinePresenter.init)
    }

    func cellSelectionDidChange(to cells: CellSelection<StockLine>) {
        total.text =
            "Cells: \(cells.count). In stock: \(cells.filter { $0.column == 2 }.reduce(0) { $0 + $1.item.count })"
    }

    func edit(for line: StockLine, column: Int) -> CellEdit? {
        // The form has the same four fields, in the same order.
        column == 0 ? nil : StockLinePresenter(line: line).cells[column - 1].edit
    }

    private static var columns: [TableColumn<StockLine>] {
        [
            TableColumn("", width: .fixed(34)) { _ in TextRenderer("≡", isSecondary: true) },
            TableColumn<StockLine>("Name", width: .flexible) { TextRenderer($0.name) }.sortable(
                by: \.name),
            TableColumn<StockLine>("Count", width: .fixed(90), alignment: .right) {
                TextRenderer(String($0.count), alignment: .right)
            }
            .sortable(by: \.count),
            TableColumn("Shelf", width: .fixed(90)) { TextRenderer($0.shelf.rawValue) },
            TableColumn("Listed", width: .fixed(70)) { TextRenderer($0.isListed ? "Yes" : "No") },
        ]
    }
}

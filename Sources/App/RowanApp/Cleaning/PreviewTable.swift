import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import Translation

/// Stands in for a table's rows while a command is previewed that would give it another shape.
@MainActor
final class PreviewTable: Box {
    let table: TableView<Int>
    private let caption = Label(fitting: .shortened)
    private let source = LazyDataSource(count: 0)
    private var shown: PreviewGrid?

    init() {
        table = TableView(source: source, columns: [])
        super.init(.vertical)

        caption.applyStyle(
            "label { background: alpha(#26A269, 0.2); padding: 6px 10px; font-weight: bold; }")
        table.rowHeight = .uniform
        table.selectionMode = .none
        table.hidesScrollbars = false
        table.setAccessibleName(tr("Preview"))
        add(caption)
        add(table, expands: true)
        isVisible = false
    }

    /// The last rows stay, dimmed, while the next are worked out.
    func show(_ model: ProposalModel?) {
        let grid = model?.grid ?? (model?.canApply == false ? shown : nil)
        isVisible = grid != nil
        table.isEnabled = model?.grid != nil
        caption.text =
            table.isEnabled
            ? tr("Preview of the first rows") : tr("This preview is of earlier choices")
        guard grid != shown else { return }
        shown = grid
        source.setCount(grid?.rows.count ?? 0)
        guard let grid else { return }
        defer { table.refitColumns() }
        table.columns = grid.titles.enumerated().map { place, title in
            let alignment: TextAlignment = grid.numberColumns.contains(place) ? .right : .left
            return TableColumn<Int>(title, alignment: alignment) {
                TextRenderer(
                    grid.rows.dropFirst($0).first?.dropFirst(place).first ?? "",
                    alignment: alignment
                )
                .previewing(grid.addedColumns.contains(place) ? .changed : nil)
            }
        }
    }
}

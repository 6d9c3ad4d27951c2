import RowKit
import RowKitGtk
import RowanExecution
import RowanModel
import RowanTables
import Translation

/// A pivot's rows as an outline: the grand totals, and under them a level of subtotals for each key.
@MainActor
final class PivotOutlineView: Box, ColumnDelegate {
    typealias Node = PivotOutline.Node

    /// With more rows than this, only the first level starts out unfolded.
    private static let unfoldedRowCount = 2000

    let table = TableView<Node>(source: ListDataSource<Node>(id: \.self), columns: [])

    private let model: PivotModel
    private let session: TableSession
    private var source: OutlineDataSource<Node>?
    private var shown: (revision: Int, columns: [ColumnID], displays: [ColumnID: ColumnDisplay])?

    init(model: PivotModel, session: TableSession) {
        self.model = model
        self.session = session
        super.init(.vertical)
        add(table, expands: true)
        isVisible = false
        table.hidesScrollbars = false
        table.rowHeight = .uniform
        table.pinnedColumnCount = 1
        table.firstCursorColumn = 0
        table.selectionUnit = .cell
        table.measuredColumnCount = 100
        table.columnDelegate = self
        table.setAccessibleName(tr("Outline"))
        table.selectionDelegate = SelectionHandler(onActivate: { [unowned self] in
            openRecords(of: $0)
        })
        table.actionsDelegate = RowActionsHandler { [unowned self] node in
            [
                RowAction(tr("Show Records"), key: "Return") { [weak self] in
                    self?.openRecords(of: node)
                },
                RowAction(tr("Copy"), key: "<Control>c") { [weak self] in
                    model.copy(node, column: self?.cursorColumn)
                },
                RowAction(tr("Copy All Rows")) { model.copyRows() },
                RowAction(tr("Expand All")) { [weak self] in self?.source?.expandAll() },
                RowAction(tr("Collapse All")) { [weak self] in self?.collapseAll() },
            ]
        }
        table.addShortcut("<Control>c") { [unowned self] in
            if let node = table.cursorItem { model.copy(node, column: cursorColumn) }
        }
    }

    override func focus() { table.focus() }

    func update() {
        let columns = session.layout.shown.filter { $0.number >= model.keyCount }
        table.sortMarks = session.state.query.sort.map { key in
            SortMark(
                column: columns.firstIndex(of: key.column).map { $0 + 1 } ?? 0,
                isDescending: key.isDescending)
        }
        guard let outline = model.outline,
            case let wanted = (model.outlineRevision, columns, session.state.displays),
            shown.map({ $0 != wanted }) ?? true
        else { return }
        shown = wanted
        let next = OutlineDataSource<Node>(
            childCount: { $0.map(outline.childCount) ?? 1 },
            child: { index, parent in
                parent.map { outline.child(index, of: $0) } ?? PivotOutline.root
            },
            place: { $0 == PivotOutline.root ? (nil, 0) : outline.place(of: $0) })
        next.expand(PivotOutline.root, recursively: session.shown.count <= Self.unfoldedRowCount)
        source = next
        table.show(
            next, columns: [keyColumn(of: outline)] + columns.map { figureColumn($0, of: outline) })
    }

    func didClickTitle(ofColumn index: Int, isExtending: Bool) {
        guard let column = index == 0 ? session.table.columnIDs.first : shown?.columns[index - 1]
        else { return }
        session.changeQuery { $0.cycleSort(by: column, isExtending: isExtending) }
    }

    private var cursorColumn: ColumnID? {
        table.cursorColumn.flatMap { $0 > 0 ? shown?.columns[$0 - 1] : nil }
    }

    private func openRecords(of node: Node) { model.openRecords(of: node, column: cursorColumn) }

    private func collapseAll() {
        source?.collapseAll()
        source?.expand(PivotOutline.root)
    }

    private func keyColumn(of outline: PivotOutline) -> TableColumn<Node> {
        let names = (0..<model.keyCount).map(session.table.columns.title)
        return TableColumn(names.joined(separator: "  ›  ")) { [model] node in
            TextRenderer(
                model.title(of: node, in: outline), font: Font(isBold: node.depth < names.count))
        }
    }

    private func figureColumn(_ id: ColumnID, of outline: PivotOutline) -> TableColumn<Node> {
        TableColumn(session.table.shortTitle(of: id), alignment: .right) {
            [model, depth = model.keyCount] node in
            TextRenderer(
                model.text(of: node, in: outline, column: id) ?? "",
                font: Font(isBold: node.depth < depth), alignment: .right)
        }
    }
}

import RowKit
import Translation

/// A table's cells with the item type erased, so that generics stop at `TableView`.
@MainActor
protocol CellSource: AnyObject {
    func renderer(position: Int, column: Int) -> any RowRenderer
    func headerRenderer(section: Int) -> any RowRenderer
    func footerRenderer(section: Int) -> any RowRenderer
    /// The first item from `start` on, and then from the top, that typing `prefix` means.
    func position(startingWith prefix: String, from start: Int) -> Int?
    var selectsByTyping: Bool { get }
    /// Returns whether anything was selected.
    @discardableResult func copySelection() -> Bool
}

/// What the parts of a table view share: its state, its cells and its look.
@MainActor
final class TableScene {
    let state: TableState
    weak var cells: (any CellSource)?
    weak var editing: (any TableEditing)?
    var isEditing = false
    /// Where what is being dragged would land.
    var dropSpot: DropSpot?
    /// The rubber band, from the top of the rows and not of the viewport.
    var band: Rect?
    var animation: RowAnimation?
    var headings: [ColumnHeading] = []
    var sortMarks: [SortMark] = []
    /// The least size of a tile, if the table is a grid.
    var tileSize: Size?
    var theme = Theme() { didSet { tintedTheme = theme.tinted } }
    private(set) var tintedTheme = Theme().tinted
    var images = ImageCache()
    let links = LinkOpener()
    let watcher = ModelWatcher()
    var typesetter: Typesetter
    /// The columns in view, as GTK was last told of them.
    var slots: [ColumnSlot] = []
    /// Whether to draw a row cursor. As elsewhere in GTK, it shows once the keyboard is used.
    var showsRowCursor = false

    var pointedControl: PointedControl?
    var showsTooltips = true
    /// Whether the first column is at the right. Everything is laid out as if it were not, and then mirrored.
    var isRightToLeft = false
    /// The one item that says why its page has failed.
    var failedPosition: Int?

    init(state: TableState, typesetter: Typesetter) {
        self.state = state
        self.typesetter = typesetter
    }

    var tellsSelectionInText: Bool { state.selectsCells || state.rowMap.isGrid }

    /// What a screen reader is told of a selection that is not of whole rows.
    var selectionSummary: String {
        let selection = state.selection
        let count = state.selectsCells ? selection.cells.count : selection.positions.valueCount
        guard tellsSelectionInText, count > 1 else { return "" }
        return state.selectsCells
            ? tr(
                "%s cells selected. Rows: %s. Columns: %s", count, selection.positions.valueCount,
                selection.cells.columns.valueCount)
            : tr("%s selected", count)
    }

    /// The table's column that a column of the view shows. Every tile of a grid is of the first.
    func tableColumn(at column: Int) -> Int { state.rowMap.isGrid ? 0 : column }

    func title(ofColumn column: Int) -> String {
        state.rowMap.isGrid ? "" : headings.dropFirst(column).first?.title ?? ""
    }

    /// That of a header or a footer spans all the columns.
    func renderer(row: Int, column: Int) -> (any RowRenderer)? {
        guard (0..<state.rowMap.rowCount).contains(row),
            headings.indices.contains(tableColumn(at: column))
        else { return nil }
        switch state.rowMap[row] {
        case .header(let section): return cells?.headerRenderer(section: section)
        case .footer(let section): return cells?.footerRenderer(section: section)
        case .item(let first):
            guard
                let position = state.rowMap.isGrid
                    ? state.rowMap.position(ofRow: row, column: column) : first,
                let renderer = cells?.renderer(position: position, column: tableColumn(at: column))
            else { return nil }
            if var failure = renderer as? FailureRenderer {
                failure.isQuiet = position != failedPosition
                return failure
            }
            return isEditing
                ? withEditingControls(renderer, position: position, column: tableColumn(at: column))
                : renderer
        }
    }

    func accessibleText(row: Int, slot: Int) -> String {
        guard slots.indices.contains(slot), slot == 0 || state.rowMap.position(ofRow: row) != nil,
            let text = renderer(row: row, column: slots[slot].column)?.accessibleText
        else { return "" }
        let isSelected =
            tellsSelectionInText && state.state(ofRow: row, column: slots[slot].column).isSelected
        return isSelected ? tr("%s, selected", text) : text
    }

    func height(ofRow row: Int) -> Int? {
        row < state.viewport.rows.count ? state.viewport.rows.span(of: row).count : nil
    }

    private func withEditingControls(_ content: any RowRenderer, position: Int, column: Int)
        -> any RowRenderer
    {
        let canDelete = column == 0 && editing?.canDelete(at: position) == true
        return AccessoryRenderer(
            content,
            leading: column > 0
                ? nil
                : canDelete ? .delete { [weak editing] in editing?.delete(at: position) } : .blank,
            trailing: column < headings.count - 1
                ? nil : editing?.canMove(at: position) == true ? .grip : .blank)
    }
}

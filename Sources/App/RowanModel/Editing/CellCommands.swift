import RowanExport
import RowanPlans
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// Turns what the user asks of a session's selected cells into edits. In a list, a record's cells are all selected.
@MainActor
package struct CellCommands {
    let session: TableSession

    /// What Delete does. It removes rows only if they have been selected as rows.
    package func delete() {
        if session.selectedColumns == nil { session.rowCommands.deleteSelection() } else { clear() }
    }

    package func clear() {
        session.editor.perform { [cells = SelectedCells(in: session)] _ in cells.order(ClearCells())
        }
    }

    package func setToNull() { fill(cellsToSet, with: .null) }

    package func copy(withHeader: Bool = false) {
        session.tab?.exporter.copy(SelectedCells(in: session), of: session, withHeader: withHeader)
    }

    /// The cells are emptied once they are on the clipboard, unless they may hold something newer by then.
    package func cut() {
        let cells = SelectedCells(in: session)
        session.tab?.exporter.copy(cells, of: session, withHeader: false) {
            [weak session, place = session.navigator.place()] copied in
            session?.editor.perform(at: place) { table in
                let isAsCopied = cells.columns.allSatisfy {
                    table.edits.hasSameValues(inColumn: $0, as: copied.edits)
                }
                guard isAsCopied else {
                    throw DataError.refused(
                        tr("The table was edited during the cut, so the cells were only copied"))
                }
                return cells.order(ClearCells())
            }
        }
    }

    /// One value fills the selection. A block starts at its top left, or lies over it if that has the block's shape.
    package func paste() {
        let cells = SelectedCells(in: session)
        let shown = session.shown
        let isWholeResult = session.shown.isFullyFetched
        let columns = session.layout.shown
        let isInGrid = session.mode == .table
        let positions = session.rows.selection.positions
        session.tab?.host?.readClipboard {
            [weak session, place = session.navigator.place()] clipping in
            session?.editor.perform(at: place) { table in
                guard let clipping else {
                    throw DataError.refused(
                        tr(
                            "The text on the clipboard is not UTF-8. Convert it, or open it as a file"
                        ))
                }
                let block = ClipboardText.cells(in: clipping.text)
                let nulls = table.abilities.hasNulls ? clipping.note.nulls : []
                let width = block.map(\.count).max() ?? 0
                if block.count == 1, width == 1, isInGrid, cells.count > 1 {
                    if nulls == [true] { return cells.order(SetCells(to: .null)) }
                    return cells.order(
                        block[0][0].isEmpty ? ClearCells() : SetCells(to: Field(block[0][0])))
                }
                let first = positions.ranges.first?.lowerBound ?? shown.count
                let hasSameShape =
                    positions.numberCount == block.count && cells.columns.count == width
                    && cells.count == block.count * width
                let rows =
                    hasSameShape ? positions : RangeSet((first..<shown.count).prefix(block.count))
                // Rows that are left over are added at the end, so the end must be known.
                guard
                    rows.numberCount == block.count || isWholeResult ?? table.extent.isExact
                else {
                    throw DataError.refused(tr("The rows to paste over have not been counted yet"))
                }
                let covered =
                    clipping.note.isWholeRows
                    ? columns
                    : hasSameShape
                        ? cells.columns : Array(columns.drop { $0 != cells.columns.first ?? $0 })
                return cells.replacingBands(with: [CellBand(rows: rows, columns: covered)]).order(
                    Paste(block, nulls: nulls))
            }
        }
    }

    /// Copies the top cell of each selected column to the others. A single row takes the cells above it.
    package func fillDown() {
        session.editor.perform { [cells = SelectedCells(in: session)] _ in
            guard cells.unfinished == nil else { return cells.order(CopyDown()) }
            let bands = cells.bands.map { band in
                guard band.rows.numberCount == 1, let row = band.rows.ranges.first?.lowerBound,
                    row > 0
                else { return band }
                return CellBand(rows: RangeSet(row - 1..<row + 1), columns: band.columns)
            }
            return cells.replacingBands(with: bands).order(CopyDown())
        }
    }

    package func askToFill() {
        let cells = cellsToSet
        guard cells.count > 0, let id = cells.columns.first, let column = session.table.column(id)
        else { return }
        let count = cells.unfinished == nil ? cells.count.counting(.cells) : tr("all the rows")
        let title =
            cells.columns.count == 1
            ? tr("Fill %s of “%s”", count, session.table.shortTitle(of: id)) : tr("Fill %s", count)
        session.editor.explainRefusal {
            try cells.columns.forEach(session.openTable.abilities.requireEditable)
            session.tab?.host?.ask(
                TextQuestion(title: title, label: tr("Value"), button: tr("_Fill"))
            ) {
                fill(cells, with: Field(column.text(forTyped: $0, replacing: "")))
            }
        }
    }

    /// A toggle under the cursor is turned over, in all the selected cells of its column.
    package func toggleAtCursor() {
        guard let record = session.rows.cursorItem, let id = session.cursorColumn,
            let column = session.table.column(id),
            column.type == .toggle, let text = session.openTable.field(of: record, column: id)?.text
        else { return }
        fill(
            SelectedCells(in: session).keeping(column: id),
            with: Field(
                column.text(forToggle: column.value(of: text) != .toggle(true), replacing: text)))
    }

    /// What a click on a cell's box does.
    package func tick(_ record: RecordID, in id: ColumnID, isOn: Bool) {
        guard let column = session.table.column(id),
            let old = session.openTable.field(of: record, column: id)
        else { return }
        session.editor.set(
            Field(column.text(forToggle: isOn, replacing: old.text)), column: id, of: record)
    }

    /// Rates the selected records, if there is a column for that.
    package func rate(stars: Int) {
        guard stars <= 5, let id = session.gallery.ratingColumn,
            let column = session.table.column(id)
        else { return }
        fill(
            SelectedCells(in: session).replacingColumns(with: id),
            with: Field(column.text(forStars: stars, replacing: "")))
    }

    /// One value seldom suits every column, so of whole rows only the cursor's column is meant.
    private var cellsToSet: SelectedCells {
        let cells = SelectedCells(in: session)
        return session.selectedColumns == nil
            ? session.navigator.currentColumn.map(cells.replacingColumns) ?? cells : cells
    }

    private func fill(_ cells: SelectedCells, with field: Field) {
        session.editor.perform { _ in cells.order(SetCells(to: field)) }
    }

}

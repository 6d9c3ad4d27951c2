import RowKit
import RowanEdits
import RowanPlans
import RowanSteps
import RowanSupport
import Translation

/// Turns what the user asks of a session's selected rows into edits.
@MainActor
package struct RowCommands {
    let session: TableSession

    private var abilities: EditAbilities { session.openTable.abilities }

    /// With no row under the cursor, it goes at the end.
    package func insertRow(below: Bool) {
        session.editor.perform { [neighbour = session.rows.cursorItem] table in
            StepOrder(
                InsertRow(
                    at: neighbour.flatMap(table.row).map { $0 + (below ? 1 : 0) } ?? table.rowCount)
            )
        }
    }

    package func deleteSelection() {
        delete(positions: session.rows.selection.positions, of: SelectedCells(in: session))
    }

    /// Adds a row at the end, and puts the cursor in its first cell.
    package func appendRow() {
        session.editor.perform {
            [first = session.layout.shown.first, isOnDemand = session.openTable.source.isOnDemand]
            table in
            // If it waited for the count, what the user types meanwhile would go into the old cell.
            guard table.extent.isExact || isOnDemand else {
                throw DataError.refused(tr("The rows have not all been counted yet"))
            }
            var order = StepOrder(InsertRow(at: table.rowCount))
            order.column = first
            return order
        } then: { session, _ in
            session.cells.requested.send(.focusRows)
        }
    }

    package func duplicateSelection() {
        session.editor.perform { [cells = SelectedCells(in: session)] _ in
            cells.order(DuplicateRows())
        } then: { session, title in
            title.map(session.editor.offerUndo)
        }
    }

    /// Moves the selected rows one place down, or with -1 up.
    package func moveSelection(by step: Int) {
        guard let position = session.rows.state.cursorPosition else { return }
        session.editor.explainRefusal {
            try abilities.require(.moveRows)
            guard session.shown.query.isPlain else {
                throw DataError.refused(
                    tr("Rows cannot be moved while they are sorted, filtered or in sections"))
            }
            if session.rows.state.selectedColumns != nil {
                session.rows.state.widenSelection(to: .row)
            }
            _ = session.rows.step(position, forward: step > 0)
        }
    }

    /// Puts all the records in the order that is shown, as an edit.
    package func writeOrder() {
        session.editor.perform { [query = session.state.query] _ in
            guard query.isOrdering else {
                throw DataError.refused(tr("Sort the rows first, by clicking a column's title"))
            }
            return StepOrder(SortRows(), in: Scope(query.ordering))
        } then: { session, _ in
            session.changeQuery { $0.sort = [] }
            session.editor.offerUndo(tr("The rows will be saved in this order"))
        }
    }

    func delete(positions: RangeSet<Int>, of selected: SelectedCells? = nil) {
        let cells =
            selected
            ?? SelectedCells(in: session).replacingBands(with: [
                CellBand(rows: positions, columns: [])
            ])
        guard let last = positions.ranges.last else { return }
        let shown = session.shown
        let next = [last.upperBound, last.lowerBound - 1].first(where: (0..<shown.count).contains)
            .map(shown.record)
        session.editor.perform(at: session.navigator.place(positions: positions)) { _ in
            var order = cells.order(DeleteRows())
            order.selection = next.map(RangeSet.init) ?? RangeSet()
            return order
        } then: { session, title in
            title.map(session.editor.offerUndo)
        }
    }
}

import RowKit
import TableCore

/// Opens one field at a time for typing, and makes an edit of what that ends with.
@MainActor
package final class CellEditing {
    /// What the window has to do for the model.
    package enum Request {
        /// Lay an editor over the draft's cell.
        case editInGrid(FieldDraft)
        /// Edit this column of the record in the pane.
        case editInPane(ColumnID)
        case focusRows, focusPane
    }

    package let requested: Event<Request> = Event()
    package private(set) var draft: FieldDraft?

    private unowned let session: TableSession
    private var reading: Job?

    init(session: TableSession) { self.session = session }

    /// Keeps what has been typed.
    package func finish() { draft?.end(.accept) }

    /// What F2 does: it edits the cursor's cell, or in a list the record's title.
    package func editAtCursor() {
        guard session.cursorColumn == nil else { return beginInGrid() }
        session.change { $0.showsPane = true }
        session.currentColumn.map { requested.send(.editInPane($0)) }
    }

    /// What typing does: it edits the cursor's cell, and in a list a digit rates the selected records.
    package func type(_ character: Character?) {
        guard session.cursorColumn == nil else { return beginInGrid() }
        if let stars = character?.wholeNumberValue { session.rowCommands.rate(stars: stars) }
    }

    /// `show` gives the draft an editor, and `didEnd` hears how the user left that.
    package func begin(
        _ record: RecordID, column: ColumnID, show: @escaping (FieldDraft) -> Void,
        didEnd: @escaping (FieldDraft.Exit) -> Void
    ) {
        finish()
        readWhole(record, column: column) { [weak self] field in
            guard let self, draft == nil, session.window != nil,
                session.table.row(of: record) != nil
            else { return }
            session.explainRefusal {
                try session.openTable.abilities.requireEditable(column: column)
                let opened = try FieldDraft(field, of: record, column: column, in: session) {
                    [weak self] text, exit in
                    guard let self else { return }
                    draft = nil
                    if let text { session.set(Field(text), column: column, of: record) }
                    didEnd(exit)
                }
                draft = opened
                show(opened)
            }
        }
    }

    /// What Enter and a double click do. In the table they edit the cell. In a list, or where the cell cannot
    /// be edited, they lead to the record.
    func activate() {
        if canEditAtCursor { return beginInGrid() }
        if session.showsPane, session.mode != .table {
            requested.send(.focusPane)
        } else {
            session.change { $0.showsPane = true }
        }
    }

    /// Gets all of a field, of which the cache may have only the start.
    func readWhole(_ record: RecordID, column: ColumnID, then: @escaping (Field) -> Void) {
        reading = nil
        if let cached = session.openTable.field(of: record, column: column),
            cached.text.utf8.count < CellCache.cellLimit
        {
            return then(cached)
        }
        reading = Job(.interactive) { [table = session.table] _ in
            try table.read(record).fields[table.requirePlace(of: column)]
        } onEnd: { [weak session] result in
            session?.explainRefusal { then(try result.get()) }
        }
        reading?.waitBriefly(milliseconds: 80)
    }

    private var canEditAtCursor: Bool {
        session.rows.cursorItem != nil
            && session.cursorColumn.map(session.openTable.isEditable) == true
    }

    private func beginInGrid() {
        guard let record = session.rows.cursorItem, let column = session.cursorColumn else {
            return
        }
        begin(record, column: column) { [weak self] in
            self?.requested.send(.editInGrid($0))
        } didEnd: { [weak self] in
            self?.leave(record, column: column, by: $0)
        }
    }

    private func leave(_ record: RecordID, column: ColumnID, by exit: FieldDraft.Exit) {
        guard exit != .away else { return }
        requested.send(.focusRows)
        guard let index = session.layout.viewIndex(of: column) else { return }
        let indices = session.layout.viewIndices
        let step = exit == .next || exit == .down ? 1 : -1
        switch exit {
        case .up, .down:
            moveCursor(rows: step, from: record, toViewIndex: index)
        case .next, .previous:
            let hasMoved =
                indices.contains(index + step)
                ? moveCursor(rows: 0, from: record, toViewIndex: index + step)
                : moveCursor(
                    rows: step, from: record,
                    toViewIndex: step > 0 ? indices.lowerBound : indices.upperBound - 1)
            if hasMoved, canEditAtCursor { beginInGrid() }
            if !hasMoved, step > 0 { appendRow(after: record) }
        case .accept, .cancel, .away: break
        }
    }

    /// Returns whether there is such a row.
    @discardableResult
    private func moveCursor(rows distance: Int, from record: RecordID, toViewIndex index: Int)
        -> Bool
    {
        guard let next = session.rows.item(distance, after: record) else { return false }
        session.select(next, at: .nearest)
        session.rows.moveCursor(to: next, column: index)
        return true
    }

    /// Whoever fills in the last row and goes on wants another. Merely passing through adds none.
    private func appendRow(after record: RecordID) {
        let table = session.openTable
        guard table.abilities.allows(.addRows), session.shown.query.isPlain,
            session.table.columnIDs.contains(where: { table.isUnsaved(record, column: $0) })
        else { return }
        session.rowCommands.insertRow(below: true) { session in
            guard let added = session.rows.cursorItem else { return }
            session.rows.moveCursor(to: added, column: ColumnLayout.leadingCount)
            session.cells.beginInGrid()
        }
    }
}

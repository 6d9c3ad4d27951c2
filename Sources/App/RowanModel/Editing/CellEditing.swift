import RowKit
import RowanEdits
import RowanSupport
import RowanTables
import Translation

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
    /// Where a run of Tabs began and where it has got to. Enter goes back to its first column, in the next row.
    private var tabRun: (firstIndex: Int, record: RecordID, index: Int)?

    init(session: TableSession) { self.session = session }

    /// Keeps what has been typed.
    package func finish() { draft?.end(.accept) }

    /// What F2 does: it edits the cursor's cell, or in a list the record's title.
    package func editAtCursor() {
        guard session.cursorColumn == nil else { return beginInGrid() }
        session.tab?.panes.show(.record)
        session.navigator.currentColumn.map { requested.send(.editInPane($0)) }
    }

    /// What typing does: it edits the cursor's cell, and in a list a digit rates the selected records.
    package func type(_ character: Character?) {
        guard session.cursorColumn == nil else { return beginInGrid() }
        if let stars = character?.wholeNumberValue { session.cellCommands.rate(stars: stars) }
    }

    /// What Tab does: it goes to the next cell, or with -1 to the one before, and on into the next row.
    package func step(_ distance: Int) {
        guard let record = session.rows.cursorItem, let index = session.rows.cursorColumn else {
            return
        }
        step(distance, from: record, viewIndex: index)
    }

    /// A `path` leads to a value inside a nested cell. `show` gives the draft an editor, and `didEnd` hears how the user left that.
    package func begin(
        _ record: RecordID, column: ColumnID, path: [Int] = [],
        show: @escaping (FieldDraft) -> Void,
        didEnd: @escaping (FieldDraft.Exit) -> Void
    ) {
        finish()
        readWhole(record, column: column) { [weak self] field in
            guard let self, draft == nil, session.tab != nil,
                session.table.row(of: record) != nil
            else { return }
            session.editor.explainRefusal {
                try session.openTable.abilities.requireEditable(column: column)
                let edited = try path.isEmpty ? field : Field(Self.value(at: path, in: field).text)
                let opened = try FieldDraft(
                    edited, of: record, column: column, isWholeCell: path.isEmpty, in: session
                ) {
                    [weak self] text, exit in
                    guard let self else { return }
                    draft = nil
                    if let text {
                        let open = session.openTable
                        if path.isEmpty { open.typedCell = (record, column, Field(text)) }
                        defer {
                            open.edits.whenIdle { [weak open, weak session] in
                                open?.typedCell = nil
                                session?.results.contentDidChange()
                            }
                        }
                        if text.hasPrefix("="),
                            open.table.stored.capability((any FormulaKeeping).self) != nil
                        {
                            session.notices.post(
                                .cells,
                                tr(
                                    "That is kept as text, since Rowan writes no formula into a cell. For a formula, add a computed column."
                                ),
                                as: .warning)
                        }
                        session.editor.set(column: column, of: record) { table in
                            guard !path.isEmpty else { return Field(text) }
                            let cell = try table.read(record).fields[table.requirePlace(of: column)]
                            return Field(
                                try Self.value(at: path, in: cell).cell(replacingWith: text))
                        }
                    }
                    didEnd(exit)
                }
                draft = opened
                show(opened)
            }
        }
    }

    /// What Enter and a double click do. In the table they edit the cell. In a list, or where the cell cannot
    /// be edited, they lead to the record, and in the gallery to its picture. A total leads to its records.
    func activate() {
        if let pivot = session.tab?.pivot, let record = session.rows.cursorItem {
            return pivot.openRecords(of: record, column: session.cursorColumn)
        }
        if canEditAtCursor { return beginInGrid() }
        if session.mode == .gallery { return session.gallery.togglePreview() }
        if session.showsPane, session.mode != .table {
            requested.send(.focusPane)
        } else {
            session.tab?.panes.show(.record)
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
            session?.editor.explainRefusal { then(try result.get()) }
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
        switch exit {
        case .up, .down: moveCursor(rows: exit == .down ? 1 : -1, from: record, toViewIndex: index)
        case .enter:
            moveCursor(rows: 1, from: record, toViewIndex: firstIndexOfRun(at: record, index))
        case .next, .previous: step(exit == .next ? 1 : -1, from: record, viewIndex: index)
        case .accept, .cancel, .away: break
        }
    }

    private func step(_ distance: Int, from record: RecordID, viewIndex index: Int) {
        let indices = session.layout.viewIndices
        guard !indices.contains(index + distance) else {
            tabRun = (
                min(firstIndexOfRun(at: record, index), index + distance), record, index + distance
            )
            return session.navigator.select(record, viewIndex: index + distance, at: .nearest)
        }
        let hasMoved = moveCursor(
            rows: distance, from: record,
            toViewIndex: distance > 0 ? indices.lowerBound : indices.upperBound - 1)
        if !hasMoved, distance > 0 { appendRow(after: record) }
    }

    private func firstIndexOfRun(at record: RecordID, _ index: Int) -> Int {
        tabRun.flatMap { $0.record == record && $0.index == index ? $0.firstIndex : nil } ?? index
    }

    /// Returns whether there is such a row.
    @discardableResult
    private func moveCursor(rows distance: Int, from record: RecordID, toViewIndex index: Int)
        -> Bool
    {
        tabRun = nil
        guard let next = session.rows.item(distance, after: record) else { return false }
        session.navigator.select(next, viewIndex: index, at: .nearest)
        return true
    }

    /// Whoever fills in the last row and goes on wants another. Merely passing through adds none.
    private func appendRow(after record: RecordID) {
        let table = session.openTable
        guard table.abilities.allows(.addRows), session.shown.query.isPlain,
            table.edits.isBusy
                || session.table.columnIDs.contains(where: { table.isUnsaved(record, column: $0) })
        else { return }
        session.rowCommands.appendRow()
    }

    private nonisolated static func value(at path: [Int], in field: Field) throws -> NestedValue {
        guard let value = NestedValue(field.text)?[path] else {
            throw DataError.refused(tr("The cell no longer has this value"))
        }
        return value
    }
}

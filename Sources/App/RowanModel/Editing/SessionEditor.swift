import RowKit
import RowanEdits
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// How a session's commands reach the table's history. The cursor and the messages are this session's alone.
@MainActor
package struct SessionEditor {
    let session: TableSession

    /// Whether `save` has anything to do.
    package var canSave: Bool {
        (session.tab?.pivot?.source?.session ?? session).document.hasUnsavedChanges
    }

    /// Totals have nothing of their own to save, so their tab hands over to that of their records.
    package func save() {
        guard let tab = session.tab else { return }
        guard let source = tab.pivot?.source, canSave else {
            return session.document.saver.save(from: tab)
        }
        tab.window?.select(source)
        source.session?.editor.save()
    }

    package func saveAs() {
        if let tab = session.tab { session.document.saver.saveAs(from: tab) }
    }

    package var canUndo: Bool { session.openTable.history.undoTitle != nil || undoesEarlierPart }
    package var canRedo: Bool { session.openTable.history.redoTitle != nil }

    /// Whether the last step made this table out of another.
    private var undoesEarlierPart: Bool {
        session.document.isWorkingCopy && !session.openTable.edits.isBusy
            && session.openTable.history.notes.isEmpty
            && session.openTable.earlierParts.last?.isSaved == false
    }

    /// While a cell is being edited, it takes back the typing.
    package func undo() {
        if let draft = session.cells.draft { return draft.end(.cancel) }
        if undoesEarlierPart {
            return session.tab?.steps.removeLast() ?? ()
        }
        add { history, _, _ in
            EditQueue.Outcome(title: history.undoTitle, place: history.undo())
        } then: { session, title in
            // The step may have been out of view.
            session.remark = title.map { tr("Undone: %s", $0) }
        }
    }

    package func redo() {
        session.cells.finish()
        add { history, _, _ in
            EditQueue.Outcome(title: history.redoTitle, place: history.redo())
        } then: { session, title in
            session.remark = title
        }
    }

    /// Works a step out on another thread, and performs it. `make` is given the table as it is when the step's turn comes.
    func perform(
        at place: (@Sendable () -> EditPlace)? = nil,
        _ make: @escaping @Sendable (EditedTable) throws -> StepOrder,
        then: @escaping (TableSession, String?) -> Void = { _, _ in }
    ) {
        edit(
            at: place,
            { table, progress in
                let order = try make(table)
                return (
                    try order.propose(in: table, progress: progress).proposal.command, order.step
                )
            }, then: then)
    }

    /// Makes a command on another thread, and performs it. `then` gets its title, or nil if it changed nothing,
    /// and is not called if it is refused. One that sets several cells says so, and offers to undo that.
    func edit(
        at place: (@Sendable () -> EditPlace)? = nil,
        _ make:
            @escaping @Sendable (EditedTable, WorkProgress) throws -> (EditCommand, ScopedStep?),
        then: @escaping (TableSession, String?) -> Void = { _, _ in }
    ) {
        guard !session.openTable.isReadOnly else {
            return explainRefusal { try session.openTable.abilities.require(.setCells) }
        }
        let findPlace = place ?? session.navigator.place()
        let keepsEditedRows = session.state.query.isNarrowing
        add(
            { history, table, progress in
                let place = findPlace()
                let (command, step) = try make(table, progress)
                guard !command.isEmpty else { return EditQueue.Outcome() }
                let next = try history.perform(
                    command, madeBy: step, at: place, in: table, progress: progress)
                return EditQueue.Outcome(
                    title: command.title,
                    place: command.selection != nil || command.column != nil ? next : nil,
                    editedRecords: keepsEditedRows ? command.editedRecords : RangeSet(),
                    isSweeping: command.cellCount > 1)
            }, then: then)
    }

    func set(_ field: Field, column: ColumnID, of record: RecordID) {
        set(column: column, of: record) { _ in field }
    }

    /// `make` is given the table as it is when the edit's turn comes.
    func set(
        column: ColumnID, of record: RecordID,
        to make: @escaping @Sendable (EditedTable) throws -> Field
    ) {
        perform(
            at: { EditPlace(records: RangeSet(record), column: column, columns: [column]) },
            {
                StepOrder(
                    SetCells(to: try make($0)),
                    in: Scope(records: RangeSet(record), columns: [column]))
            })
    }

    /// Tells of an edit, and offers to undo it.
    func offerUndo(_ message: String) {
        session.toast.show(message, button: tr("Undo")) { [weak session] in session?.editor.undo() }
    }

    /// Runs `attempt`, and tells the user if it throws.
    func explainRefusal(_ attempt: () throws -> Void) {
        do { try attempt() } catch {
            session.notices.report(
                error, as: .editing, tr("Nothing was changed"),
                actions: session.document.isLocked ? [.unlock] : [])
        }
    }

    private func add(
        _ step: @escaping EditQueue.Work, then: @escaping (TableSession, String?) -> Void
    ) {
        session.openTable.edits.add(step) { [weak session] result in
            guard let session, session.tab != nil else { return }
            session.editor.explainRefusal {
                let outcome = try result.get()
                session.notices.withdraw(.editing)
                session.query.bringBack(outcome.editedRecords)
                outcome.place.map(session.navigator.go)
                if outcome.isSweeping { outcome.title.map(session.editor.offerUndo) }
                then(session, outcome.title)
            }
        }
    }
}

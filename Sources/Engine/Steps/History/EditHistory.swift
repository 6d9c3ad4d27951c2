import RowanEdits
import RowanSupport
import RowanTables

/// Where the user is: the selected cells and the cursor's column, by number.
package struct EditPlace: Equatable, Sendable {
    package var records: RangeSet<Int>
    package var column: ColumnID?
    /// The columns in which the records are selected. Nil if they are selected whole.
    package var columns: [ColumnID]?

    package init(
        records: RangeSet<Int> = RangeSet(), column: ColumnID? = nil, columns: [ColumnID]? = nil
    ) {
        self.records = records
        self.column = column
        self.columns = columns
    }
}

/// A document's edits, with every step to undo and redo, and how they stood at the last save.
package struct EditHistory: Sendable {
    private struct Entry {
        var note: StepNote
        /// Those of all the steps up to this one.
        var liveColumns: [LiveColumn] = []
        /// Its inverse while it is done, and its own edits while it is undone.
        var edits: [Edit]
        let before: EditPlace
        let after: EditPlace
    }

    package private(set) var current: Edits = Edits()
    package private(set) var saved: Edits = Edits()
    package private(set) var hasUnsavedChanges: Bool = false
    /// It is another after every change.
    package private(set) var revision: UInt64 = 0
    private var done: [Entry] = []
    private var undone: [Entry] = []

    package init() {}

    package var undoTitle: String? { done.last?.note.title }
    package var redoTitle: String? { undone.last?.note.title }

    /// What each step that is done was, from the first.
    package var notes: [StepNote] { done.map(\.note) }

    var liveColumns: [LiveColumn] { done.last?.liveColumns ?? [] }

    /// The edits as they stood after so many steps.
    package func edits(after count: Int) -> Edits {
        var edits = current
        for entry in done.dropFirst(count).reversed() { edits.apply(entry.edits) }
        return edits
    }

    /// Keeps a step even if it changes nothing, since it may on another table.
    package mutating func keep(_ note: StepNote, making edits: [Edit]) {
        done.append(
            Entry(
                note: note, liveColumns: liveColumns + [note.liveColumn].compactMap { $0 },
                edits: apply(edits), before: EditPlace(), after: EditPlace()))
        undone = []
    }

    /// Takes back all but so many steps, for good.
    package mutating func rewind(to count: Int) {
        while done.count > count { undo() }
        undone = []
    }

    // Each returns where the user should then be.

    /// Also brings the computed columns up to date. `table` is as it stands before.
    @discardableResult
    package mutating func perform(
        _ command: EditCommand, madeBy step: ScopedStep?, at place: EditPlace,
        in table: EditedTable, progress: WorkProgress
    ) throws -> EditPlace {
        var whole = command
        whole.edits += try edits(following: command, in: table, progress: progress)
        let after = perform(whole, madeBy: step, at: place)
        guard !command.isEmpty else { return after }
        done[done.count - 1].note.count = StepCount(of: command)
        LiveColumn(madeBy: step, as: command, in: table).map {
            done[done.count - 1].liveColumns.append($0)
        }
        return after
    }

    @discardableResult
    package mutating func perform(
        _ command: EditCommand, madeBy step: ScopedStep? = nil, at place: EditPlace = EditPlace()
    )
        -> EditPlace
    {
        guard !command.isEmpty else { return place }
        let after = EditPlace(
            records: command.selection ?? place.records, column: command.column ?? place.column,
            columns: command.columns ?? command.column.map { [$0] } ?? place.columns)
        done.append(
            Entry(
                note: StepNote(command, madeBy: step), liveColumns: liveColumns,
                edits: apply(command.edits), before: place,
                after: after))
        undone = []
        return after
    }

    @discardableResult
    package mutating func undo() -> EditPlace? {
        guard var entry = done.popLast() else { return nil }
        entry.edits = apply(entry.edits)
        undone.append(entry)
        return entry.before
    }

    @discardableResult
    package mutating func redo() -> EditPlace? {
        guard var entry = undone.popLast() else { return nil }
        entry.edits = apply(entry.edits)
        done.append(entry)
        return entry.after
    }

    /// Notes that `edits` are on disk. The user may have gone on editing meanwhile. `corrections` are the
    /// cells that the file holds otherwise than they were set.
    package mutating func didSave(_ edits: Edits, corrections: [ColumnID: [ValueRun]]) {
        saved = edits
        revision = .random(in: 1 ... .max)
        for (column, runs) in corrections {
            let editedSince = current.changedRecords(inColumn: column, since: edits)
            saved.apply([.set(column: column, runs)])
            current.apply([
                .set(column: column, runs.filter { !editedSince.contains($0.numbers.lowerBound) })
            ])
        }
        hasUnsavedChanges = current.differs(from: saved)
    }

    private mutating func apply(_ edits: [Edit]) -> [Edit] {
        revision = .random(in: 1 ... .max)
        defer { hasUnsavedChanges = current.differs(from: saved) }
        return current.apply(edits)
    }
}

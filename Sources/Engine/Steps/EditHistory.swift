import RowanEdits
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
        let title: String
        /// Nil for edits that were restored, merged or taken from elsewhere.
        let step: ScopedStep?
        /// Its inverse while it is done, and its own edits while it is undone.
        var edits: [Edit]
        let before: EditPlace
        let after: EditPlace
    }

    package private(set) var current: Edits = Edits()
    package private(set) var saved: Edits = Edits()
    package private(set) var hasUnsavedChanges: Bool = false
    private var done: [Entry] = []
    private var undone: [Entry] = []

    package init() {}

    package var undoTitle: String? { done.last?.title }
    package var redoTitle: String? { undone.last?.title }

    /// The steps that are done, from the first, each with the edits that it was made on. Those give its columns their names.
    package var steps: [(step: ScopedStep?, before: Edits)] {
        var edits = current
        return done.reversed().map { entry in
            edits.apply(entry.edits)
            return (entry.step, edits)
        }.reversed()
    }

    // Each returns where the user should then be.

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
                title: command.title, step: step, edits: apply(command.edits), before: place,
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
        defer { hasUnsavedChanges = current.differs(from: saved) }
        return current.apply(edits)
    }
}

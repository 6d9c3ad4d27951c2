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

/// What the user does in one step, and undoes in one.
package struct EditCommand: Sendable {
    package let title: String
    package let edits: [Edit]
    /// What to select afterwards. With none, the selection stays.
    package var selection: RangeSet<Int>?
    /// The column to put the cursor in.
    package var column: ColumnID?
    /// The columns to select afterwards, in place of those that were.
    package var columns: [ColumnID]?

    package init(
        title: String, edits: [Edit], selection: RangeSet<Int>? = nil, column: ColumnID? = nil
    ) {
        self.title = title
        self.edits = edits
        self.selection = selection
        self.column = column
    }

    package var isEmpty: Bool { edits.isEmpty }

    /// How many cells it sets.
    package var cellCount: Int { patches.reduce(0) { $0 + $1.cellCount } }

    /// The records in which it sets any.
    package var editedRecords: RangeSet<Int> { RangeSet(patches.flatMap(\.numbers.ranges)) }

    private var patches: [ValueRuns] {
        edits.compactMap { if case .patch(_, let patch) = $0 { patch } else { nil } }
    }
}

/// A document's edits, with every step to undo and redo, and how they stood at the last save.
package struct EditHistory: Sendable {
    private struct Step {
        let title: String
        var edits: [Edit]
        let before: EditPlace
        let after: EditPlace
    }

    package private(set) var current: Edits = Edits()
    package private(set) var saved: Edits = Edits()
    package private(set) var hasUnsavedChanges: Bool = false
    private var done: [Step] = []
    private var undone: [Step] = []

    package init() {}

    package var undoTitle: String? { done.last?.title }
    package var redoTitle: String? { undone.last?.title }

    // Each returns where the user should then be.

    @discardableResult
    package mutating func perform(_ command: EditCommand, at place: EditPlace = EditPlace())
        -> EditPlace
    {
        guard !command.isEmpty else { return place }
        let after = EditPlace(
            records: command.selection ?? place.records, column: command.column ?? place.column,
            columns: command.columns ?? command.column.map { [$0] } ?? place.columns)
        done.append(
            Step(title: command.title, edits: apply(command.edits), before: place, after: after))
        undone = []
        return after
    }

    @discardableResult
    package mutating func undo() -> EditPlace? {
        guard var step = done.popLast() else { return nil }
        step.edits = apply(step.edits)
        undone.append(step)
        return step.before
    }

    @discardableResult
    package mutating func redo() -> EditPlace? {
        guard var step = undone.popLast() else { return nil }
        step.edits = apply(step.edits)
        done.append(step)
        return step.after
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

import RowanTables

/// What the user does in one step, and undoes in one.
package struct EditCommand: Sendable {
    package let title: String
    package var edits: [Edit]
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

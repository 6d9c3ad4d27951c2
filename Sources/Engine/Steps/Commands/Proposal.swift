import RowanEdits
import RowanTables

/// A command over many cells, with what the user should see before it is made.
package struct Proposal: Sendable {
    /// One record's cells before the command and after it.
    package struct Example: Sendable {
        package let record: RecordID
        package let old: [ColumnID]
        package let new: [ColumnID]
    }

    package static let exampleLimit: Int = 200

    package let command: EditCommand
    /// How much it would do.
    package let summary: String
    /// How much it has done, once it is made.
    package var outcome: String
    /// What it leaves out, or does besides.
    package var findings: [Finding] = []
    /// The first few of its changes.
    package var examples: [Example] = []
}

/// Some columns of some records, which are in the order that the user sees.
package struct CellArea: Sendable {
    package let rows: RowSubset
    package let columns: [ColumnID]

    package init(_ columns: [ColumnID], of rows: RowSubset) {
        self.rows = rows.withoutNonRecords
        self.columns = columns
    }
}

extension EditedTable {
    /// The table as a proposal would leave it.
    package func after(_ proposal: Proposal) -> EditedTable {
        var next = edits
        next.apply(proposal.command.edits)
        return withEdits(next)
    }
}

extension Table {
    package var allRecords: RowSubset { RowSubset(self, rows: recordRows) }
}

import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables

/// A command that changes a table, as a value. The window, the command line and the history all hold the same one.
///
/// Its columns are written by name, and reading it binds them to a table: see `StepCoder`.
package protocol Step: Codable, Sendable {
    /// What it is stored under, which must never change.
    static var name: String { get }

    /// Whether what it makes of a row depends on no other, so that a few rows alone can show what it does.
    var isRowByRow: Bool { get }

    /// Works out what it would do. That changes nothing.
    func propose(in context: StepContext) throws -> Proposal
}

extension Step {
    package var isRowByRow: Bool { false }
}

/// Where a step acts.
package struct Scope: Codable, Sendable {
    /// Some columns of some records.
    package struct Area: Codable, Sendable {
        /// Nil for all that the query shows.
        let records: RecordSet?
        let columns: [ColumnID]

        package init(_ records: RangeSet<Int>?, columns: [ColumnID] = []) {
            self.records = records.map(RecordSet.init)
            self.columns = columns
        }
    }

    /// The rows and their order.
    let query: Query
    /// The cells that were selected among those, if any were. No cell is in two areas.
    let selection: [Area]?

    package init(_ query: Query = Query(), selection: [Area]? = nil) {
        self.query = query
        self.selection = selection
    }

    package init(records: RangeSet<Int>, columns: [ColumnID] = []) {
        self.init(selection: [Area(records, columns: columns)])
    }
}

package struct ScopedStep: Sendable {
    package let step: any Step
    package let scope: Scope

    package init(_ step: any Step, in scope: Scope = Scope()) {
        self.step = step
        self.scope = scope
    }

    /// Works out what it would do to a table, and returns that with the snapshot that it is for, which may have more rows.
    ///
    /// `shown` spares running the scope's query. It has all the rows that the scope stands for.
    package func propose(
        in table: EditedTable, shown: (any QueryResult)? = nil,
        progress: WorkProgress = WorkProgress()
    ) throws
        -> (proposal: Proposal, base: EditedTable)
    {
        let context = StepContext(table, scope: scope, shown: shown, progress: progress)
        return (try step.propose(in: context), context.table)
    }
}

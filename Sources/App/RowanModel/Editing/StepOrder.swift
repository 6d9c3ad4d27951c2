import RowanEdits
import RowanPlans
import RowanSteps
import RowanSupport
import RowanTables

/// A step that the user has asked for, and where that leaves the user.
struct StepOrder: Sendable {
    let step: ScopedStep
    /// The rows on show, if they are all that the step's scope stands for.
    let shown: (any QueryResult)?
    /// What to select afterwards, and the column for the cursor, in place of the step's own choice.
    var selection: RangeSet<Int>?
    var column: ColumnID?

    init(_ step: any Step, in scope: Scope = Scope(), shown: (any QueryResult)? = nil) {
        self.step = ScopedStep(step, in: scope)
        self.shown = shown
    }

    func propose(in table: EditedTable, progress: WorkProgress) throws -> (
        proposal: Proposal, base: EditedTable
    ) {
        var (proposal, base) = try step.propose(in: table, shown: shown, progress: progress)
        proposal.command.selection = selection ?? proposal.command.selection
        proposal.command.column = column ?? proposal.command.column
        return (proposal, base)
    }
}

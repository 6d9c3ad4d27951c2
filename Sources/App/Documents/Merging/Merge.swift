import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// The changes from a base to their table, as edits of ours. What both have changed differently is a conflict, and
/// stays as ours has it unless it is settled for theirs.
package struct Merge: Sendable {
    package struct Conflict: Sendable {
        /// Which record or column it is about.
        package let place: String
        /// What each of the three tables has there.
        package let base: String
        package let ours: String
        package let theirs: String
        /// What taking theirs does. Nil if it cannot be taken.
        let actions: [Transfer.Action]?

        package var canTakeTheirs: Bool { actions != nil }
    }

    /// The two versions of a record that has conflicts, which git's markers go around.
    struct Versions: Sendable {
        var ourRow: Int?
        var theirRow: Int?
        /// Our own changes to the record that are in no conflict.
        var ourCells: Transfer.OwnCells?
    }

    package internal(set) var conflicts: [Conflict] = []
    /// What the user has to be told.
    package internal(set) var findings: [Finding] = []
    /// The names of the key's columns.
    package let key: [String]

    var transfer: Transfer
    var actions: [Transfer.Action] = []
    var versions: [Versions] = []
    /// What else has to be there for the versions to be shown.
    var actionsForVersions: [Transfer.Action] = []
    /// The conflicts that no record stands for.
    var unmarkedConflicts: [Conflict] = []

    /// `theirs` are the indices of the conflicts that are settled for theirs.
    package func command(taking theirs: some Sequence<Int>, progress: WorkProgress) throws
        -> EditCommand
    {
        EditCommand(
            title: tr("Merged"), edits: try outcome(taking: theirs, progress: progress).edits)
    }

    func outcome(taking theirs: some Sequence<Int>, progress: WorkProgress) throws
        -> Transfer.Outcome
    {
        try transfer.outcome(
            of: theirs.flatMap { conflicts[$0].actions ?? [] } + actions, progress: progress)
    }

    /// The edits with both versions of each conflicting record, and the lines that go before each row of the result.
    func marked(progress: WorkProgress) throws -> (
        outcome: Transfer.Outcome, lines: [Int: [String]]
    ) {
        let copies = versions.compactMap { version in
            version.theirRow.map {
                Transfer.Action.addRow($0, below: version.ourRow, others: version.ourCells)
            }
        }
        let outcome = try transfer.outcome(
            of: actionsForVersions + actions + copies, progress: progress)
        var edits = transfer.target.edits
        edits.apply(outcome.edits)
        let spans = versions.compactMap { version -> (start: Int, middle: Int, end: Int)? in
            let ours = version.ourRow.flatMap {
                edits.rows.position(of: transfer.target.record(at: $0).number)
            }
            let theirs = version.theirRow.flatMap { outcome.added[$0] }.flatMap {
                edits.rows.position(of: $0.number)
            }
            return (ours ?? theirs).map { ($0, $0 + (ours == nil ? 0 : 1), (theirs ?? $0) + 1) }
        }
        var lines: [Int: [String]] = [:]
        for conflict in unmarkedConflicts {
            lines[0, default: []] += [
                "<<<<<<< ours: \(conflict.place): \(conflict.ours)".excerpt(limit: 300), "=======",
                ">>>>>>> theirs: \(conflict.theirs)".excerpt(limit: 300),
            ]
        }
        for (start, middle, end) in spans.sorted(by: { $0.start < $1.start }) {
            lines[start, default: []].append("<<<<<<< ours")
            lines[middle, default: []].append("=======")
            lines[end, default: []].append(">>>>>>> theirs")
        }
        return (outcome, lines)
    }

    /// For a change of theirs that is outside the table, and so cannot be an edit of it.
    package mutating func addConflict(outsideTable ours: String, theirs: String, base: String) {
        addUnmarked(
            Conflict(
                place: tr("Outside the table"), base: base, ours: ours, theirs: theirs, actions: nil
            ))
    }

    mutating func addUnmarked(_ conflict: Conflict) {
        conflicts.append(conflict)
        unmarkedConflicts.append(conflict)
    }
}

import RowanEdits
import RowanTables
import Translation

/// A step's edits, with what the user should see before they are made.
package struct Proposal: Sendable {
    /// One record's cells before the command and after it.
    package struct Example: Sendable {
        package let record: RecordID
        package let old: [ColumnID]
        package let new: [ColumnID]
    }

    package static let exampleLimit: Int = 200

    package var command: EditCommand
    /// How much it would do.
    package var summary: String
    /// How much it has done, once it is made.
    package var outcome: String
    /// What it leaves out, or does besides.
    package var findings: [Finding] = []
    /// The first few of its changes.
    package var examples: [Example] = []

    /// The new table that it gives, in place of any edits.
    package var reshaped: (any Table)?
    /// The values that are nearly the same as others, whether or not it takes them for those.
    package var similarMatches: [SimilarMatch] = []

    /// The step with what it has decided written out, for a recipe to keep in its place.
    var settledStep: (any Step)?
    /// How many rows it is about, if its edits do not tell.
    var count: Int?

    package var isEmpty: Bool { command.isEmpty && reshaped == nil }

    /// The same with the examples that a few rows alone have given, if they gave any, so that a preview stays on those rows.
    package func keepingExamples(of few: Proposal?) -> Proposal {
        guard let few, !few.examples.isEmpty, let model = examples.first else { return self }
        var proposal = self
        // All the rows may need more new columns than the few did.
        proposal.examples = few.examples.map {
            $0.old == $0.new ? $0 : Example(record: $0.record, old: model.old, new: model.new)
        }
        return proposal
    }

    /// By default its command's title says what it does.
    package init(
        _ command: EditCommand, summary: String? = nil, outcome: String? = nil,
        findings: [Finding] = [], examples: [Example] = []
    ) {
        self.command = command
        self.summary = summary ?? command.title
        self.outcome = outcome ?? command.title
        self.findings = findings
        self.examples = examples
    }

    package init(
        _ title: String, _ edits: [Edit], selection: RangeSet<Int>? = nil, column: ColumnID? = nil
    ) {
        self.init(EditCommand(title: title, edits: edits, selection: selection, column: column))
    }
}

extension Proposal {
    init(reshaping old: any Table, into new: any Table, title: String) {
        let size = tr(
            "%s and %s", new.rowCount.counting(.rows), new.columns.count.counting(.columns))
        self.init(
            EditCommand(title: title, edits: []),
            summary: tr("%s become a new table of %s", old.rowCount.counting(.rows), size),
            outcome: tr("%s, giving %s", title, size))
        reshaped = new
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

import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A command that changes a table, as a value. The window, the command line and the history all hold the same one.
///
/// Its columns are written by name, and reading it binds them to a table: see `StepCoder`.
package protocol Step: Codable, Sendable {
    /// What it is stored under, which must never change.
    static var name: String { get }

    /// Whether what it makes of a row depends on no other, so that a few rows alone can show what it does.
    var isRowByRow: Bool { get }

    /// Whether a scope can limit it to some rows.
    var takesScope: Bool { get }
    /// Whether it goes by the places of rows. A recipe then keeps what it has done, as corrections by hand.
    var isByPlace: Bool { get }

    /// What it does, in plain words. Nil if the title of its command says enough.
    func wording(in table: any Table) -> String?
    /// The columns that it needs and holds by their names, and not by their identities.
    func namedColumns(in table: any Table) -> [ColumnID]
    /// The same step, with each value that it holds for a column as `respell` gives it.
    func respelled(by respell: (_ text: String, _ column: String) -> String) -> Self
    /// Works out what it would do. That changes nothing.
    func propose(in context: StepContext) throws -> Proposal
}

extension Step {
    package var isRowByRow: Bool { false }
    package var takesScope: Bool { true }
    package var isByPlace: Bool { false }
    package func wording(in table: any Table) -> String? { nil }
    package func namedColumns(in table: any Table) -> [ColumnID] { [] }
    package func respelled(by respell: (String, String) -> String) -> Self { self }
}

/// Where a step acts.
package struct Scope: Codable, Sendable {
    /// Some columns of some records.
    package struct Area: Codable, Sendable {
        /// Nil for all that the query shows.
        var records: RecordSet?
        let columns: [ColumnID]

        package init(_ records: RangeSet<Int>?, columns: [ColumnID] = []) {
            self.records = records.map(RecordSet.init)
            self.columns = columns
        }
    }

    /// The rows and their order.
    package var query: Query
    /// The cells that were selected among those, if any were. No cell is in two areas.
    var selection: [Area]?
    /// The query that was shown, if all its rows were selected. A recipe then goes by that, and not by these very rows.
    package var selectedQuery: Query?

    private enum CodingKeys: String, CodingKey {
        case query = "rows"
        case selection
    }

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
        var proposal = try step.propose(in: context)
        proposal.findings += context.findings
        return (proposal, context.table)
    }

    /// What it does and to which rows, in plain words.
    package func wording(in table: any Table) -> String? {
        let query = scope.selectedQuery ?? scope.query
        let conditions =
            query.conditions.map { $0.wording(naming: table.label) }
        return step.wording(in: table).map {
            conditions.isEmpty
                ? $0 : tr("%s where %s", $0, conditions.joined(separator: " " + tr("and") + " "))
        }
    }
}

extension Table {
    /// What a step's wording calls some columns.
    func labels(of columns: [ColumnID], atMost limit: Int = 4) -> String {
        guard columns.count < max(self.columns.count, limit) else { return tr("all columns") }
        let shown = columns.prefix(limit).map(label).joined(separator: ", ")
        return columns.count > limit
            ? tr("%s and %s more", shown, (columns.count - limit).grouped) : shown
    }
}

import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Says how the cells of one column are to stand out. It goes by the cells as they are when they are drawn.
@MainActor
package struct CellMarker {
    package struct Marks: Equatable {
        /// Why the cell is bad, if it is.
        package var problem: String?
        /// Whether it breaks no rule, and only does not fit its column's type.
        package var isMisfit: Bool = false
        /// From 0 for the column's least number to 1 for its greatest.
        package var shade: Double?
        /// The index of its row's colour.
        package var colour: Int?
    }

    private weak var session: TableSession?
    private let id: ColumnID
    private let reader: CellReader
    private let isShaded: Bool
    /// Nil if no cell is marked for not fitting the column's type.
    private let misfitProblem: String?

    package init(_ id: ColumnID, in session: TableSession) {
        self.session = session
        self.id = id
        reader = CellReader(session.table.column(id) ?? Column(name: ""))
        isShaded = session.state.shaded.contains(id)
        // A comparison's cells hold two values, and a server's are what it says that they are.
        misfitProblem =
            session.tab?.comparison != nil || session.table.hasOwnRules
            ? nil : reader.noun.map { tr("This is not %s", $0) }
    }

    package func marks(of record: RecordID) -> Marks {
        guard let session, let field = session.openTable.field(of: record, column: id) else {
            return Marks()
        }
        var marks = Marks(
            problem: session.rules.problem(with: field, of: record, column: id),
            colour: session.colours.index(of: record))
        if marks.problem == nil, let misfitProblem,
            field.text.withBytes({ reader.status(of: $0, kind: field.kind) }) == .misfit
        {
            marks.problem = misfitProblem
            marks.isMisfit = true
        }
        if isShaded, let range = session.reports.range(of: id), range.upperBound > range.lowerBound,
            let value = field.text.withBytes(reader.number)?.value.approximately,
            case let shade = (value - range.lowerBound) / (range.upperBound - range.lowerBound),
            shade.isFinite
        {
            marks.shade = min(max(shade, 0), 1)
        }
        return marks
    }
}

/// Finds which of the view's colours a record has.
@MainActor
final class RowColours {
    private unowned let session: TableSession
    private var tests: (colours: [Expression], columns: [Column], tests: [RecordTest?]) = (
        [], [], []
    )

    init(session: TableSession) { self.session = session }

    func index(of record: RecordID) -> Int? {
        let colours = session.state.colours
        guard !colours.isEmpty else { return nil }
        if tests.colours != colours || tests.columns != session.table.columns {
            tests = (
                colours, session.table.columns,
                colours.map { try? RecordTest($0, in: session.table) }
            )
        }
        return tests.tests.firstIndex { test in
            guard let test,
                case let fields = test.columns.compactMap({
                    session.openTable.field(of: record, column: $0)
                }), fields.count == test.columns.count
            else { return false }
            return (try? test.passes(fields)) == true
        }
    }
}

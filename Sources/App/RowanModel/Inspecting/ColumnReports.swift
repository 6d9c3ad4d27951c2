import RowanExecution
import RowanPlans
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// What each column holds in the rows on show. It works through the columns one at a time, and again through those that an edit or a filter changes.
@MainActor
package final class ColumnReports {
    private struct Inputs: Equatable {
        let rows: ShownRows
        let column: Column?
    }

    /// The further columns of a wide table are worked out only when they come into view.
    private static let mostUnasked = 200

    package let changed: Event<Void> = Event()
    private unowned let session: TableSession
    private var known: [ColumnID: (inputs: Inputs, outcome: Result<ColumnReport, any Error>)] = [:]
    private var stale: Set<ColumnID> = []
    private var asked: [ColumnID] = []
    private var work: (column: ColumnID, inputs: Inputs, job: Job)?
    private var isStopped = false

    init(session: TableSession) { self.session = session }

    var isWaiting: Bool { work != nil }

    package var status: String {
        let left = wanted.count(where: needsWork)
        let scope = session.state.query.isNarrowing ? tr("All rows that are shown") : tr("All rows")
        return left > 0
            ? trn("Reading %s more column…", "Reading %s more columns…", count: left, left.grouped)
            : scope
    }

    /// Nil until it has been worked out for the rows as they are now.
    package func outcome(for column: ColumnID) -> Result<ColumnReport, any Error>? {
        guard needsWork(column) else { return known[column]?.outcome }
        if !asked.contains(column) {
            asked = asked.suffix(100) + [column]
            // This may be in the middle of drawing.
            if !isWaiting { Task { [weak self] in self?.startNext() } }
        }
        return nil
    }

    /// The last one that is known, so that an edit does not make the shades flicker.
    func range(of column: ColumnID) -> ClosedRange<Double>? {
        try? known[column]?.outcome.get().range
    }

    /// Shows an oddity's rows, or returns the step that mends it for the user to look at.
    package func attend(to oddity: ColumnReport.Oddity, in column: ColumnID) -> ProposalModel? {
        session.navigator.go(toColumn: column)
        switch oddity.kind {
        case .spaces: return session.cleaning.propose(.trim, in: column)
        case .mixedCase, .similar: return session.cleaning.propose(.merge, in: column)
        case .repeats: session.cleaning.showDuplicates(by: [column])
        case .misfits: session.cleaning.showMisfits(in: column)
        case .outliers: oddity.test.map { filter(column, by: $0) }
        }
        return nil
    }

    package func filter(_ column: ColumnID, by test: Filter.Test) {
        session.changeQuery { $0.add(Filter(column, test)) }
        session.navigator.go(toColumn: column)
    }

    func update() {
        guard session.state.sidePane == .columns || !session.state.shaded.isEmpty else {
            known = [:]
            work = nil
            return
        }
        stale = Set(known.filter { $0.value.inputs != inputs(of: $0.key) }.keys)
        if let work, work.inputs != inputs(of: work.column) { self.work = nil }
        startNext()
        changed.send()
    }

    func stop() {
        isStopped = true
        work = nil
    }

    private var wanted: [ColumnID] {
        let listed =
            session.state.sidePane == .columns
            ? session.table.columnIDs.prefix(Self.mostUnasked) : []
        var seen = Set<ColumnID>()
        return (session.state.shaded.sorted() + (listed.isEmpty ? [] : asked) + listed).filter {
            seen.insert($0).inserted && session.table.place(of: $0) != nil
        }
    }

    private func needsWork(_ column: ColumnID) -> Bool {
        known[column] == nil || stale.contains(column)
    }

    private func inputs(of column: ColumnID) -> Inputs {
        Inputs(
            rows: ShownRows(in: session, reading: [column]), column: session.table.column(column))
    }

    private func startNext() {
        guard !isStopped, work == nil, let column = wanted.first(where: needsWork) else { return }
        let inputs = inputs(of: column)
        let job = Job { [rows = inputs.rows] in
            try ColumnReport(of: column, in: rows.table, shownBy: rows.query, progress: $0)
        } onEnd: { [weak self] outcome in
            guard let self else { return }
            work = nil
            known[column] = (inputs, outcome)
            stale.remove(column)
            if session.state.shaded.contains(column) { session.results.contentDidChange() }
            startNext()
            changed.send()
        }
        work = (column, inputs, job)
    }
}

extension ColumnReport.Oddity.Kind {
    /// A word for a narrow column.
    package var title: String {
        switch self {
        case .misfits: tr("misfits")
        case .spaces: tr("spaces")
        case .mixedCase: tr("case")
        case .similar: tr("similar")
        case .outliers: tr("outliers")
        case .repeats: tr("repeats")
        }
    }
}

extension ColumnSummary {
    /// Some of its rows as a percentage. It is never 0% or 100% unless that is exact.
    package func share(of rowCount: Int) -> String {
        let percent = 100 * Double(rowCount) / Double(max(count, 1))
        return percent < 1 && rowCount > 0
            ? "<1%" : percent > 99 && rowCount < count ? ">99%" : "\(Int(percent.rounded()))%"
    }
}

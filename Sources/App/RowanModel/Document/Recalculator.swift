import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// Keeps the results of a workbook's formulas true in all its open tables. They are first shown as awaited, and fill in behind the user.
@MainActor
final class Recalculator {
    private unowned let document: OpenDocument
    /// What the latest work is for.
    private var inputs: [(source: ObjectIdentifier, edits: Edits)] = []
    private var job: Job?

    init(document: OpenDocument) { self.document = document }

    var isWaiting: Bool { job.isRunning }

    /// Call it when a table has been edited, opened or read again.
    func update() {
        let tables = document.tables
        guard !document.isWorkingCopy,
            let workbook = tables.first?.source.stored.capability((any Recalculating).self),
            !inputs.elementsEqual(
                tables,
                by: {
                    $0.source == ObjectIdentifier($1.source)
                        && !$0.edits.differs(from: $1.history.current)
                })
        else { return }
        inputs = tables.map { (ObjectIdentifier($0.source), $0.history.current) }
        job = nil
        document.notices.withdraw(.results)
        guard tables.contains(where: { $0.history.current.differs(from: Edits()) }) else {
            return show(tables.map { _ in [:] }, in: tables)
        }
        for table in tables { table.show(table.awaitedResults) }
        let snapshots = tables.map(\.table)
        let first = Job(.interactive) { _ in
            try workbook.awaitedResults(in: snapshots)
        } onEnd: { [weak self] outcome in
            guard let self, let awaited = try? outcome.get() else { return }
            show(awaited, in: tables)
            if document.recalculates, awaited.contains(where: { !$0.isEmpty }) {
                calculate(snapshots, of: tables, by: workbook)
            }
        }
        job = first
        first.waitBriefly(milliseconds: 20)
    }

    func stop() {
        job = nil
        inputs = []
    }

    private func calculate(
        _ snapshots: [EditedTable], of tables: [OpenTable], by workbook: any Recalculating
    ) {
        job = document.tasks.start(tr("Calculating"), stopsOnEscape: false) {
            try workbook.calculatedResults(in: snapshots, progress: $0)
        } onEnd: { [weak self] outcome in
            // Cells that get no result are no longer being waited for, and look different.
            defer { for table in tables { table.calculationEnded.send() } }
            do {
                let (results, findings) = try outcome.get()
                self?.show(results, in: tables)
                // A workbook that came without its results has said so already.
                if !findings.isEmpty,
                    !tables.contains(where: {
                        $0.status.warnings.contains { $0.kind == .unavailable }
                    })
                {
                    // It comes after every edit, so it is folded like a note.
                    self?.document.notices.post(.results, findings.sentences, as: .note)
                }
            } catch {
                self?.document.notices.report(
                    error, as: .results, tr("The formulas were not calculated"))
            }
        }
    }

    private func show(_ results: [FormulaResults], in tables: [OpenTable]) {
        for (table, own) in zip(tables, results) { table.show(own) }
    }
}

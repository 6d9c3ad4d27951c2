import RowanExecution
import RowanPlans
import RowanSupport
import Translation

/// The total that each section's header shows beside its count.
@MainActor
package final class SectionTotals {

    private unowned let session: TableSession
    private var asked: (pivot: Pivot, rows: ShownRows, count: Int)?
    private var totals: PivotTable?
    /// For a server's sections, which are not in the engine's order.
    private var rowsByTitle: [String: Int]?
    private var job: Job?

    init(session: TableSession) { self.session = session }

    var isWaiting: Bool { job.isRunning }

    /// Such as "Sum 1,234.50  ·  12".
    package func detail(ofSection section: Int, count: Int) -> String {
        let count =
            count + ((session.shown as? FetchedResult)?.unfetchedCount(inSection: section) ?? 0)
        guard let totals, let title = session.shown.title(ofSection: section),
            let row = rowsByTitle?[title]
                ?? totals.row(ofGroup: section, isDescending: session.shown.query.groupsDescend),
            totals.text(ofKey: 0, inRow: row) == title,
            case let figure = totals.figures.text(line: row, column: 0), !figure.isEmpty
        else { return count.grouped }
        let text = totals.columns[1].type.isNumber ? NumberStyle.current.spell(figure) : figure
        return
            "\(totals.pivot.totals[0].function.title) \(text.shortened(to: 40))  ·  \(count.counting(.rows))"
    }

    func stop() { job = nil }

    func update() {
        guard session.mode == .sections, let column = session.column(for: .total),
            let group = session.shown.query.group, !session.isQuerying
        else {
            if asked != nil { start(nil) }
            return
        }
        let wanted = (
            pivot: Pivot(keys: [group], totals: [Total(session.state.sectionFunction, of: column)]),
            rows: ShownRows(in: session),
            count: session.shown is FetchedResult ? 0 : session.shown.count
        )
        if wanted.pivot != asked?.pivot || wanted.count != asked?.count
            || !wanted.rows.isSame(as: asked?.rows, in: wanted.pivot.columns)
        {
            start(wanted)
        }
    }

    private func start(_ wanted: (pivot: Pivot, rows: ShownRows, count: Int)?) {
        asked = wanted
        totals = nil
        job = nil
        session.notices.withdraw(.sections)
        defer { session.results.contentDidChange() }
        guard let pivot = wanted?.pivot else { return }
        // The rows are those on show, which keep a record that an edit has taken out of the filters.
        job = session.tab?.tasks.start(tr("Totalling")) {
            [shown = session.shown, table = session.table] progress in
            guard shown is FetchedResult else {
                return (
                    try PivotTable(pivot, of: shown.rows(at: nil, from: table), progress: progress),
                    [String: Int]?.none
                )
            }
            let totals = try PivotTable(pivot, of: table, shownBy: shown.query, progress: progress)
            return (
                totals,
                Dictionary((0..<totals.rowCount).map { (totals.text(ofKey: 0, inRow: $0), $0) }) {
                    first, _ in first
                }
            )
        } onEnd: { [weak self] result in
            guard let self else { return }
            do {
                (totals, rowsByTitle) = try result.get()
                if let findings = totals?.findings, !findings.isEmpty {
                    session.notices.post(
                        .sections, findings.sentences, as: .note)
                }
            } catch {
                session.notices.report(error, as: .sections, tr("The sections have no totals"))
            }
            session.results.contentDidChange()
        }
        job?.waitBriefly(milliseconds: 20)
    }
}

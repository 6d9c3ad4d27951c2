import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// The total that each section's header shows beside its count.
@MainActor
package final class SectionTotals {

    private unowned let session: TableSession
    /// A server's sections are not in the engine's order, so their rows are found by their titles.
    private let live: LiveResult<(totals: PivotTable, rowsByTitle: [String: Int]?)>

    init(session: TableSession) {
        self.session = session
        live = LiveResult(tr("Totalling"), in: session.tasks)
    }

    var isWaiting: Bool { live.isWaiting }

    /// Such as "Sum 1,234.50  ·  12".
    package func detail(ofSection section: Int, count: Int) -> String {
        let count =
            count + session.shown.unfetchedCount(inSection: section)
        guard let (totals, rowsByTitle) = live.value,
            let title = session.shown.title(ofSection: section),
            let row = rowsByTitle?[title]
                ?? totals.row(ofGroup: section, isDescending: session.shown.query.groupsDescend),
            totals.text(ofKey: 0, inRow: row) == title,
            case let figure = totals.figures.text(line: row, column: 0), !figure.isEmpty
        else { return count.grouped }
        let text = totals.columns[1].type.isNumber ? NumberStyle.current.spell(figure) : figure
        return
            "\(totals.pivot.totals[0].function.title) \(text.shortened(to: 40))  ·  \(count.counting(.rows))"
    }

    func stop() { live.forget() }

    func update() {
        guard session.mode == .sections, let column = session.column(for: .total),
            let group = session.shown.query.group, !session.isQuerying
        else {
            if live.outcome != nil { session.results.contentDidChange() }
            live.forget()
            return session.notices.withdraw(.sections)
        }
        let pivot = Pivot(keys: [group], totals: [Total(session.state.sectionFunction, of: column)])
        let shown = session.shown
        let isPaged = shown.isFullyFetched != nil
        let hasChanged = live.follow(
            [pivot, ShownRows(in: session, reading: pivot.columns), isPaged ? 0 : shown.count],
            patience: 20
        ) { [table = session.table] progress in
            // The rows are those on show, which keep a record that an edit has taken out of the filters.
            let totals =
                try isPaged
                ? Planner(table, progress: progress).pivot(pivot, shownBy: shown.query)
                : Planner.pivot(pivot, of: shown.rows(at: nil, from: table), progress: progress)
            // A server's sections, and those of months, are in another order than their totals.
            guard isPaged || totals.groups.values[0].areMonths else { return (totals, nil) }
            return (
                totals,
                Dictionary((0..<totals.rowCount).map { (totals.text(ofKey: 0, inRow: $0), $0) }) {
                    first, _ in first
                }
            )
        } onEnd: { [weak self] in
            self?.show($0.map(\.totals.findings))
        }
        if hasChanged, isWaiting { show(.success([])) }
    }

    private func show(_ outcome: Result<[Finding], any Error>) {
        session.notices.withdraw(.sections)
        switch outcome {
        case .success(let findings):
            session.notices.post(.sections, findings: findings)
        case .failure(let error):
            session.notices.report(error, as: .sections, tr("The sections have no totals"))
        }
        session.results.contentDidChange()
    }
}

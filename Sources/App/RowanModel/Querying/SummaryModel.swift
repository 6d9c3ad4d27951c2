import QueryEngine
import TableCore
import Translation

/// What the rows on show hold in one column.
@MainActor
package final class SummaryModel {
    package let changed: Event<Void> = Event()
    /// Nil until it has been worked out.
    package private(set) var summary: ColumnSummary?
    package private(set) var status: String = ""

    private let session: TableSession
    private var column: ColumnID?
    private let tasks = TaskList()
    private var job: Job?

    package init(session: TableSession) {
        self.session = session
        tasks.changed.observe(by: self) { model in
            model.status =
                model.tasks.latest.map { StatusLine.counting($0.fraction) } ?? model.status
            model.changed.send()
        }
    }

    package var figures: [(name: String, text: String)] {
        guard let summary else { return [] }
        let all: KeyValuePairs<String, String?> = [
            tr("Count"): summary.count.grouped, tr("Empty"): summary.emptyCount.grouped,
            tr("Distinct"): summary.distinctCount.grouped,
            tr("Not of this type"): summary.misfitCount > 0 ? summary.misfitCount.grouped : nil,
            tr("Minimum"): summary.minimum, tr("Maximum"): summary.maximum, tr("Sum"): summary.sum,
            tr("Mean"): summary.mean,
        ]
        return all.compactMap { name, text in text.map { (name, $0.shortened(to: 300)) } }
    }

    package func show(_ column: ColumnID) {
        self.column = column
        summary = nil
        status = StatusLine.counting(0)
        let table = session.table
        job = tasks.start("") {
            [query = session.state.query, shown = session.isQuerying ? nil : session.shown] progress
            in
            let counting = progress.part(0, 0.9)
            let counts =
                try shown.map { try table.valueCounts(of: column, in: $0, progress: counting) }
                ?? table.valueCounts(of: column, shownBy: query, progress: counting)
            return try ColumnSummary(of: counts, column: column, in: table, progress: progress)
        } onEnd: { [weak self] result in
            do {
                self?.summary = try result.get()
                self?.status =
                    table.extent.isExact
                    ? tr("Click a bar to show only its rows")
                    : tr("Only the rows read so far are counted")
            } catch {
                self?.status = "\(error)"
            }
        }
        changed.send()
    }

    package func filter(byBar index: Int) {
        guard let column, let bar = summary?.bars.dropFirst(index).first else { return }
        session.changeQuery { $0.add(Filter(column, bar.test)) }
    }
}

import Documents
import RowanExecution
import RowanTables
import Translation

/// What one column holds: in its selected cells if there are several, and otherwise in all the rows on show.
@MainActor
package final class SummaryModel {
    package let changed: Event<Void> = Event()
    /// Nil until it has been worked out.
    package private(set) var summary: ColumnSummary?
    package private(set) var status: String = ""
    /// Which rows it is of.
    package private(set) var scope: String = ""

    private let session: TableSession
    private var column: ColumnID?
    private let tasks = TaskList()
    private var job: Job?
    private var counts: ValueCounts?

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
            tr("Mean"): summary.mean, tr("Median"): summary.median,
        ]
        return all.compactMap { name, text in text.map { (name, $0.shortened(to: 300)) } }
    }

    package func show(_ column: ColumnID) {
        self.column = column
        summary = nil
        status = StatusLine.counting(0)
        counts = nil
        let table = session.table
        let selected = selectedPositions(in: column)
        scope =
            selected.map {
                trn(
                    "%s selected row", "%s selected rows", count: $0.numberCount,
                    $0.numberCount.grouped)
            }
            ?? (session.state.query.isNarrowing ? tr("All rows that are shown") : tr("All rows"))
        let known = session.isQuerying && selected == nil ? nil : session.shown
        job = tasks.start("") { [query = session.state.query] progress in
            try Planner(table, progress: progress).summary(
                of: column, shownBy: query, known: known, at: selected)
        } onEnd: { [weak self] result in
            do {
                let (summary, counts) = try result.get()
                self?.counts = counts
                self?.summary = summary
                self?.status =
                    if selected == nil, table.executor?.lacksEdits(of: table) == true {
                        tr("The server has counted these, without your unsaved changes")
                    } else if counts == nil {
                        tr("There are too many values to fetch for a median or bars")
                    } else if table.extent.isExact || table.hasOwnRules {
                        tr("Click a bar to show only its rows")
                    } else {
                        tr("Only the rows read so far are counted")
                    }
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

    /// Opens a table of every value and its count.
    package func showAllValues() {
        guard let counts, let id = column, let counted = session.table.column(id) else { return }
        var described = Column(
            name: session.table.shortTitle(of: id),
            declaredType: counted.type == .image ? .text : counted.type)
        described.spelling = counted.spelling
        session.tab?.offshoots.showCopy(
            tr("Values of %s", described.name),
            explanation: tr("These are counts. Edit the table that they are of")
        ) { [described] in
            try TableSource(derived: counts.table(for: described), title: tr("Counts"))
        }
    }

    /// A column that has no selected cells goes by the rows of those that have.
    private func selectedPositions(in column: ColumnID) -> RangeSet<Int>? {
        let cells = SelectedCells(in: session)
        let positions =
            cells.keeping(column: column).bands.first?.rows ?? session.rows.selection.positions
        return cells.unfinished == nil && positions.numberCount > 1 ? positions : nil
    }
}

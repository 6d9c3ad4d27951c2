import RowanExecution
import RowanPlans
import RowanSupport
import Translation

/// The count, sum, mean, minimum and maximum of the cells that are selected in a session's table.
@MainActor
package final class SelectionTotals {
    package struct Figure: Equatable, Sendable {
        package let name: String
        package let text: String
        /// What a click copies.
        let value: String
    }

    package let changed: Event<Void> = Event()
    /// There are none for a single cell, nor until they are known.
    package private(set) var figures: [Figure] = [] {
        didSet { if figures != oldValue { changed.send() } }
    }

    private unowned let session: TableSession
    private let live: LiveResult<[Figure]>

    init(session: TableSession) {
        self.session = session
        live = LiveResult(tr("Adding up"), in: session.tasks)
    }

    package var isWaiting: Bool { live.isWaiting }

    package func copy(_ figure: Figure) {
        session.tab?.host?.copyToClipboard(Clipping(text: figure.value))
        session.remark = tr("Copied %s", figure.value)
    }

    /// Stops its work, and has the next update work them out again.
    func invalidate() { live.forget() }

    func update() {
        let cells = SelectedCells(in: session)
        // Rows that are still to come do not make it another selection.
        let bands =
            cells.unfinished == nil
            ? cells.bands : [CellBand(rows: RangeSet(), columns: cells.columns)]
        guard session.mode == .table, cells.count > 1 else { return clear() }
        // A click on a title must not start copying a server's table.
        guard cells.unfinished == nil || !session.openTable.source.isOnDemand else {
            return clear()
        }
        live.follow([bands, cells.unfinished], patience: cells.count < 5000 ? 8 : 0) {
            [table = session.table] progress in
            var cells = cells
            let whole = try cells.complete(in: table, progress: progress.part(0, 0.1))
            return Self.figures(
                of: try CellTotals(
                    of: cells.bands, in: cells.shown, of: whole, progress: progress.part(0.1, 1)))
        } onEnd: { [weak self] result in
            self?.figures = (try? result.get()) ?? []
            self?.session.notices.withdraw(.totals)
            if case .failure(let error) = result {
                self?.session.notices.report(error, as: .totals, tr("The cells were not added up"))
            }
        }

        if isWaiting { figures = [] }
    }

    private func clear() {
        live.forget()
        figures = []
        session.notices.withdraw(.totals)
    }

    private nonisolated static func figures(of totals: CellTotals) -> [Figure] {
        let style = NumberStyle.current
        let areDurations = totals.numbers.count == 0 && totals.durations.count > 0
        let numbers = areDurations ? totals.durations : totals.numbers
        func spell(_ amount: String?) -> String? {
            areDurations ? amount.map(totals.durationSpelling.duration) : amount
        }
        let measured = numbers.count > 0 ? numbers.count : totals.dateCount
        let others = measured > 0 && measured < totals.count ? String(totals.count - measured) : nil
        let plain: KeyValuePairs<String, String?> = [
            tr("Count"): String(totals.count),
            areDurations
                ? tr("Not durations") : numbers.count > 0 ? tr("Not numbers") : tr("Not dates"):
                others,
            tr("Sum"): spell(numbers.sum), tr("Mean"): spell(numbers.mean),
            tr("Min"): spell(numbers.minimum),
            tr("Max"): spell(numbers.maximum),
        ]
        let dates =
            numbers.count > 0
            ? []
            : zip([tr("Min"), tr("Max")], [totals.earliestDate, totals.latestDate]).compactMap {
                name, date in
                date.map { Figure(name: name, text: $0.shortened(to: 40), value: $0) }
            }
        return plain.compactMap { name, number in
            number.map {
                Figure(
                    name: name, text: style.spell($0).shortened(to: 60),
                    value: style.ungrouped.spell($0))
            }
        } + dates
    }
}

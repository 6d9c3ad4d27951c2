import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A column's values with their counts. Ticking some of them filters by them.
@MainActor
package final class ValueListModel {
    package struct Value {
        package let text: String
        package let rowCount: Int
        package let isTicked: Bool
        package var depth: Int = 0
        /// Nil unless it is a year or a month, which has others under it.
        package var isOpen: Bool?
    }

    private static let mostTicked = 5000

    package let changed: Event<Void> = Event()
    package private(set) var status: String = ""
    /// Whether the ticked values are the ones to hide.
    package private(set) var isInverted: Bool = false

    private let session: TableSession
    private var column: ColumnID?
    private var ticked: Set<[UInt8]> = []
    /// The condition that the ticked values are an alternative to, and the one that has taken its place since.
    private var alternative: (other: Expression, current: Expression)?
    private var counts: ValueCounts?
    private var folds: DateFolds?
    private var openFolds: Set<String> = []
    /// What is listed in place of the plain values, while dates are folded.
    private var folded: [DateFolds.Line]?
    private var wantedText = ""
    private var listed = RowList.range(0..<0)
    private let tasks = TaskList()
    private var job: Job?

    package init(session: TableSession) {
        self.session = session
        tasks.changed.observe(by: self) { list in
            list.status = list.tasks.latest.map { StatusLine.counting($0.fraction) } ?? list.status
            list.changed.send()
        }
    }

    package var count: Int { folded?.count ?? listed.count }

    package func value(at row: Int) -> Value? {
        if let counts, let line = folded?.dropFirst(row).first {
            return Value(
                text: line.period ?? counts.text(at: line.values.lowerBound),
                rowCount: line.rowCount, isTicked: isTicked(line.values), depth: line.depth,
                isOpen: line.period.map(openFolds.contains))
        }
        guard let counts, folded == nil, row < listed.count else { return nil }
        let index = listed[row]
        return Value(
            text: counts.text(at: index), rowCount: counts.rowCount(at: index),
            isTicked: ticked.contains(counts.bytes(at: index)))
    }

    /// The counts are of the rows that all the other filters let through.
    package func show(_ column: ColumnID, asAlternativeTo other: Expression? = nil) {
        alternative = other.map { ($0, $0) }
        self.column = column
        ticked = []
        isInverted = false
        counts = nil
        folded = nil

        listed = .range(0..<0)
        var others = session.state.query
        other.map { others.remove($0) }
        for filter in others.filters where filter.column == column && other == nil {
            guard case .isAmong(let values, let isInverted) = filter.test else { continue }
            ticked = values
            self.isInverted = isInverted
            others.filters.removeAll { $0 == filter }
        }
        run { [others, table = session.table] progress in
            let counts = try Planner(table, progress: progress).valueCounts(
                of: column, shownBy: others)
            return (
                counts,
                try table.column(column).flatMap {
                    try DateFolds(of: counts, in: $0, progress: progress)
                }
            )
        } then: { list, found in
            (list.counts, list.folds) = found
            list.openFolds = found.1?.initiallyOpen ?? []
            list.find(list.wantedText)
        }
        changed.send()
    }

    /// Lists only the values that hold a text.
    package func find(_ text: String) {
        wantedText = text
        guard let counts else { return }
        run {
            try counts.indices(containing: text, progress: $0)
        } then: { list, indices in
            let count = indices.count.counting(.values)
            list.listed = indices
            list.fold()
            list.status = list.session.openTable.status.isLoading ? tr("%s so far", count) : count
        }
    }

    package func toggle(at row: Int) {
        guard let counts, row < count else { return }
        let values = folded?[row].values ?? listed[row]..<listed[row] + 1
        // Each time of day is a value of its own, so a period may have too many to list.
        if values.count > Self.mostTicked, alternative == nil, let period = folded?[row].period,
            let column
        {
            return session.changeQuery {
                $0.add(Filter(column, .compares(isInverted ? .notEqual : .equal, period)))
            }
        }
        if isTicked(values) {
            ticked.subtract(values.map(counts.bytes))
        } else {
            ticked.formUnion(values.map(counts.bytes))
        }
        apply()
    }

    /// Opens or closes a year or a month.
    package func toggleFold(at row: Int) {
        guard let period = folded?.dropFirst(row).first?.period else { return }
        openFolds.formSymmetricDifference([period])
        fold()
        changed.send()
    }

    private func fold() {
        folded = counts.flatMap {
            wantedText.isEmpty ? folds?.lines(opening: openFolds, of: $0) : nil
        }
    }

    private func isTicked(_ values: Range<Int>) -> Bool {
        values.count <= ticked.count
            && values.allSatisfy { (counts?.bytes(at: $0)).map(ticked.contains) == true }
    }

    package func setInverted(_ isInverted: Bool) {
        self.isInverted = isInverted
        apply()
    }

    private func apply() {
        guard let column else { return }
        let filter = Filter(column, .isAmong(ticked, isInverted: isInverted))
        session.changeQuery { query in
            guard let (other, current) = alternative else { return query.add(filter) }
            query.remove(current)
            if ticked.isEmpty {
                query.clauses.append(other)
            } else {
                query.add(filter, asAlternativeTo: other)
            }
            alternative?.current = query.clauses.last ?? other
        }
        changed.send()
    }

    private func run<Found: Sendable>(
        _ work: @escaping @Sendable (WorkProgress) throws -> Found,
        then: @escaping (ValueListModel, Found) -> Void
    ) {
        job = tasks.start("", work: work) { [weak self] result in
            guard let self else { return }
            do { then(self, try result.get()) } catch { status = "\(error)" }
        }
    }
}

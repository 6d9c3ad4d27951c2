import RowanExecution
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
    }

    package let changed: Event<Void> = Event()
    package private(set) var status: String = ""
    /// Whether the ticked values are the ones to hide.
    package private(set) var isInverted: Bool = false

    private let session: TableSession
    private var column: ColumnID?
    private var ticked: Set<[UInt8]> = []
    private var counts: ValueCounts?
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

    package var count: Int { listed.count }

    package func value(at row: Int) -> Value? {
        guard let counts, row < listed.count else { return nil }
        let index = listed[row]
        return Value(
            text: counts.text(at: index), rowCount: counts.rowCount(at: index),
            isTicked: ticked.contains(counts.bytes(at: index)))
    }

    /// The counts are of the rows that all the other filters let through.
    package func show(_ column: ColumnID) {
        self.column = column
        ticked = []
        isInverted = false
        counts = nil
        listed = .range(0..<0)
        var others = session.state.query
        for filter in others.filters where filter.column == column {
            guard case .isAmong(let values, let isInverted) = filter.test else { continue }
            ticked = values
            self.isInverted = isInverted
            others.filters.removeAll { $0 == filter }
        }
        run { [others, table = session.table] in
            try Planner(table, progress: $0).valueCounts(of: column, shownBy: others)
        } then: { list, counts in
            list.counts = counts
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
            list.status = list.session.openTable.status.isLoading ? tr("%s so far", count) : count
        }
    }

    package func toggle(at row: Int) {
        guard row < listed.count, let value = counts?.bytes(at: listed[row]) else { return }
        ticked.formSymmetricDifference([value])
        apply()
    }

    package func setInverted(_ isInverted: Bool) {
        self.isInverted = isInverted
        apply()
    }

    private func apply() {
        if let column {
            session.changeQuery { $0.add(Filter(column, .isAmong(ticked, isInverted: isInverted))) }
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

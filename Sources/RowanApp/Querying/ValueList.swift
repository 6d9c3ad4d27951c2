import CGtkBridge
import Records
import RowKit
import RowKitGtk
import Translation

/// A column's values with their counts. Ticking some filters by them.
@MainActor
final class ValueList: Box {
    let table: TableView<Int>
    let status = Label(fitting: .shortened)
    private let file: OpenDocument
    private let queries: QueryKeeper
    private let source = LazyDataSource(count: 0)
    private let finder = Entry(placeholder: tr("Find a value"), isSearch: true)
    private let inversion = ToggleButton(checkBox: tr("Hide the ticked values"))
    private var column = 0
    private var ticked: Set<[UInt8]> = []
    private var counts: ValueCounts?
    private var listed = RowList.range(0..<0)
    private var job: Job?

    init(file: OpenDocument, queries: QueryKeeper) {
        (self.file, self.queries, table) = (file, queries, TableView(source: source, columns: []))
        super.init(.vertical, spacing: 6)
        table.columns = [
            TableColumn(rows: .making { [weak self] in self?.renderer(at: $0) ?? TextRenderer("") })
        ]
        (table.selectionMode, table.activatesOnSingleClick) = (.none, true)
        table.selectionDelegate = SelectionHandler(onActivate: { [weak self] row in
            self?.toggle(at: row)
        })
        table.setAccessibleName(tr("Values"))

        gtk_widget_set_size_request(table.native, -1, 230)
        status.addStyleClass("dim-label")
        finder.onChange { [weak self] in self?.list() }
        inversion.onClick = { [weak self] in self?.apply() }
        let footer = Box(.horizontal, spacing: 12)
        footer.add(status, expands: true)
        footer.add(inversion)
        for part in [finder, table, footer] { add(part) }
    }

    /// The counts are of the rows that all the other filters let through.
    func show(column number: Int) {
        (column, ticked, inversion.isOn, counts) = (number, [], false, nil)
        var others = queries.query
        for filter in others.filters where filter.column == number {
            guard case .isAmong(let values, let isInverted) = filter.test else { continue }
            (ticked, inversion.isOn) = (values, isInverted)
            others.filters.removeAll { $0 == filter }
        }
        source.setCount(0)
        work { [others, table = file.table] in
            try table.valueCounts(of: number, matching: others, progress: $0)
        } then: { list, counts in
            list.counts = counts
            list.list()
        }
    }

    override func didDestroy() {
        job = nil
    }

    private func list() {
        guard let counts else { return }
        work { [text = finder.text] in
            try counts.indices(containing: text, progress: $0)
        } then: { list, indices in
            list.source.setCount(0)
            list.listed = indices
            list.source.setCount(indices.count)
            let count = indices.count.counting(.values)
            list.status.text = list.file.status.isLoading ? tr("%s so far", count) : count
        }
    }

    private func work<Value: Sendable>(
        _ work: @escaping @Sendable (WorkProgress) throws -> Value,
        then: @escaping (ValueList, Value) -> Void
    ) {
        job = Job(work: work) { [weak self] in
            self?.status.text = StatusLine.counting($0)
        } onEnd: { [weak self] result in
            guard let self else { return }
            do { then(self, try result.get()) } catch { status.text = "\(error)" }
        }
    }

    private func renderer(at row: Int) -> (any RowRenderer)? {
        guard let counts, row < listed.count else { return nil }
        let index = listed[row]
        return TickRenderer(
            text: counts.text(at: index), count: counts.rowCount(at: index),
            isTicked: ticked.contains(counts.bytes(at: index)))
    }

    private func toggle(at row: Int) {
        guard let value = counts?.bytes(at: listed[row]) else { return }
        ticked.formSymmetricDifference([value])
        source.changes.contentDidChange()
        apply()
    }

    private func apply() {
        queries.change { $0.add(Filter(column, .isAmong(ticked, isInverted: inversion.isOn))) }
    }
}

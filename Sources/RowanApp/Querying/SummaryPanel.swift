import CGtkBridge
import Records
import RowKit
import RowKitGtk
import Translation

/// What the rows on show hold in one column. A click on a bar filters by it.
@MainActor
final class SummaryPanel: Box {
    var onDone: () -> Void = {}
    let bars: TableView<Int>
    var offer: (Caveat) -> MessageBar.Step? = { _ in nil }
    private(set) var summary: ColumnSummary?
    private let browser: RecordBrowser
    private let source = LazyDataSource(count: 0)
    private let figures = Box(.vertical, spacing: 3)
    private var lines: [Widget] = []
    private let status = Label(fitting: .shortened)
    private var column: Int
    private var job: Job?

    init(browser: RecordBrowser, column: Int) {
        (self.browser, self.column, bars) = (
            browser, column, TableView(source: source, columns: [])
        )
        super.init(.vertical, spacing: 8)
        gtk_widget_set_size_request(native, 340, -1)
        bars.columns = [
            TableColumn(
                rows: .making { [weak self] index -> any RowRenderer in
                    guard let all = self?.summary?.bars, index < all.count else {
                        return TextRenderer("")
                    }
                    return BarRenderer(bar: all[index], largest: all.map(\.count).max() ?? 0)
                })
        ]
        (bars.selectionMode, bars.activatesOnSingleClick, bars.rowHeight) = (
            .none, true, .fixed(26)
        )
        bars.selectionDelegate = SelectionHandler(onActivate: { [weak self] in
            self?.filter(byBar: $0)
        })
        bars.setAccessibleName(tr("Bars"))
        status.addStyleClass("dim-label")
        add(
            ColumnChoice.make(tr("Summary"), browser: browser, chosen: column) { [weak self] in
                self?.show(column: $0)
            })
        for part in [figures, bars, status] { add(part) }
        show(column: column)
    }

    override func focus() {
        bars.focus()
    }

    override func didDestroy() {
        (job, onDone) = (nil, {})
    }

    private func show(column number: Int) {
        guard browser.file.table.index(ofColumn: number) != nil else { return }
        column = number
        show(nil)
        status.text = StatusLine.counting(0)
        let shown = browser.queries.isBusy ? nil : browser.shown
        job = Job { [query = browser.queries.query, table = browser.file.table] progress in
            let counts =
                try shown.map {
                    try table.valueCounts(of: number, in: $0, progress: progress.part(0, 0.9))
                } ?? table.valueCounts(of: number, shownBy: query, progress: progress.part(0, 0.9))
            return try ColumnSummary(of: counts, column: number, in: table, progress: progress)
        } onProgress: { [weak self] in
            self?.status.text = StatusLine.counting($0)
        } onEnd: { [weak self, isPartial = browser.file.status.phase != .complete] result in
            do {
                self?.show(try result.get())
                self?.status.text =
                    isPartial
                    ? tr("Only the rows read so far are counted")
                    : tr("Click a bar to show only its rows")
            } catch {
                self?.status.text = "\(error)"
            }
        }
    }

    private func show(_ found: ColumnSummary?) {
        source.setCount(0)
        summary = found
        source.setCount(found?.bars.count ?? 0)
        gtk_widget_set_size_request(bars.native, -1, Int32(26 * min(found?.bars.count ?? 10, 13)))
        for line in lines { line.destroy() }
        lines = (found?.figures ?? []).map { name, text in
            let (line, value) = (
                Box(.horizontal, spacing: 18, [Label(name)]),
                Label(text.shortened(to: 300), fitting: .shortened)
            )
            gtk_label_set_xalign(value.object.pointer(), 1)
            gtk_label_set_max_width_chars(value.object.pointer(), 30)
            gtk_label_set_selectable(value.object.pointer(), 1)
            line.add(value, expands: true)
            figures.add(line)
            return line
        }
        guard let caveat = found?.caveat else { return }
        let remark = Label(caveat.message.shortened(to: 400) + ".", fitting: .wrapped)
        gtk_label_set_max_width_chars(remark.object.pointer(), 44)
        remark.setMargins(x: 0, y: 4)
        let button = offer(caveat).map { step in
            Button(step.title) { [weak self] in
                self?.onDone()
                Task { step.perform() }
            }
        }
        for case let line? in [remark, button] as [Widget?] {
            figures.add(line)
            lines.append(line)
        }
    }

    private func filter(byBar index: Int) {
        guard let bar = summary?.bars[index] else { return }
        browser.queries.change { $0.add(Filter(column, bar.test)) }
        onDone()
    }
}

extension ColumnSummary {
    var figures: [(name: String, text: String)] {
        let all: KeyValuePairs<String, String?> = [
            tr("Count"): count.grouped, tr("Empty"): emptyCount.grouped,
            tr("Distinct"): distinctCount.grouped,
            tr("Not of this type"): misfitCount > 0 ? misfitCount.grouped : nil, tr("Least"): least,
            tr("Greatest"): greatest, tr("Sum"): sum, tr("Mean"): mean,
        ]
        return all.compactMap { name, text in text.map { (name, $0) } }
    }
}

import RowKit
import RowKitGtk
import RowanExecution
import RowanModel
import RowanTables
import Translation

/// Shows a column's summary. A click on a bar filters by it.
@MainActor
final class SummaryPanel: Box {
    private static let barHeight = 26

    let model: SummaryModel

    private let session: TableSession
    private let onDone: () -> Void
    private let bars: TableView<Int>
    private let source = LazyDataSource(count: 0)
    private let figures = Box(.vertical, spacing: 3)
    private let status = Label(fitting: .shortened)
    private let scope = Label(fitting: .shortened)
    private var allValues: Button?
    private var lines: [Widget] = []
    private var shown: ColumnSummary??

    init(session: TableSession, column: ColumnID, onDone: @escaping () -> Void) {
        let model = SummaryModel(session: session)
        self.model = model
        self.session = session
        self.onDone = onDone
        bars = TableView(
            source: source,
            rows: .making { index -> any RowRenderer in
                guard let all = model.summary?.bars, index < all.count else {
                    return TextRenderer("")
                }
                return BarRenderer(bar: all[index], largest: all.map(\.count).max() ?? 0)
            })
        super.init(.vertical, spacing: 8)
        setMinimumSize(width: 340)
        bars.selectionMode = .none
        bars.activatesOnSingleClick = true
        bars.rowHeight = .fixed(Self.barHeight)
        bars.selectionDelegate = SelectionHandler(onActivate: { index in
            model.filter(byBar: index)
            onDone()
        })
        bars.setAccessibleName(tr("Bars"))
        status.addStyleClass("dim-label")
        add(
            ColumnPanels.heading(
                tr("Summary"), session: session, chosen: column, onChoose: model.show))
        scope.addStyleClass("dim-label")
        let allValues = Button(tr("List All Values")) {
            onDone()
            model.showAllValues()
        }
        self.allValues = allValues
        for part in [scope, figures, bars, status, allValues] { add(part) }
        model.changed.observe(by: self) { $0.update() }
        model.show(column)
    }

    override func focus() { bars.focus() }

    private func update() {
        guard !isDestroyed else { return }
        status.text = model.status
        scope.text = model.scope
        allValues?.isEnabled = model.summary != nil
        guard shown != .some(model.summary) else { return }
        shown = .some(model.summary)
        source.setCount(0)
        source.setCount(model.summary?.bars.count ?? 0)
        bars.setMinimumSize(height: Self.barHeight * min(model.summary?.bars.count ?? 10, 13))
        for line in lines { line.destroy() }
        lines = model.figures.map(Self.line) + (model.summary?.findings.flatMap(lines(for:)) ?? [])
        for line in lines { figures.add(line) }
    }

    private static func line(for figure: (name: String, text: String)) -> Widget {
        let value = Label(figure.text, fitting: .shortened)
        value.alignTextToEnd()
        value.setWidth(maximumCharacters: 30)
        value.makeSelectable()
        let line = Box(.horizontal, spacing: 18, [Label(figure.name)])
        line.add(value, expands: true)
        return line
    }

    private func lines(for finding: Finding) -> [Widget] {
        let remark = Label(finding.message.shortened(to: 400) + ".", fitting: .wrapped)
        remark.setWidth(maximumCharacters: 44)
        remark.setMargins(x: 0, y: 4)
        guard let offer = finding.offer else { return [remark] }
        let button = Button(offer.title) { [session, onDone] in
            onDone()
            session.viewing.choose(offer.choice)
        }
        return [remark, button]
    }
}

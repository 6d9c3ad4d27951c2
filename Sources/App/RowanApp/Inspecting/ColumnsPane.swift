import GtkToolkit
import RowKit
import RowKitGtk
import RowanExecution
import RowanModel
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// Lists every column with its type, its values, its gaps and its oddities. A click goes to it, filters, or offers the mending step.
@MainActor
final class ColumnsPane: Box {
    private(set) lazy var list: TableView<Int> = TableView(source: source, columns: makeColumns())

    private let session: TableSession
    private let source = LazyDataSource(count: 0)
    private let status = Label(fitting: .shortened)
    private let showSummary: (ColumnID) -> Void
    private let showProposal: (ProposalModel) -> Void

    init(
        session: TableSession, showSummary: @escaping (ColumnID) -> Void,
        showProposal: @escaping (ProposalModel) -> Void
    ) {
        self.session = session
        self.showSummary = showSummary
        self.showProposal = showProposal
        super.init(.vertical)
        list.rowHeight = .fixed(22 * (session.tab?.zoom.percent ?? 100) / 100)
        list.selectionMode = .none
        list.hidesScrollbars = false
        list.activatesOnSingleClick = true
        list.setAccessibleName(tr("Columns"))
        list.selectionDelegate = SelectionHandler(onActivate: { [weak session] place in
            session.map { session in
                session.table.columnIDs.dropFirst(place).first.map(session.navigator.go(toColumn:))
            }
        })
        list.actionsDelegate = RowActionsHandler { [unowned self] in actions(at: $0) }
        status.alignTextToStart()
        status.addStyleClass("dim-label")
        status.setMargins(x: 8, y: 2)
        add(list, expands: true)
        add(status)
        session.reports.changed.observe(by: self) { $0.update() }
        update()
    }

    override func focus() { list.focus() }

    private func update() {
        guard !isDestroyed else { return }
        if source.count != session.table.columns.count {
            source.setCount(session.table.columns.count)
        }
        source.changes.contentDidChange()
        status.text = session.reports.status
    }

    private func makeColumns() -> [TableColumn<Int>] {
        func column(_ title: String, width: ColumnWidth, _ part: @escaping (ColumnID) -> CellPart?)
            -> TableColumn<Int>
        {
            TableColumn(title, width: width) { [session] place in
                session.table.columnIDs.dropFirst(place).first.flatMap(part) ?? CellPart.text("")
            }
        }
        let longest =
            session.table.columnIDs.map { session.table.shortTitle(of: $0).count }.max() ?? 0
        return [
            column(tr("Column"), width: .fixed(min(max(8 * longest + 16, 90), 160))) { [session] in
                let title = session.table.shortTitle(of: $0)
                return .text(title).tooltip(title)
            },
            column(tr("Type"), width: .fixed(72)) { [session] in
                .text(session.wording.typeTitle(of: $0), font: .caption, isSecondary: true)
            },
            column(tr("Values"), width: .fixed(150)) { [unowned self] in values(of: $0) },
            column(tr("Empty"), width: .fixed(62)) { [unowned self] id in
                guard let summary = report(on: id)?.summary, summary.emptyCount > 0 else {
                    return nil
                }
                return .link(
                    summary.share(of: summary.emptyCount),
                    action: .perform { [session] in session.reports.filter(id, by: .isEmpty(true)) }
                ).tooltip(summary.emptyCount.counting(.rows))
            },
            column(tr("Look At"), width: .flexible) { [unowned self] id in
                guard let report = report(on: id) else { return nil }
                return CellPart.hStack(spacing: 8) {
                    for oddity in report.oddities {
                        CellPart.link(
                            (oddity.test == .isMisfit
                                ? report.summary.share(of: report.summary.misfitCount) + " " : "")
                                + oddity.kind.title,
                            action: .perform { [weak self] in self?.attend(to: oddity, in: id) }
                        ).tooltip(oddity.message).described(as: oddity.message)
                    }
                }
            },
        ]
    }

    private func report(on id: ColumnID) -> ColumnReport? {
        try? session.reports.outcome(for: id)?.get()
    }

    private func values(of id: ColumnID) -> CellPart {
        switch session.reports.outcome(for: id) {
        case nil: return .text("…", isSecondary: true)
        case .failure(let error):
            return .text("\(error)", font: .caption, isSecondary: true).tooltip("\(error)")
        case .success(let report):
            let summary = report.summary
            let range = [summary.minimum, summary.maximum].compactMap { $0?.shortened(to: 60) }
                .joined(separator: " – ")
            let detail =
                summary.distinctCount.counting(.values) + (range.isEmpty ? "" : ", " + range)
            if case .isWithin = summary.bars.first?.test {
                return .barChart(summary.bars.map { Double($0.count) }).expanding().tooltip(detail)
                    .described(as: detail)
            }
            return .text(
                summary.bars.filter { !$0.label.isEmpty }.prefix(5).map {
                    $0.label.shortened(to: 30)
                }.joined(separator: ", "), font: .caption
            ).tooltip(detail)
        }
    }

    /// The same as its links do, for the keyboard, and a filter for each bar.
    private func actions(at place: Int) -> [RowAction] {
        guard let id = session.table.columnIDs.dropFirst(place).first, let report = report(on: id)
        else { return [] }
        return [RowAction(tr("Summary")) { [showSummary] in showSummary(id) }]
            + report.oddities.map { oddity in
                RowAction(oddity.message.shortened(to: 80)) { [weak self] in
                    self?.attend(to: oddity, in: id)
                }
            }
            + report.summary.bars.map { bar in
                RowAction(
                    tr(
                        "Show %s (%s)", bar.label.nonEmpty?.shortened(to: 40) ?? tr("Empty"),
                        bar.count.counting(.rows))
                ) { [session] in session.reports.filter(id, by: bar.test) }
            }
    }

    private func attend(to oddity: ColumnReport.Oddity, in id: ColumnID) {
        session.reports.attend(to: oddity, in: id).map(showProposal)
    }
}

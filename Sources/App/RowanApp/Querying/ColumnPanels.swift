import RowKitGtk
import RowanModel
import TableCore
import Translation

/// Opens the filter and the summary in a popover under their column's title.
@MainActor
final class ColumnPanels {
    private(set) weak var popover: Popover?
    private(set) weak var filter: FilterPanel?
    private(set) weak var summary: SummaryPanel?

    private let session: TableSession
    private unowned let table: TableView<RecordID>
    /// The popover stays in its place in this, when a bar appears above the table.
    private unowned let frame: Widget

    init(session: TableSession, table: TableView<RecordID>, frame: Widget) {
        self.session = session
        self.table = table
        self.frame = frame
    }

    func openFilter(for column: ColumnID? = nil) {
        guard let column = column ?? session.currentColumn else { return }
        let panel = FilterPanel(session: session, column: column) { [weak self] in
            self?.popover?.close()
        }
        filter = panel
        show(panel, at: column)
    }

    func openSummary(of column: ColumnID? = nil) {
        guard let column = column ?? session.currentColumn else { return }
        let panel = SummaryPanel(session: session, column: column) { [weak self] in
            self?.popover?.close()
        }
        summary = panel
        show(panel, at: column)
    }

    /// A panel's heading, with a choice of its column.
    static func heading(
        _ title: String, session: TableSession, chosen: ColumnID,
        onChoose: @escaping (ColumnID) -> Void
    ) -> Widget {
        let label = Label(title)
        label.applyStyle("label { font-weight: bold; }")
        let columns = session.listedColumns(around: chosen)
        let choice = DropDown(name: tr("Column"))
        choice.show(columns.map(\.title), chosen: columns.firstIndex { $0.id == chosen }) {
            onChoose(columns[$0].id)
        }
        let row = Box(.horizontal, spacing: 12, [label])
        row.add(choice, expands: true)
        return row
    }

    private func show(_ panel: Widget, at column: ColumnID) {
        popover?.close()
        let title = session.layout.viewIndex(of: column).flatMap(table.frame(ofTitle:))
        let opened = Popover(panel, under: title, in: table, fixedTo: frame) { [weak table] in
            if table?.isDestroyed == false { table?.focus() }
        }
        popover = opened
    }
}

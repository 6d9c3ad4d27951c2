import RowKitGtk
import RowanModel
import RowanTables
import Translation

/// Opens the filter, the summary and the choice of columns in a popover under the titles.
@MainActor
final class ColumnPanels {
    private(set) weak var popover: Popover?
    private(set) weak var filter: FilterPanel?
    private(set) weak var summary: SummaryPanel?

    private(set) weak var chooser: ColumnChooser?
    private(set) weak var listOptions: ListOptionsPanel?
    private let session: TableSession
    private unowned let table: TableView<RecordID>
    /// The popover stays in its place in this, when a bar appears above the table.
    private unowned let frame: Widget

    init(session: TableSession, table: TableView<RecordID>, frame: Widget) {
        self.session = session
        self.table = table
        self.frame = frame
    }

    func openFilter(for column: ColumnID) {
        let panel = FilterPanel(session: session, column: column) { [weak self] in
            self?.popover?.close()
        }
        filter = panel
        show(panel, at: column)
    }

    func openSummary(of column: ColumnID) {
        let panel = SummaryPanel(session: session, column: column) { [weak self] in
            self?.popover?.close()
        }
        summary = panel
        show(panel, at: column)
    }

    /// In the table it shows and hides columns, and elsewhere it gives them their roles.
    func openColumnChoice() {
        if session.mode == .table {
            let panel = ColumnChooser(session: session) { [weak self] in self?.popover?.close() }
            chooser = panel
            show(panel, at: nil)
        } else {
            let panel = ListOptionsPanel(session: session)
            listOptions = panel
            show(panel, at: nil, margin: 2)
        }
    }

    /// A panel's heading, with a choice of its column.
    static func heading(
        _ title: String, session: TableSession, chosen: ColumnID,
        onChoose: @escaping (ColumnID) -> Void
    ) -> Widget {
        let label = Label(title)
        label.applyStyle("label { font-weight: bold; }")
        let table = session.table
        let choice = DropDown(name: tr("Column"))
        choice.allowsShortening = true
        choice.show(
            count: table.columns.count, title: { table.columns.title(at: $0) },
            chosen: table.place(of: chosen), onChoose: { onChoose(table.columnIDs[$0]) })
        let row = Box(.horizontal, spacing: 12, [label])
        row.add(choice, expands: true)
        return row
    }

    private func show(_ panel: Widget, at column: ColumnID?, margin: Int = 12) {
        popover?.close()
        // A pivot's outline may have taken the table's place.
        let title =
            table.isOnScreen
            ? column.flatMap(session.layout.viewIndex).flatMap(table.frame(ofTitle:)) : nil
        let opened = Popover(
            panel, under: title, in: table.isOnScreen ? table : frame, fixedTo: frame,
            margin: margin
        ) {
            [weak table] in
            if table?.isDestroyed == false, table?.isOnScreen == true { table?.focus() }
        }
        popover = opened
    }
}

import RowKit
import RowKitGtk

/// Wires a logbook to a table. Every edit goes to the logbook, and comes back as new items.
final class LogbookController: TableController<Logbook.Entry> {
    private let logbook: Logbook

    init(_ logbook: Logbook) {
        self.logbook = logbook
        let source = ListDataSource(logbook.entries)
        let rows = CellSupply<Logbook.Entry>.configuring(SubtitleRenderer()) { row, entry in
            row.title = entry.time
            row.subtitle = CalendarDate(entry.moment).description
            row.badge = entry.isLocked ? "Locked" : nil
        }
        super.init(title: "Timestamps", table: TableView(source: source, rows: rows))
        emptyMessage = "No Timestamps"

        logbook.onChange = { [weak source, unowned logbook] in source?.items = logbook.entries }
        source.editor = EditHandler(
            canDelete: { !$0.isLocked }, canMove: { !$0.isLocked },
            insert: { logbook.addEntry(at: $0.row) },
            delete: logbook.remove, move: { logbook.move($0, to: $1.row) })
        table.actionsDelegate = RowActionsHandler { entry in
            [RowAction(entry.isLocked ? "Unlock" : "Lock") { logbook.toggleLock(of: entry) }]
        }
        toolbar.add(Button("Add", icon: "list-add-symbolic") { logbook.addEntry() })
        toolbar.add(
            Button("Refresh (F5)", icon: "view-refresh-symbolic") { [weak self] in self?.refresh() }
        )
        addEditButton()
    }

    override func load() async throws {
        try await logbook.fetch()
    }
}

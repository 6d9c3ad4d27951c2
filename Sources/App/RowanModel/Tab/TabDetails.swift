import RowanTables
import Translation

/// What a tab shows around its content.
@MainActor
package struct TabDetails {
    let tab: TabModel

    package var subtitle: String? {
        let parts = [
            tab.pivot?.source?.file?.title
                ?? (tab.subject.title != nil && tab.canReload ? tab.file?.title : tab.folderTitle),
            tab.session?.document.isReadOnly ?? tab.workspace.settings.isReadOnly
                ? tr("Read-Only") : nil,
        ].compactMap { $0 }
        return parts.isEmpty ? nil : parts.joined(separator: "  ·  ")
    }

    /// What would be lost if the program ended now.
    package var unfinishedWork: String? {
        guard let document = tab.session?.document else { return nil }
        let name = document.version.location.title
        if document.hasUnsavedChanges || document.saver.isSaving {
            return tr("“%s” has unsaved changes", name)
        }
        return tab.exporter.isWriting ? tr("“%s” is being exported", name) : nil
    }

    package var tableEntries: [TableEntry] {
        guard let session = tab.session else { return [] }
        let isServer = session.document.format.addresses != nil
        let pseudoTables = session.openTable.source.summary.pseudoTables
        return (pseudoTables.keys.sorted() + tab.knownTables).map { name in
            let open = session.document.table(named: name)
            let listed = session.document.catalog[name]
            let isHidden = session.openTable.status.hiddenTables.contains(name)
            let columns =
                listed?.columns
                ?? open?.table.columns.prefix(1000).map {
                    ListedColumn(
                        name: $0.name, declaredType: $0.type.title, isPrimaryKey: false, parent: nil
                    )
                }
            let schema = isServer ? String(name.prefix { $0 != "." }) : nil
            let title = schema.map { String(name.dropFirst($0.count + 1)) } ?? name
            return TableEntry(
                id: name, title: pseudoTables[name] ?? (isHidden ? tr("%s (hidden)", name) : title),
                schema: schema,
                isSecondary: pseudoTables[name] != nil || isHidden,
                hasUnsavedChanges: open?.history.hasUnsavedChanges == true,
                rowCount: open?.table.extent.isExact == true
                    ? open?.table.recordCount : listed?.rowCount, columns: columns ?? [])
        }
    }

    package var selectedTable: String? { tab.opener.wantedTable ?? tab.session?.openTable.name }

    /// The work that the status bar shows.
    package var currentTask: RunningTask? {
        tab.tasks.latest ?? tab.session?.document.tasks.latest ?? tab.session?.openTable.readingTask
    }

    /// Those of the tab, its document and its session.
    package var allNotices: [Notice] { boards.flatMap(\.notices) }

    /// Takes one of a notice's actions, or with nil only closes it.
    package func respond(to id: Notice.ID, withAction index: Int?) {
        guard let board = boards.first(where: { $0[id] != nil }), let notice = board[id] else {
            return
        }
        let action = index.flatMap { notice.actions.dropFirst($0).first }
        if action?.withdraws != false { board.withdraw(id) }
        action?.perform(tab)
    }

    private var boards: [NoticeBoard] {
        [tab.notices] + (tab.session.map { [$0.document.notices, $0.notices] } ?? [])
    }

}

/// A line of the list of a file's tables.
package struct TableEntry: Equatable, Identifiable {
    /// The table's name.
    package let id: String
    package let title: String
    /// What a server's table is listed under.
    package let schema: String?
    /// Whether it is hidden, or is another way to see the file and not one of its tables.
    package let isSecondary: Bool
    package let hasUnsavedChanges: Bool
    /// Nil until it is known.
    package let rowCount: Int?
    package let columns: [ListedColumn]
}

import Translation

/// A line of the list of a file's tables.
package struct TableEntry: Equatable, Identifiable {
    /// The table's name.
    package let id: String
    package let title: String
    /// Whether it is another way to see the file, and not one of its tables.
    package let isPseudoTable: Bool
    package let hasUnsavedChanges: Bool
}

/// What a window shows around its content.
extension WindowModel {
    package var title: String {
        (session?.document.hasUnsavedChanges == true ? "*" : "") + (file?.title ?? Product.name)
    }

    package var subtitle: String? {
        let parts = [folderTitle, workspace.settings.isReadOnly ? tr("Read-Only") : nil].compactMap
        { $0 }
        return parts.isEmpty ? nil : parts.joined(separator: "  ·  ")
    }

    /// What would be lost if the program ended now.
    package var unfinishedWork: String? {
        guard let document = session?.document else { return nil }
        let name = document.version.location.title
        if document.hasUnsavedChanges || document.saver.isSaving {
            return tr("“%s” has unsaved changes", name)
        }
        return exporter.isWriting ? tr("“%s” is being exported", name) : nil
    }

    package var tableEntries: [TableEntry] {
        guard let session else { return [] }
        let pseudoTables = session.openTable.source.summary.pseudoTables
        return (pseudoTables.keys.sorted() + knownTables).map { name in
            TableEntry(
                id: name, title: pseudoTables[name] ?? name,
                isPseudoTable: pseudoTables[name] != nil,
                hasUnsavedChanges: session.document.table(named: name)?.history.hasUnsavedChanges
                    == true)
        }
    }

    package var selectedTable: String? { wantedTable ?? session?.openTable.name }

    /// The work that the status bar shows.
    package var currentTask: RunningTask? {
        tasks.latest ?? session?.document.tasks.latest ?? session?.openTable.readingTask
    }

    /// Those of the window, its document and its session.
    package var allNotices: [Notice] { boards.flatMap(\.notices) }

    /// Takes one of a notice's actions, or with nil only closes it.
    package func respond(to id: Notice.ID, withAction index: Int?) {
        guard let board = boards.first(where: { $0[id] != nil }), let notice = board[id] else {
            return
        }
        let action = index.flatMap { notice.actions.dropFirst($0).first }
        if action?.withdraws != false { board.withdraw(id) }
        action?.perform(self)
    }

    private var boards: [NoticeBoard] {
        [notices] + (session.map { [$0.document.notices, $0.notices] } ?? [])
    }
}

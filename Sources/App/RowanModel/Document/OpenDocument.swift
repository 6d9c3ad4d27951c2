import Documents
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport
import Translation

/// A file that is open, in one tab or in several: its tables with their edits, and what saves them.
///
/// It has more than one table only if its format can save them together.
@MainActor
package final class OpenDocument {
    /// Sent when the edits, the save state, the notices or the work under way may have changed.
    package let changed: Event<Void> = Event()
    package private(set) lazy var saver: Saver = Saver(document: self)
    /// The file as it was opened or last saved. Save As changes its location.
    package internal(set) var version: FileVersion {
        didSet {
            if version.stamp != oldValue.stamp { for table in tables { table.keyNames.forget() } }
        }
    }

    /// Why it cannot be edited, if it cannot.
    private(set) var readOnlyReason: String?
    /// Whether it is a connection that is read-only until the user says otherwise.
    package private(set) var isLocked: Bool = false
    let journalFolder: FileLocation
    let notices = NoticeBoard()
    let tasks = TaskList()
    private(set) lazy var recovery = Recovery(document: self)
    private(set) lazy var reloader = Reloader(document: self)
    private(set) lazy var recipe = RecipeKeeper(document: self)
    private(set) lazy var diskMerge = DiskMerge(document: self)
    private(set) lazy var catalog = TableCatalog(document: self)
    private(set) lazy var recalculator = Recalculator(document: self)
    let recalculates: Bool
    private(set) var format: Format
    /// Those that a tab shows, and those that have something to save, undo or redo.
    private(set) var tables: [OpenTable] = []
    /// One for each tab on the document. A session removes itself when it closes.
    private(set) var sessions: [TableSession] = []
    /// The job that will replace all the tables.
    var replacement: Job?

    private let journalQueue: SerialQueue
    private var watcher: FileWatcher?

    init(_ source: TableSource, in workspace: Workspace, readOnlyBecause reason: String? = nil) {
        version = FileVersion(of: source)
        format = source.format
        let fixedReason =
            reason
            ?? (workspace.settings.isReadOnly ? tr("The file was opened with --read-only") : nil)
        isLocked = fixedReason == nil && source.isWritableServer
        readOnlyReason =
            isLocked ? tr("The connection is read-only until you unlock it") : fixedReason
        journalFolder = workspace.settings.journalFolder
        recalculates = workspace.settings.recalculates
        journalQueue = workspace.journalQueue
        watcher = FileWatcher(document: self)
        for event in [notices.changed, tasks.changed] {
            event.observe(by: self) { $0.changed.send() }
        }
    }

    package var hasUnsavedChanges: Bool {
        isWorkingCopy ? recipe.hasUnsavedSteps : tables.contains(where: \.history.hasUnsavedChanges)
    }
    /// Whether it is what steps have made of a source. It is then saved as a recipe, and never into that source.
    package var isWorkingCopy: Bool { tables.first?.source.isWorkingCopy == true }

    var isReadOnly: Bool { readOnlyReason != nil }

    var isBeingReplaced: Bool { replacement.isRunning }

    /// The most that the user is in the middle of, in any tab.
    var interaction: Interaction {
        sessions.compactMap { $0.tab?.host?.interaction }.max() ?? .none
    }

    /// False for a server, for standard input and for a table that has no file yet.
    package var isOnDisk: Bool { version.stamp != nil && format.addresses == nil }

    /// Lets the tables be edited, for as long as the connection is open.
    package func unlock() {
        guard isLocked else { return }
        isLocked = false
        readOnlyReason = nil
        for table in tables { table.unlock() }
        for session in sessions {
            session.notices.withdraw(.editing)
            session.didUnlock()
        }
        notices.withdraw(.server)
        changed.send()
    }

    func table(named name: String?) -> OpenTable? { tables.first { $0.name == name } }

    /// The table that a newly opened source is of. If that is open already, the source is not needed.
    func table(for source: TableSource) -> OpenTable {
        let isJoinable = tables.allSatisfy {
            $0.source.savesTogether(withTable: source.summary.table)
                && $0.source.hasSameOriginal(as: source)
        }
        if let open = table(named: source.summary.table) ?? (isJoinable ? nil : tables.first) {
            return open
        }
        let journal = JournalKeeper(folder: journalFolder, queue: journalQueue, notices: notices)
        let table = OpenTable(
            source, readOnlyBecause: readOnlyReason, journal: journal, tasks: tasks)
        table.edited.observe(by: self) { document, _ in
            document.recipe.hasUnsavedSteps = true
            document.saver.tableWasEdited()
            document.reloader.restart()
            document.editsDidChange()
        }
        tables.append(table)
        return table
    }

    /// How a table was last shown.
    func viewState(of table: OpenTable) -> ViewState {
        table.lastViewState ?? sessions.first {
            $0.openTable === table && $0.tab?.subject.title == nil
        }?.navigator.stateWithCursor
            ?? ViewState()
    }

    func add(_ session: TableSession) {
        sessions.append(session)
        reloader.restart()
        recalculator.update()
    }

    func remove(_ session: TableSession) {
        sessions.removeAll { $0 === session }
        dropHiddenTables { $0.history.undoTitle == nil && $0.history.redoTitle == nil }
        guard sessions.isEmpty else { return reloader.restart() }
        watcher = nil
        recipe.stop()
        replacement = nil
        catalog.stop()
        recalculator.stop()
        reloader.stop()
    }

    /// Lets go of tables that no tab shows and that have nothing to save.
    func dropHiddenTables(where isUnwanted: (OpenTable) -> Bool) {
        tables.removeAll { table in
            !sessions.contains { $0.openTable === table } && !table.history.hasUnsavedChanges
                && !table.edits.isBusy
                && (!table.source.savesFromOriginal || table.history.current.isEmpty)
                && !saver.isSaving && isUnwanted(table)
        }
    }

    /// Discards all the tables with their edits, before `source` and others of its file take their place.
    func startAfresh(with source: TableSource) {
        discardJournals()
        reloader.stop()
        recalculator.stop()
        tables = []
        version = FileVersion(of: source)
        format = source.format
        for id in [Notice.ID.conflict, .saving, .journal] { notices.withdraw(id) }
    }

    /// Calls `action` once everything that the user has typed or asked for is in the tables, and no save is
    /// under way.
    func settle(then action: @escaping () -> Void) {
        for session in sessions { session.cells.finish() }
        whenEditsAreMade { [weak self] in
            guard let self else { return }
            guard saver.isSaving else { return action() }
            saver.afterSaving { [weak self] in self?.settle(then: action) }
        }
    }

    func whenEditsAreMade(_ action: @escaping () -> Void) {
        guard let busy = tables.first(where: \.edits.isBusy) else { return action() }
        busy.edits.whenIdle { [weak self] in self?.whenEditsAreMade(action) }
    }

    /// Call it after each edit, save and reload.
    func editsDidChange() {
        if !hasUnsavedChanges { watcher?.forgetReport() }
        recalculator.update()
        // Until every table has heard of a save, a journal would mix the old version with the new.
        if !saver.isRecording {
            for table in tables { table.updateJournal(for: version) }
        }
        changed.send()
    }

    /// For when the user has let the edits go.
    func discardJournals() {
        for table in tables { table.journal.discard() }
    }
}

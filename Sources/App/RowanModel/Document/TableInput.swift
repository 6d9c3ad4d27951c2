import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport
import Translation

/// A table that something is worked out from. It follows the table: in its tab while it has one, and otherwise in its file.
@MainActor
final class TableInput {
    private(set) var title: String
    /// Nil for one that no tab showed, and once its tab has closed.
    private(set) weak var tab: TabModel?
    private weak var document: OpenDocument?
    private let tableName: String?
    private let workspace: Workspace
    /// Whether it was asked for as what a tab shows, and not as another table of that file.
    private var followsTab = true
    /// Its file, by which it is found again when that is opened anew.
    private var file: FileLocation?
    private var wasDerived = false
    /// The file as it was when `closed` was made.
    private var rememberedStamp: FileStamp?
    /// What stands for the table while it is not open. Nil for one that is not there at all.
    private var closed: TableRef?
    /// Gives the version of the file that `closed` is read from. It reads the disk.
    private var version: (@Sendable () -> FileStamp?)?
    private var seenVersion: FileStamp??
    private var watcher: StampPoller?
    private var latest: TableRef?
    private lazy var missing = TableRef(title) { [title] in
        throw DataError.refused(tr("“%s” has no result", title))
    }

    /// The table that a tab shows, or with `name` another of its file.
    init(in tab: TabModel, table name: String? = nil) {
        self.tab = name == nil ? tab : nil
        document = tab.session?.document
        workspace = tab.workspace
        tableName = name ?? tab.session?.openTable.name
        followsTab = name == nil
        wasDerived = tab.subject.model != nil
        title = name ?? Self.title(of: tab, table: tableName)
        tab.session.map { remember($0.openTable, of: $0.document) }
    }

    init(
        _ title: String, ref: TableRef?, in workspace: Workspace,
        version: (@Sendable () -> FileStamp?)? = nil
    ) {
        self.title = title
        self.workspace = workspace
        self.version = version
        tableName = nil
        closed = ref
    }

    /// A file that is open is taken with its unsaved edits, and any other is read as the user last read it.
    static func file(_ file: FileLocation, in workspace: Workspace) -> TableInput {
        if let tab = workspace.tab(showing: file) { return TableInput(in: tab) }
        let ref = TableRef(file.title, file: (file, ReadOptions())) {
            [formats = workspace.settings.formats, store = workspace.viewStore] in
            try OpenedSource(file, options: ReadOptions(), formats: formats, store: store)
                .typedSource()
        }
        let input = TableInput(file.title, ref: ref, in: workspace) { FileStamp(of: file) }
        input.file = file
        return input
    }

    /// The file as git's last commit has it, read as it is read now.
    static func lastCommit(of session: TableSession, in workspace: Workspace) -> TableInput {
        let file = session.document.version.location
        let ref = TableRef(tr("Last commit")) { [source = session.openTable.source] in
            try source.lastCommittedVersion(
                of: file, progress: WorkProgress.current ?? WorkProgress())
        }
        return TableInput(ref.title, ref: ref, in: workspace) { file.stampOfLastCommit }
    }

    /// The tables that the workspace's tabs show, each once, other than those that are worked out from `asking`'s result.
    static func all(in workspace: Workspace, for asking: TabModel?) -> [TableInput] {
        var seen = Set<ObjectIdentifier>()
        return workspace.tabs.filter { tab in
            guard let open = tab.session?.openTable, asking.map(tab.depends) != true else {
                return false
            }
            return seen.insert(ObjectIdentifier(open)).inserted
        }.map { TableInput(in: $0) }
    }

    /// The session that edits go to, if its tab still shows the table.
    var session: TableSession? {
        tab?.session.flatMap { tableName == nil || $0.openTable.name == tableName ? $0 : nil }
    }

    var openTable: OpenTable? {
        session?.openTable
            ?? (document?.sessions.isEmpty == false ? document?.table(named: tableName) : nil)
    }

    /// The table as it is now. It is equal to the last one given unless the table has changed.
    var ref: TableRef? {
        if openTable == nil { findOpenFile() }
        guard let open = openTable, let document = session?.document ?? document else {
            guard tab?.subject.model != nil, isTabOpen else { return closed }
            return missing
        }
        remember(open, of: document)
        return latest
    }

    /// Whether it is the last result of a tab that has closed, and so follows nothing any more.
    var isFrozen: Bool { wasDerived && openTable == nil && !isTabOpen }

    private var isTabOpen: Bool { workspace.tabs.contains { $0 === tab } }

    /// Has the derived tabs updated whenever the file changes while no tab shows it.
    func watch() {
        watcher =
            watcher
            ?? StampPoller { [weak self] in
                self?.openTable == nil ? self?.version : nil
            } report: { [weak self] found in
                guard let self else { return }
                let known = seenVersion ?? closed?.stamp ?? found
                seenVersion = .some(found)
                guard known != found, known?.isSameVersion(as: found) != true else { return }
                closed = closed?.renewed
                workspace.updateDerivedTabs()
            }
    }

    private static func title(of tab: TabModel, table: String?) -> String {
        guard tab.canReload else { return tab.title }
        if let own = tab.session?.document.recipe.title { return own }
        return [tab.file?.title, tab.knownTables.count > 1 ? table : nil].compactMap { $0 }.joined(
            separator: ": ")
    }

    private func findOpenFile() {
        guard let shown = file.flatMap(workspace.tab(showing:)), let session = shown.session else {
            return
        }
        document = session.document
        if followsTab, session.openTable.name == tableName || shown.knownTables.count <= 1 {
            tab = shown
        }
    }

    private func remember(_ open: OpenTable, of document: OpenDocument) {
        let location = document.isOnDisk ? document.version.location : nil
        let hasMoved = location != file
        if hasMoved, file != nil, let tab { title = Self.title(of: tab, table: tableName) }
        let now = TableRef(
            title, source: open.source, edits: open.table.edits, results: open.table.results)
        guard now != latest || hasMoved || document.version.stamp != rememberedStamp else { return }
        // Copies of one reference share what they have read, which spares a server being asked again.
        if now != latest { latest = now }
        latest?.title = title
        self.document = document
        file = location
        rememberedStamp = document.version.stamp
        let isOwnTable = open.name == tableName || tableName == nil
        closed =
            isOwnTable ? latest : tableName.map { TableRef(title, table: $0, beside: open.source) }
        guard let location else { return }
        // A view knows its types by name, so they still hold once the file has other columns.
        let view =
            isOwnTable ? document.sessions.first { $0.openTable === open }?.rememberedView() : nil
        var options = view?.reading ?? ReadOptions().completed(by: open.source.options)
        options.table = tableName ?? open.name
        closed = TableRef(title) { [options, formats = open.source.formats] in
            try OpenedSource(
                TableSource(opening: location, options: options, formats: formats),
                keeping: view ?? RememberedView()
            ).typedSource()
        }
        version = { FileStamp(of: location) }
        seenVersion = nil
    }
}

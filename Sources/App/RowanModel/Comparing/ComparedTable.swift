import Documents
import RowanEdits
import RowanSupport
import Translation

/// One side of a comparison: a table that a tab has open, or one that is read for the comparison alone.
@MainActor
final class ComparedTable {
    typealias Loader = @Sendable (WorkProgress) throws -> TableSource?

    let title: String
    /// Nil for one that is read for the comparison alone, and once its tab has closed.
    private(set) weak var tab: TabModel?
    private let tableName: String?
    private var loader: Loader?
    /// What was last compared. It keeps a table readable after its tab has closed.
    private(set) var last: (source: TableSource?, table: EditedTable)?

    init(in tab: TabModel) {
        self.tab = tab
        tableName = tab.session?.openTable.name
        title =
            tab.canReload
            ? [tab.file?.title, tab.knownTables.count > 1 ? tableName : nil].compactMap { $0 }
                .joined(separator: ": ") : tab.title
    }

    /// A loader that gives nil stands for a table that is not there.
    init(_ title: String, loader: @escaping Loader) {
        self.title = title
        self.loader = loader
        tableName = nil
    }

    /// The file as git's last commit has it, read as it is read now.
    static func lastCommit(of session: TableSession) -> ComparedTable {
        ComparedTable(tr("Last commit")) {
            [file = session.document.version.location, source = session.openTable.source] progress
            in
            try source.lastCommittedVersion(of: file, progress: progress)
        }
    }

    /// The session that edits go to, if its tab still shows the table.
    var session: TableSession? {
        tab?.session.flatMap { tableName == nil || $0.openTable.name == tableName ? $0 : nil }
    }

    /// Whether the table is as it was last compared.
    var isCurrent: Bool {
        guard let last else { return false }
        guard let open = session?.openTable else { return true }
        return open.source === last.source
            && open.table.edits.nextGeneration == last.table.edits.nextGeneration
            && !open.table.edits.differs(from: last.table.edits)
    }

    /// The work that gives the table as it is now, with all its rows counted.
    func snapshot() -> @Sendable (WorkProgress) throws -> (source: TableSource?, table: EditedTable)
    {
        if let open = session?.openTable, open.source.remote == nil || !isCurrent {
            return { [source = open.source, table = open.table] in
                (source, try source.whole(table, progress: $0))
            }
        }
        return { [last, loader] progress in
            if let last { return last }
            let source = try loader?(progress)
            return (
                source, try source?.table(with: Edits()).whenCounted(progress: progress) ?? .nothing
            )
        }
    }

    func didCompare(_ found: (source: TableSource?, table: EditedTable)) { last = found }
}

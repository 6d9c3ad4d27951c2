import Documents
import RowanEdits
import RowanFiles
import RowanSQL
import Translation

/// The tables of all open tabs as they are now, under the names that a query knows them by.
@MainActor
struct SQLCatalog {
    struct Entry {
        let table: SQLTable
        /// Empty until they are known.
        let columnNames: [String]
        /// Nil for a table of an open file that is not open itself.
        weak var open: OpenTable?
    }

    private(set) var entries: [Entry] = []
    private(set) var documents: [OpenDocument] = []
    private var takenNames = Set<String>()

    /// The asking tab's own result is left out.
    init(of workspace: Workspace, for asking: TabModel?) {
        var inner: [Entry] = []
        for tab in workspace.tabs where tab !== asking && tab.pivot?.isCurrent != false {
            guard let session = tab.session, !documents.contains(where: { $0 === session.document })
            else { continue }
            let (document, shown) = (session.document, session.openTable)
            documents.append(document)
            let stem =
                tab.pivot != nil
                ? "totals"
                : tab.canReload ? FileLocation(document.version.location.title).stem : "result"
            let name = claim(stem)
            if !tab.knownTables.contains(where: { $0.lowercased() == name.lowercased() }) {
                entries.append(Self.entry(for: shown, named: name))
            }
            for table in tab.knownTables where shown.name != nil {
                inner += [nil, name].map { schema in
                    if let open = document.table(named: table) {
                        return Self.entry(for: open, schema: schema, named: table)
                    }
                    var saved = shown.source.sqlTable(schema: schema, forTable: table)
                    if document.hasUnsavedChanges,
                        shown.table.stored.capability((any FormulaKeeping).self) != nil
                    {
                        saved.note = tr(
                            "Its formulas' results are those from before the unsaved edits")
                    }
                    return Entry(
                        table: saved,
                        columnNames: document.catalog[table]?.columns.map(\.name) ?? [])
                }
            }
        }
        let clear = Set((entries + inner).map(\.table).withoutAmbiguousNames.map(\.reference))
        entries = inner.filter { clear.contains($0.table.reference) } + entries
    }

    /// The shortest way to name an open table, which does not depend on what its tab shows.
    func reference(to table: OpenTable) -> String? {
        let own = entries.filter { $0.open === table }
        return (own.first { $0.table.name == table.name } ?? own.first)?.table.reference
    }

    private static func entry(for table: OpenTable, schema: String? = nil, named name: String)
        -> Entry
    {
        Entry(
            table: table.source.sqlTable(schema: schema, named: name, edits: table.table.edits),
            columnNames: table.table.columns.sqlNames, open: table)
    }

    private mutating func claim(_ stem: String) -> String {
        var (name, number) = (stem, 1)
        while !takenNames.insert(name.lowercased()).inserted {
            number += 1
            name = "\(stem)_\(number)"
        }
        return name
    }
}

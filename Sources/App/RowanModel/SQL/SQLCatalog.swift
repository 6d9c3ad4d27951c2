import RowanEdits
import RowanFiles
import RowanSQL
import Translation

/// The tables of all open tabs, under the names that a query knows them by.
@MainActor
struct SQLCatalog {
    @MainActor
    struct Entry {
        var schema: String?
        let name: String
        /// Nil for a server's table.
        var input: TableInput?
        /// Empty until they are known.
        var columnNames: [String] = []
        var note: String?

        /// The table as it is now.
        var table: SQLTable {
            var table = SQLTable(schema: schema, name: name, ref: input?.ref)
            table.note = input?.openTable == nil ? note : nil
            return table
        }
    }

    private(set) var entries: [Entry] = []
    private(set) var documents: [OpenDocument] = []
    private var takenNames = Set<String>()

    /// The asking tab's own result is left out, with whatever is worked out from that.
    init(of workspace: Workspace, for asking: TabModel?) {
        var inner: [Entry] = []
        for input in TableInput.all(in: workspace, for: asking) {
            guard let tab = input.tab, let session = input.session,
                !documents.contains(where: { $0 === session.document })
            else { continue }
            let document = session.document
            documents.append(document)
            let name = claim(
                tab.pivot != nil
                    ? "totals"
                    : tab.canReload ? FileLocation(document.version.location.title).stem : "result")
            if !tab.knownTables.contains(where: { $0.lowercased() == name.lowercased() }) {
                entries.append(
                    Entry(name: name, input: input, columnNames: session.table.columns.sqlNames))
            }
            let hasStaleResults =
                document.hasUnsavedChanges
                && session.table.stored.capability((any FormulaKeeping).self) != nil
            for table in tab.knownTables where session.openTable.name != nil {
                let input = TableInput(in: tab, table: table)
                let columns =
                    input.openTable?.table.columns.sqlNames ?? document.catalog[table]?.columns.map(
                        \.name) ?? []
                let note =
                    hasStaleResults
                    ? tr("Its formulas' results are those from before the unsaved edits") : nil
                inner += [nil, name].map {
                    Entry(schema: $0, name: table, input: input, columnNames: columns, note: note)
                }
            }
        }
        let clear = Set((entries + inner).map(\.table).withoutAmbiguousNames.map(\.reference))
        entries = inner.filter { clear.contains($0.table.reference) } + entries
    }

    /// The shortest way to name an open table, which does not depend on what its tab shows.
    func reference(to table: OpenTable) -> String? {
        let own = entries.filter { $0.input?.openTable === table }
        return (own.first { $0.name == table.name } ?? own.first)?.table.reference
    }

    private mutating func claim(_ stem: String) -> String {
        var name = stem
        var number = 1
        while !takenNames.insert(name.lowercased()).inserted {
            number += 1
            name = "\(stem)_\(number)"
        }
        return name
    }
}

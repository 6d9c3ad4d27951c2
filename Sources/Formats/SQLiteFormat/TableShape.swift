import RowanEdits
import RowanTables
import Translation

/// What writing to a stored table has to know of its definition.
struct TableShape: Sendable {
    let table: Database.Table
    let columns: [ColumnShape]
    /// The column that is another name for the row id.
    let serialColumn: Int?
    /// Without it, a constraint declared ON CONFLICT REPLACE would delete another row. It also overrides
    /// the clauses in triggers, so it is only for tables that need it.
    let conflictClause: String
    /// The foreign keys from this table, and those to it.
    let keys: [KeyConstraint]

    init(of table: Database.Table, using connection: Connection) throws {
        self.table = table
        let described = try connection.texts(
            "SELECT name, type, hidden, pk, \"notnull\" FROM pragma_table_xinfo(?)", table.name)
        let isStrict =
            try connection.texts("SELECT strict FROM pragma_table_list(?)", table.name).first == [
                "1"
            ]
        columns = described.map {
            ColumnShape(
                name: $0[0], type: DeclaredType($0[1], isStrict: isStrict),
                isGenerated: $0[2] != "0", allowsNull: $0[4] == "0")
        }
        let hasKeyIndex = try !connection.texts(
            "SELECT 1 FROM pragma_index_list(?) WHERE origin = 'pk'", table.name
        ).isEmpty
        serialColumn = hasKeyIndex ? nil : described.firstIndex { $0[3] == "1" }
        let definition =
            try connection.texts("SELECT sql FROM sqlite_schema WHERE name = ?", table.name).first?[
                0] ?? ""
        conflictClause = Self.hasConflictClause(definition) ? "OR ABORT" : ""
        keys = try KeyConstraint.all(touching: table.name, using: connection)
    }

    /// Words in names, strings and comments do not count.
    private static func hasConflictClause(_ definition: String) -> Bool {
        definition.replacing(
            /(?s)"[^"]*"|'[^']*'|`[^`]*`|\[[^\]]*\]|--[^\n]*|\/\*.*?\*\//, with: " "
        )
        .contains(/(?i)\sON\s+CONFLICT\s/)
    }

    /// Whether SQLite can be asked to act on foreign keys. If not, they are only checked.
    var enforcesKeys: Bool { keys.allSatisfy(\.isEnforceable) }

    func refers(to parent: String) -> Bool {
        keys.contains { $0.child == table.name && $0.parent.lowercased() == parent.lowercased() }
    }

    var abilities: EditAbilities {
        var abilities = EditAbilities(
            serialColumn: serialColumn.map(ColumnID.init(place:)), hasNulls: true
        )
        .refusing(
            [.moveRows], because: tr("A database keeps its rows in the order of their keys")
        )
        .refusing(
            [.changeColumns, .nameColumns],
            because: tr(
                "A database takes new columns, but keeps those that it has. Export the table to change them"
            ))
        abilities.check = { try $0.requireNamesForNewColumns(mindingCase: false) }
        for (index, column) in columns.enumerated() where column.isGenerated {
            abilities.lockedColumns[ColumnID(place: index)] = tr(
                "The database computes “%s” by itself", column.name)
        }
        return abilities
    }
}

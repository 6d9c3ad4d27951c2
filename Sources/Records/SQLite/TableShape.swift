import Translation

/// What writing to a stored table has to know of its definition.
struct TableShape: Sendable {
    struct ColumnShape {
        let name: String
        /// In capitals.
        let declaredType: String
        let isGenerated: Bool

        /// Whether SQLite stores a value as it is given, rather than as the column's type.
        var takesAnything: Bool {
            ["", "ANY"].contains(declaredType) || declaredType.contains("BLOB")
        }
        var holdsNumbers: Bool {
            ["INT", "REAL", "FLOA", "DOUB", "NUM", "DEC", "BOOL"].contains(
                where: declaredType.contains)
        }
    }

    let table: Database.Table
    let columns: [ColumnShape]
    /// The column that is another name for the row id.
    let serialColumn: Int?
    /// Without it, a constraint declared ON CONFLICT REPLACE would delete another row. It also overrides
    /// the clauses in triggers, so it is only for tables that need it.
    let conflictClause: String
    /// The tables whose rows are deleted or changed along with one of this table's.
    let dependants: [String]

    init(of table: Database.Table, using connection: Connection) throws {
        self.table = table
        let described = try connection.texts(
            "SELECT name, upper(type), hidden, pk FROM pragma_table_xinfo(?)", table.name)
        columns = described.map {
            ColumnShape(name: $0[0], declaredType: $0[1], isGenerated: $0[2] != "0")
        }
        let hasKeyIndex = try !connection.texts(
            "SELECT 1 FROM pragma_index_list(?) WHERE origin = 'pk'", table.name
        ).isEmpty
        serialColumn = hasKeyIndex ? nil : described.firstIndex { $0[3] == "1" }
        conflictClause =
            try connection.texts(
                "SELECT 1 FROM sqlite_schema WHERE name = ? AND upper(sql) GLOB '*[^A-Z0-9_]CONFLICT[^A-Z0-9_]*'",
                table.name
            ).isEmpty
            ? "" : "OR ABORT"
        dependants = try connection.texts(
            """
            SELECT DISTINCT t.name FROM sqlite_schema AS t, pragma_foreign_key_list(t.name) AS k
            WHERE t.type = 'table' AND k."table" = ? COLLATE NOCASE AND k.on_delete NOT IN ('NO ACTION', 'RESTRICT')
            """, table.name
        ).map { $0[0] }
    }

    var abilities: EditAbilities {
        var abilities = EditAbilities(serialColumn: serialColumn, hasNulls: true)
            .refusing(
                [.moveRows], because: tr("A database keeps its rows in the order of their keys")
            )
            .refusing(
                [.changeColumns, .nameColumns],
                because: tr("Columns can be changed only in delimited text"))
        for (index, column) in columns.enumerated() where column.isGenerated {
            abilities.lockedColumns[index] = tr("The database computes “%s” by itself", column.name)
        }
        return abilities
    }

    /// A field as the kind of value that was there, or that the column holds, if its text fits that.
    func value(of field: Field, column index: Int, type: ColumnType, replacing old: SQLValue)
        -> SQLValue
    {
        guard field.kind == .text else {
            return field.kind == .null ? .null : .blob(field.blobBytes)
        }
        let (column, text) = (columns[index], field.text)
        let isNumeric =
            column.takesAnything
            && (old == .null ? [.integer, .decimal, .rating].contains(type) : old.isNumber)
        if text.isEmpty, isNumeric || column.holdsNumbers { return .null }
        guard isNumeric,
            JSONKind.spell(field, as: .number, escapesUnicode: false).first != .doubleQuote
        else {
            return .text(Array(text.utf8))
        }
        if let whole = Int64(text) { return .integer(whole) }
        // A whole number too large for SQLite would lose digits.
        return text.contains { ".eE".contains($0) }
            ? Double(text).map(SQLValue.real) ?? .null : .text(Array(text.utf8))
    }
}

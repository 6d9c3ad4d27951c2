import RowanTables

/// A query that the user has kept under a name, to come back to.
package struct NamedView: Codable, Equatable, Sendable {
    package let name: String
    package let rows: Query
    /// As `--view` names it.
    package let mode: String?

    package init(_ name: String, rows: Query, mode: String?) {
        self.name = name
        self.rows = rows
        self.mode = mode
    }

    /// Nil if a column of its conditions is mapped to nil, since it would then show other rows under the same name.
    package func mappingColumns(_ map: (ColumnID) -> ColumnID?) -> NamedView? {
        Expression.all(rows.conditions).mappingColumns(map) == nil
            ? nil : NamedView(name, rows: rows.mappingColumns(map), mode: mode)
    }
}

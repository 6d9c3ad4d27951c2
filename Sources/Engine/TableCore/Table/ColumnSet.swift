/// Which cells a reader of a table needs, so that the table can skip the rest.
package struct ColumnSet: Sendable {
    package static let all: ColumnSet = ColumnSet()

    /// Nil stands for every column.
    package let ids: [ColumnID]?
    /// The most bytes of any one cell.
    package let cellLimit: Int

    package init(_ ids: [ColumnID]? = nil, cellLimit: Int = .max) {
        self.ids = ids
        self.cellLimit = cellLimit
    }

    package func contains(_ column: ColumnID) -> Bool { ids?.contains(column) ?? true }
}

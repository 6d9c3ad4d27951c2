/// A table that is one of a series of snapshots, in which records keep their identities. A query can then
/// keep the work that an edit has not touched.
package protocol VersionedTable: Table {
    /// The first snapshot. A record's number is its row there.
    var stored: any Table { get }

    /// The same cells, with other records or in another order.
    func withOrder(_ order: IdentityOrder) -> Self

    /// The cells of a column that are not as the first snapshot has them.
    func editedValues(in column: ColumnID) -> ValueRuns
}

extension Table {
    /// A table without versions has only one order, and returns itself.
    package func reordered(_ order: IdentityOrder) -> any Table {
        (self as? any VersionedTable)?.withOrder(order) ?? self
    }

    /// Whether these columns, or all of them for nil, are known to have the same texts and types in both.
    package func hasSameCells(inColumns ids: [ColumnID]?, as other: any Table) -> Bool {
        func compare<Versioned: VersionedTable>(_ table: Versioned) -> Bool {
            guard let other = other as? Versioned, ids != nil || columnIDs == other.columnIDs else {
                return false
            }
            return (ids ?? columnIDs).allSatisfy {
                table.editedValues(in: $0) == other.editedValues(in: $0)
                    && column($0) == other.column($0)
            }
        }
        guard let versioned = self as? any VersionedTable else { return false }
        return compare(versioned)
    }
}

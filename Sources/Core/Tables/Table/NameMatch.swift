/// The columns of another table that have the same names as a table's own.
package struct NameMatch: Sendable {
    package private(set) var pairs: [(own: ColumnID, other: ColumnID)] = []
    /// The other table's columns that have no namesake.
    package private(set) var unmatched: [ColumnID]

    /// Names match exactly, or failing that without regard to case and the blanks around them. Repeated names,
    /// and the missing ones of tables with no header, match in their order. Only `columns` are matched, if given. The `aliases` come first.
    package init(
        _ other: any Table, to table: any Table, columns: [ColumnID]? = nil,
        aliases: [ColumnAlias] = []
    ) {
        let columns = columns ?? table.columnIDs
        unmatched = other.columnIDs
        for alias in aliases {
            guard let own = try? table.column(named: alias.name),
                let theirs = try? other.column(named: alias.other),
                unmatched.contains(theirs), columns.contains(own),
                !pairs.contains(where: { $0.own == own })
            else { continue }
            pairs.append((own, theirs))
            unmatched.removeAll { $0 == theirs }
        }
        for simplify in [{ $0 }, { (name: String) in name.nameKey }] {
            let paired = Set(pairs.map(\.own))
            var free = Dictionary(grouping: columns.reversed().filter { !paired.contains($0) }) {
                simplify(table.column($0)?.name ?? "")
            }
            unmatched.removeAll { id in
                guard let own = free[simplify(other.column(id)?.name ?? "")]?.popLast() else {
                    return false
                }
                pairs.append((own, id))
                return true
            }
        }
    }
}

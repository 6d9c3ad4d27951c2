extension SheetFormulas {
    /// So many rows may lie between a total and the range that it adds up.
    private static let widestGap = 3

    /// The rows that add up the rows beside them in some columns, or that add up such rows. `name` gives a column's.
    ///
    /// A formula that is filled down, such as a running total, belongs to the records.
    func totalRows(in columns: Range<Int>, named name: (Int) -> String) -> Set<Int> {
        let lone = runsByColumn.filter { columns.contains($0.key) }.flatMap { column, runs in
            runs.filter { $0.rows.count == 1 && $0.formula.onlyAdds }.map {
                (cell: CellAddress(row: $0.rows.lowerBound, column: column), formula: $0.formula)
            }
        }
        var totals = Set<Int>()
        var others: [(row: Int, parts: [Range<Int>])] = []
        for (cell, formula) in lone {
            let isOwnColumn = formula.references.allSatisfy {
                $0.sheets.isEmpty && !$0.isInOtherWorkbook
                    && $0.columns?.resolved(from: cell.column) == cell.column..<cell.column + 1
            }
            let parts = formula.references.compactMap { $0.rows?.resolved(from: cell.row) }
            guard isOwnColumn else { continue }
            let isBeside = zip(formula.references, parts).contains {
                $0.isRange
                    && ($1.lowerBound - Self.widestGap..<$1.upperBound + Self.widestGap).contains(
                        cell.row)
            }
            if isBeside
                || formula.tableReferences.contains(where: {
                    $0.items == [name(cell.column).lowercased()]
                })
            {
                totals.insert(cell.row)
            } else if !parts.isEmpty {
                others.append((cell.row, parts))
            }
        }
        for (row, parts) in others.sorted(by: { $0.row < $1.row })
        where parts.count > 1 && parts.allSatisfy({ $0.count == 1 }) {
            if parts.allSatisfy({ totals.contains($0.lowerBound) }) { totals.insert(row) }
        }
        return totals
    }

    /// The rows with a formula that only adds, or cannot be read, and is not filled down. Their figures have to tell the rest.
    var rowsThatMayAdd: Set<Int> {
        Set(
            runsByColumn.values.joined().filter {
                $0.rows.count == 1 && $0.formula.onlyAdds
            }.map(\.rows.lowerBound))
    }
}

extension Formula {
    /// Whether it is a SUM or a SUBTOTAL, perhaps rounded, or only cells with plus signs between them.
    fileprivate var onlyAdds: Bool {
        let code = text.lazy.map(\.lowercased).drop { $0 == UInt8(ascii: "+") || $0 == .space }
        return ["sum(", "subtotal(", "round(sum("].contains { code.starts(with: $0.utf8) }
            && !code.contains { "*/".utf8.contains($0) } || code.isEmpty
    }
}

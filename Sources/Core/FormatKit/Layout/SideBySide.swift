/// Tells tables that stand side by side from one table with empty columns between its groups.
struct SideBySide {
    private let rows: ArraySlice<SampleRow>

    init(_ rows: ArraySlice<SampleRow>) { self.rows = rows }

    /// The columns of each table, from left to right.
    var tables: [Range<Int>] {
        var runs: [Range<Int>] = []
        for column in rows.usedColumns where rows.contains(where: { !$0[column].isBlank }) {
            runs.extend(with: column..<column + 1)
        }
        return runs.reduce(into: []) { tables, run in
            if let left = tables.last, !isTable(run, beside: left) {
                tables[tables.count - 1] = left.lowerBound..<run.upperBound
            } else {
                tables.append(run)
            }
        }
    }

    /// It needs labels and values of its own, and some sign that its rows are not those of the table to its left.
    private func isTable(_ right: Range<Int>, beside left: Range<Int>) -> Bool {
        guard left.count > 1, right.count > 1, let ours = extent(of: left),
            let theirs = extent(of: right)
        else { return false }
        let block = rows[theirs].map { $0.cropped(to: right) }.prefix { $0.filledCount > 0 }
        let records = block.dropFirst()
        let hasLabels = records.allSatisfy { $0[0].isWord || $0[0].isDate || $0[0].isYear }
        let hasValues = (1..<right.count).contains { column in
            records.allSatisfy { $0[column].isData }
        }
        let hasOwnRows =
            theirs.lowerBound > ours.lowerBound + 1 && block[0].cells.allSatisfy(\.isWord)
            || theirs.upperBound > ours.upperBound + 1
        guard !records.isEmpty,
            hasLabels && (hasValues || hasOwnRows)
                || hasOwnRows && records.allSatisfy({ !$0[0].isBlank })
        else { return false }
        let names = rows[ours.lowerBound].cropped(to: left).texts
        let haveTitles = rows[..<ours.lowerBound].contains {
            $0.filledColumns.starts(with: [left.lowerBound, right.lowerBound])
        }
        return ours != theirs || block.count < theirs.count || names.first == block[0].texts.first
            || haveTitles
            || right.lowerBound - left.upperBound > 1
    }

    /// From the first row with two filled cells in some columns to the last that has any.
    private func extent(of columns: Range<Int>) -> Range<Int>? {
        func isFull(_ row: SampleRow) -> Bool { columns.count { !row[$0].isBlank } > 1 }
        // A lone cell is a title or a note, unless it is in a row that has more elsewhere.
        func isUsed(_ row: SampleRow) -> Bool {
            row.filledCount > 1 && columns.contains { !row[$0].isBlank }
        }
        guard let first = rows.firstIndex(where: isFull), let last = rows.lastIndex(where: isUsed),
            last > first
        else { return nil }
        return first..<last + 1
    }
}

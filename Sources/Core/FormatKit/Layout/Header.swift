import RowanTables
import Translation

/// The rows that name a table's columns.
package struct Header: Equatable, Sendable {
    package var rowCount: Int = 1
    /// Whether it has no cell for the first column, as R writes a table with row labels.
    package var skipsFirstColumn: Bool = false
    /// Whether a name in an upper row also stands for the empty cells after it.
    package var hasSpans: Bool = false
    /// Whether the rows after the first are comments or a ruled line, which add nothing to the names.
    package var endsInComments: Bool = false
    /// For each row of a sheet's header, the columns of its merged cells.
    var merges: [[Range<Int>]] = []

    package init(rowCount: Int = 1) { self.rowCount = rowCount }

    /// Says that the names are joined, if they are.
    package var notes: [Finding] {
        guard rowCount > 1, !endsInComments else { return [] }
        return [
            Finding(
                .note, tr("The names of the columns are joined from %s", rowCount.counting(.rows)))
        ]
    }

    /// Names the columns. `rows` are the cells of the header's rows.
    package func columns(from rows: [[String]]) -> [Column] {
        guard rows.count > 1, !endsInComments else {
            return ((skipsFirstColumn ? [""] : []) + (rows.first ?? [])).map { Column(name: $0) }
        }
        let width = rows.map(\.count).max() ?? 0
        let written = rows.map { row in
            (0..<width).map { $0 < row.count ? String(row[$0].trimmed) : "" }
        }
        let whole = hasSpans ? written.indices.map { spread(row: $0, of: written) } : written
        return (0..<width).map { place in
            let parts = whole.map { $0[place] }
            var column = Column(name: parts.filter { !$0.isEmpty }.joined(separator: " "))
            column.shortName =
                hasSpans
                ? parts.last {
                    !$0.isEmpty && !SampleCell(text: ArraySlice($0.utf8), quoting: .none).isUnit
                } : parts[0]
            return column
        }
    }

    /// A row with each group's name over all its columns. A group ends at the next one, where its own group ends, or
    /// with its merged cell.
    private func spread(row: Int, of rows: [[String]]) -> [String] {
        let merged = row < merges.count ? merges[row] : []
        var group = (name: "", end: 0)
        return rows[row].indices.map { place in
            let hasMembers = rows[(row + 1)...].contains { !$0[place].isEmpty }
            if !rows[row][place].isEmpty {
                let end =
                    merged.isEmpty
                    ? hasMembers ? Int.max : 0
                    : merged.first { $0.contains(place) }?.upperBound ?? 0
                group = (rows[row][place], end)
                return group.name
            }
            if rows[..<row].contains(where: { !$0[place].isEmpty }), merged.isEmpty {
                group.end = 0
            }
            return hasMembers && place < group.end ? group.name : ""
        }
    }
}

import TableCore

/// The rows that name a table's columns.
struct Header: Equatable, Sendable {
    var rowCount: Int = 1
    /// Whether it has no cell for the first column, as R writes a table with row labels.
    var skipsFirstColumn: Bool = false
    /// Whether a name in the first row also stands for the empty cells after it.
    var hasSpans: Bool = false
    /// Whether the rows after the first are comments, which add nothing to the names.
    var endsInComments: Bool = false

    /// Names the columns. `rows` are the cells of the header's rows.
    func columns(from rows: [[String]]) -> [Column] {
        guard rows.count > 1, !endsInComments else {
            return ((skipsFirstColumn ? [""] : []) + (rows.first ?? [])).map { Column(name: $0) }
        }
        var span = ""
        return (0..<(rows.map(\.count).max() ?? 0)).map { place in
            var parts = rows.map { place < $0.count ? String($0[place].trimmed) : "" }
            if !parts[0].isEmpty {
                span = parts[0]
            } else if hasSpans, !parts[1].isEmpty {
                parts[0] = span
            }
            var column = Column(name: parts.filter { !$0.isEmpty }.joined(separator: " "))
            column.shortName = parts[hasSpans ? 1 : 0]
            return column
        }
    }
}

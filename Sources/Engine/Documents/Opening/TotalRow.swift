import FileSupport
import TableCore
import Translation

/// Finds a last row that adds up the others. It stays a record, since it may be one.
enum TotalRow {
    private static let labels: Set<String> = [
        "total", "totals", "grand total", "sum", "summe", "gesamt", "gesamtsumme", "totaal",
        "totale", "totalt", "summa",
        "suma", "razem", "итого", "всего", "合計", "合计", "합계",
    ]

    static func warning(for table: any Table) throws -> Finding? {
        guard table.columns.contains(where: \.type.isNumber) else {
            return nil
        }
        var found: [(row: Int, label: String)] = []
        try table.forEach(of: max(table.rowCount - 12, 0)..<table.rowCount, cellLimit: 64) {
            row, batch in
            let cells = batch.fields(inRow: row, count: min(table.columns.count, 8))
            if let first = cells.first(where: { !$0.text.trimmed.isEmpty }) {
                found.append((row, String(first.text.trimmed)))
            }
        }
        guard let last = found.last, found.count > 2,
            found.count(where: { isLabel($0.label) }) == 1, isLabel(last.label)
        else { return nil }
        return Finding(
            .doubt,
            tr(
                "Row %s starts with “%s”. It is counted, sorted and added up like any other",
                (last.row + 1).grouped, last.label),
            row: last.row)
    }

    private static func isLabel(_ text: String) -> Bool {
        labels.contains(String(text.lowercased().prefix { $0 != ":" }))
    }
}

import Records

/// The wording of the status bar.
enum StatusLine {
    static func summary(
        shown: Int? = nil, rows count: Int, columns: Int, phase: DocumentStatus.Phase,
        skippedLines: Int = 0
    ) -> String {
        let rows = count.counting("row")
        let counted =
            switch phase {
            case .loading: "\(rows) so far"
            case .complete: rows
            case .stopped: "First \(rows)"
            }
        return (shown.flatMap { $0 == count ? nil : "\($0.grouped) of " } ?? "")
            + "\(counted), \(columns.counting("column"))"
            + (skippedLines > 0 ? ", \(skippedLines.counting("line")) skipped above" : "")
    }

    static func position(row: Int?, columnTitle: String?, selectedCount: Int) -> String {
        let parts = [
            row.map { "Row \(($0 + 1).grouped)" },
            (row == nil ? nil : columnTitle).map {
                String($0.prefix(80).map { $0.isNewline ? " " : $0 })
            },
            selectedCount > 1 ? "\(selectedCount.grouped) selected" : nil,
        ]
        return parts.compactMap { $0 }.joined(separator: "  ·  ")
    }

    /// Nil while nothing is known.
    static func matches(_ count: Int?, isFinal: Bool) -> String {
        guard let count, count > 0 || isFinal else { return "Searching…" }
        return count == 0
            ? "No matches" : count.counting("matching row") + (isFinal ? "" : " so far")
    }

    static func counting(_ fraction: Double) -> String {
        "Counting… \(Int(fraction * 100))%"
    }
}

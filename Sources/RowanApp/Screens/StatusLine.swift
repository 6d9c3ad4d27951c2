import Records

/// The wording of the status bar.
enum StatusLine {
    static func summary(
        rows count: Int, columns: Int, phase: DocumentStatus.Phase, skippedLines: Int = 0
    ) -> String {
        let rows = count.counting("row")
        let counted =
            switch phase {
            case .loading: "\(rows) so far"
            case .complete: rows
            case .stopped: "First \(rows)"
            }
        return "\(counted), \(columns.counting("column"))"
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
}

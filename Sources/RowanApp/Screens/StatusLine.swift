import Records

/// The wording of the status bar.
enum StatusLine {
    static func summary(of status: DocumentStatus, skippedLines: Int = 0) -> String {
        let rows = status.rowCount.counting("row")
        let counted =
            switch status.phase {
            case .loading: "\(rows) so far"
            case .complete: rows
            case .stopped: "First \(rows)"
            }
        return "\(counted), \(status.columns.count.counting("column"))"
            + (skippedLines > 0 ? ", \(skippedLines.counting("line")) skipped above" : "")
    }

    static func position(record: RecordID?, columnTitle: String?, selectedCount: Int) -> String {
        let parts = [
            record.map { "Row \(($0.row + 1).grouped)" },
            (record == nil ? nil : columnTitle).map {
                String($0.prefix(80).map { $0.isNewline ? " " : $0 })
            },
            selectedCount > 1 ? "\(selectedCount.grouped) selected" : nil,
        ]
        return parts.compactMap { $0 }.joined(separator: "  ·  ")
    }
}

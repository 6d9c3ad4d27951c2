import Translation

/// What an export can write.
package enum ExportFormat: String, CaseIterable, Sendable {
    case csv, tsv, json, jsonl, markdown

    package var title: String {
        switch self {
        case .csv: "CSV"
        case .tsv: tr("Tab-separated")
        case .json: "JSON"
        case .jsonl: "JSON Lines"
        case .markdown: tr("Markdown")
        }
    }

    package var fileExtension: String { self == .markdown ? "md" : rawValue }

    /// Whether the columns' types have a say in what is written.
    package var isTyped: Bool { self != .csv && self != .tsv }
}

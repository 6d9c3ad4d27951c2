import RowanFiles

/// What kind of file or text an export writes.
package struct ExportStyle: Sendable {
    /// It has no say if there is a `writer`.
    package var format: ExportFormat
    package private(set) var writer: FileWriter?
    package var hasHeader: Bool = true
    package var formulas: FormulaHandling = .count()
    /// With tabs, quotes only where a spreadsheet needs them to paste.
    var isForClipboard = false

    package init(_ format: ExportFormat, formulas: FormulaHandling = .count()) {
        self.format = format
        self.formulas = formulas
    }

    package init(writer: FileWriter) {
        format = .csv
        self.writer = writer
    }

    /// What `--to` calls it.
    package var identifier: String { writer?.fileExtension ?? format.rawValue }

    package var title: String { writer?.title ?? format.title }

    package var fileExtension: String { writer?.fileExtension ?? format.fileExtension }

    /// Whether the columns' types have a say in what is written.
    package var isTyped: Bool { writer != nil || format.isTyped }

    var isJSON: Bool { format == .json || format == .jsonl }
}

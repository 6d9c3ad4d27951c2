/// What kind of file or text an export writes.
package struct ExportStyle: Sendable {
    /// It has no say if there is a `writer`.
    package var format: ExportFormat
    package private(set) var writer: FileWriter?
    package var hasHeader: Bool = true
    /// Puts an apostrophe before what a spreadsheet would compute.
    package var protectsFormulas: Bool = false
    /// With tabs, quotes only where a spreadsheet needs them to paste.
    var isForClipboard = false

    package init(_ format: ExportFormat, protectsFormulas: Bool = false) {
        self.format = format
        self.protectsFormulas = protectsFormulas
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

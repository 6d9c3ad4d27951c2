import CombinedFormat
import DelimitedFormat
import DuckDBFormat
import JSONFormat
import ParquetFormat
import PhotoFormat
import PostgresFormat
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanReports
import RowanSupport
import RowanTables
import SQLiteFormat
import TrinoFormat
import WorkbookFormat

extension [Format] {
    /// The formats that Rowan reads. A source is opened by the first that recognises it.
    package static let builtIn: [Format] = [.postgres, .trino, .photos, .folder(of: files)] + files

    private static let files: [Format] = binary + [.archive(of: binary + text)] + text
    private static let binary: [Format] = [.sqlite, .duckDB, .parquet] + Format.workbooks
    private static let text: [Format] = [.json, .delimited]

}

extension ExportStyle {
    /// One for each kind of file that Rowan exports to.
    package static let all: [ExportStyle] =
        ExportFormat.allCases.map { ExportStyle($0) }
        + [FileWriter.workbook, .parquet].map(ExportStyle.init(writer:))
}

extension Report {
    /// Writes it as a workbook, and returns what the user should be told.
    package func writeWorkbook(progress: WorkProgress, to write: Export.Output) throws -> [Finding]
    {
        let (file, findings) = try workbook(progress: progress)
        try file.contents().copy(to: write)
        return findings
    }
}

extension TableSource {
    /// Opens a file in any of the formats that Rowan reads.
    package convenience init(
        opening location: FileLocation, options: ReadOptions = ReadOptions(),
        defersCounting: Bool = false
    ) throws {
        try self.init(
            opening: location, options: options, formats: .builtIn, defersCounting: defersCounting)
    }

    /// A table that is held in some text, and not in a file.
    package convenience init(text: String, options: ReadOptions = ReadOptions()) throws {
        try self.init(
            location: .untitled, origin: .stream(MemorySource(bytes: Array(text.utf8))),
            options: options, formats: .builtIn)
    }

    /// A table that has no file yet.
    package static func untitled() throws -> TableSource {
        var options = ReadOptions()
        options.hasHeader = true
        return try TableSource(text: "Column 1,Column 2,Column 3\n,,\n", options: options)
    }
}

import DelimitedFormat
import JSONFormat
import ParquetFormat
import PhotoFormat
import PostgresFormat
import RowanExport
import RowanFormatKit
import RowanSupport
import SQLiteFormat
import Translation
import TrinoFormat
import WorkbookFormat

extension [Format] {
    /// The formats that Rowan reads. A source is opened by the first that recognises it.
    package static let builtIn: [Format] =
        [.postgres, .trino, .photos, .sqlite, .parquet] + Format.workbooks
        + [
            .json, .delimited,
        ]

    package func open(_ input: SourceInput) throws -> (format: Format, reader: any RecordReader) {
        if let scheme = input.location.address?.scheme,
            !contains(where: { $0.addresses?.schemes.contains(scheme) == true })
        {
            throw DataError.unsupported(kind: tr("an address that begins with %s://", scheme))
        }
        guard let format = try first(where: { try $0.recognizes(input) }) else {
            throw DataError.unsupported(kind: tr("data of an unknown kind"))
        }
        return (format, try format.open(input))
    }
}

extension ExportStyle {
    /// One for each kind of file that Rowan exports to.
    package static let all: [ExportStyle] =
        ExportFormat.allCases.map { ExportStyle($0) }
        + [FileWriter.workbook, .parquet].map(ExportStyle.init(writer:))
}

import DelimitedFormat
import FileSupport
import FormatSupport
import JSONFormat
import PhotoFormat
import SQLiteFormat
import Translation

extension [Format] {
    /// The formats that Rowan reads. A source is opened by the first that recognises it.
    package static let builtIn: [Format] = [.photos, .sqlite, .json, .delimited]

    package func open(_ input: SourceInput) throws -> (format: Format, reader: any RecordReader) {
        guard let format = try first(where: { try $0.recognizes(input) }) else {
            throw DataError.unsupported(kind: tr("data of an unknown kind"))
        }
        return (format, try format.open(input))
    }
}

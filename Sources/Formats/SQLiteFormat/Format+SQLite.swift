import RowanFormatKit
import RowanSupport
import Translation

extension Format {
    package static let sqlite: Format = Format(
        name: tr("a database"), fileExtensions: ["sqlite", "db"], saving: .inTransaction,
        recognizes: { $0.head.starts(with: "SQLite format 3\0".utf8) },
        open: { input in
            guard input.isPlainFile else {
                throw DataError.unsupported(
                    kind: tr("an SQLite database that is compressed or piped"))
            }
            return try SQLiteReader(input.location, options: input.options)
        })
}

extension DataError {
    static func sqlite(_ message: String) -> DataError { .rejected(by: "SQLite", message: message) }
}

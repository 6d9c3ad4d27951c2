import RowanFormatKit
import RowanSQL
import RowanSupport
import Translation

extension Format {
    /// A database of DuckDB's own, which is only read.
    package static let duckDB: Format = Format(
        name: tr("a DuckDB database"), fileExtensions: ["duckdb"],
        saving: .asCopy(fileExtension: "parquet"),
        recognizes: {
            $0.head.dropFirst(8).starts(with: "DUCK".utf8) && $0.head.prefix(20).contains(0)
        },
        open: { input in
            guard input.isPlainFile, let path = input.location.resolved else {
                throw DataError.unsupported(
                    kind: tr("a DuckDB database that is compressed or piped"))
            }
            return try SQLError.asDataError {
                try DuckDBReader(path: path.description, table: input.options.table)
            }
        })
}

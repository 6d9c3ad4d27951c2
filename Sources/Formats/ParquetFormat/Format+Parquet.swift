import RowanExport
import RowanFormatKit
import Translation

extension Format {
    package static let parquet: Format = Format(
        name: tr("a Parquet file"), fileExtensions: ["parquet"],
        saving: .asCopy(fileExtension: "parquet"), prepare: ParquetFile.startSpare,
        recognizes: { input in
            // A line of text may start with the same four letters.
            ["PAR1", "PARE"].contains { input.head.starts(with: $0.utf8) }
                && (input.fileExtension == "parquet"
                    || input.head.prefix(64).contains { $0 < .space && !$0.isLineEnd && $0 != .tab })
        },
        open: { try ParquetReader(ParquetFile($0)) })
}

extension FileWriter {
    package static let parquet: FileWriter = FileWriter(fileExtension: "parquet", title: "Parquet")
    {
        try ParquetWriter($0).write(to: $1, progress: $2)
    }
}

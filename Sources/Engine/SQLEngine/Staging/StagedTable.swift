import FileSupport
import QueryEngine
import TableCore

/// Some columns of an export's rows, in a temporary file that DuckDB can read any number of times.
package struct StagedTable {
    private struct Encoder: RowEncoder {
        var columns: [StagedColumn]
        let hasPositions: Bool
        var longestLine = 0

        mutating func encode(
            row: Int, of cells: BatchCells, at position: Int, to sink: inout ByteSink
        ) {
            let start = sink.count
            sink.reserve(24)
            if hasPositions { String(position).withBytes { _ = sink.put($0) } }
            columns.withUnsafeMutableBufferPointer { [hasPositions] columns in
                for index in columns.indices {
                    if index > 0 || hasPositions { sink.put(.comma) }
                    columns[index].write(row: row, of: cells, to: &sink)
                }
            }
            sink.put(.lineFeed)
            longestLine = max(longestLine, sink.count &- start)
        }
    }

    /// The name of the column of `source` that holds each row's position, if that was asked for.
    static let positionName = "position"

    package private(set) var columns: [StagedColumn]
    /// What stands for it after FROM. Its columns have the names that `name(at:)` gives.
    package let source: String

    /// The file must be empty, and stay open for as long as `source` is used.
    package init(
        _ columns: [StagedColumn], of export: Export, numbersRows: Bool = false, in file: OpenFile,
        progress: WorkProgress
    ) throws {
        var export = export
        export.columns = columns.map { export.table.columnIDs[$0.place] }
        // A line of one NULL would be skipped as empty.
        let hasPositions = numbersRows || columns.count < 2
        let encoders = try export.encodeRows(
            with: Encoder(columns: columns, hasPositions: hasPositions), progress: progress,
            write: file.append)
        self.columns = columns
        for encoder in encoders {
            for index in columns.indices { self.columns[index].add(encoder.columns[index]) }
        }
        let types =
            (hasPositions ? ["'\(Self.positionName)': 'BIGINT'"] : [])
            + self.columns.enumerated().map { "'\(Self.name(at: $0))': '\($1.type)'" }
        let lineLimit = max((encoders.map(\.longestLine).max() ?? 0) + 1024, 2 << 20)
        source = """
            read_csv('\(file.sharedPath)', auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', \
            new_line = '\\n', allow_quoted_nulls = false, compression = 'none', max_line_size = \(lineLimit), \
            columns = {\(types.joined(separator: ", "))})
            """
    }

    package static func name(at index: Int) -> String { "c\(index)" }
}

/// A table that DuckDB can read from its own file, with no staging.
package protocol SQLReadable: Sendable {
    var file: OpenFile { get }
    /// What stands for it after FROM. It throws if the file is no longer as it was opened.
    func source() throws -> String
    func expression(forColumn place: Int) -> String
}

import RowanExecution
import RowanFiles
import RowanSupport
import RowanTables

/// Copies of some rows of a table, any of which can be had at once. Reading them from the table in another order
/// than its own would cost a block of the file for each.
package final class RowStore: Sendable {
    /// A row is its number of cells, a word for each, and their text.
    private struct Worker: ScanWorker {
        let sink = Sink()
        let file: OpenFile
        let ends: Locked<[Int]>
        var lengths: [Int] = []
        let outcome: Void = ()

        final class Sink { var bytes = ByteSink() }

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
            for row in rows { lengths.append(Self.write(row, of: cells, to: &sink.bytes)) }
        }

        mutating func deliver() throws {
            try file.append(sink.bytes.bytes)
            sink.bytes.count = 0
            ends.withLock { ends in
                for length in exchange(&lengths, with: []) {
                    ends.append(ends[ends.count - 1] + length)
                }
            }
        }

        private static func write(_ row: Int, of cells: BatchCells, to sink: inout ByteSink) -> Int
        {
            let start = sink.count
            let indices = cells.cells(inRow: row)
            sink.reserve(8 * indices.count + 8)
            sink.put(value: indices.count)
            for (column, index) in indices.enumerated() {
                sink.put(
                    value: cells[index].count << 4 | Int(
                        cells.notation(row: row, column: column).rawValue) << 2
                        | Int(cells.kind(ofCell: index).rawValue))
            }
            for index in indices {
                sink.reserve(cells[index].count)
                sink.put(cells[index])
            }
            return sink.count - start
        }
    }

    private let rows: RowList
    private let table: any Table
    private let file: OpenFile
    private let bounds: [Int]

    /// `rows` are ascending.
    init(_ rows: RowList, of table: any Table, progress: WorkProgress) throws {
        let file = try OpenFile.temporary()
        let ends = Locked([0])
        try Scan(table: table, rows: rows, progress: progress).run { _ in
            Worker(file: file, ends: ends)
        }
        self.rows = rows
        self.table = table
        self.file = file
        bounds = ends.value
    }

    /// A batch of that one row. It is slow for a row that was not copied.
    package func batch(of row: Int) throws -> RecordBatch {
        guard let index = rows.place(of: row) else {
            let around = try table.batch(containing: row)
            var builder = RecordBatch.Builder(firstRow: row, cellLimit: .max)
            try builder.copyRecord(of: around, row: row, cellCount: around.cellCount(inRow: row))
            return builder.batch
        }
        let bytes = try FileSource(file: file, knownSize: bounds[index + 1]).bytes(
            in: bounds[index]..<bounds[index + 1])
        let words = bytes.withUnsafeBytes { raw in
            (0..<raw.loadUnaligned(as: Int.self)).map {
                raw.loadUnaligned(fromByteOffset: 8 + 8 * $0, as: Int.self)
            }
        }
        var end = 8 + 8 * words.count
        let spans = words.map { word in
            end += word >> 4
            return (end - word >> 4)..<end
        }
        return RecordBatch(
            firstRow: row, text: bytes, spans: spans, recordBounds: [0, words.count],
            kinds: words.map { Field.Kind(rawValue: UInt8($0 & 3)) ?? .text },
            notations: words.contains { $0 & 12 != 0 }
                ? words.map { Notation(rawValue: UInt8($0 >> 2 & 3)) ?? .unknown } : [])
    }
}

extension RecordBatch {
    /// For a batch of one row.
    package func text(at place: Int?) -> String { text(row: firstRow, column: place ?? -1) }
}

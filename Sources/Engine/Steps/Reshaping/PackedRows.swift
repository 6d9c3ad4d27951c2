import CScan
import RowanFiles
import RowanSupport
import RowanTables

/// Some columns of a table's rows, to be read in any order. Those that are too many for memory go to a temporary file.
final class PackedRows: Sendable {
    private static let mostBytesInMemory = 160 << 20

    /// Each cell is its length with its kind and its notation, in one byte for a short plain text and otherwise in seven, and its bytes.
    private let memory: [UInt8]
    private let file: OpenFile?
    private let starts: [Int]

    /// `visit` is given each batch too, which has the `others` columns as well.
    init(
        _ places: [Int], of table: any Table, alsoReading others: [ColumnID],
        progress: WorkProgress,
        visit: (Range<Int>, BatchCells) throws -> Void
    ) throws {
        var sink = ByteSink()
        var starts = [0]
        var file: OpenFile?
        var writtenCount = 0
        try table.forEachBatch(
            in: 0..<table.rowCount, columns: ColumnSet(places.map { table.columnIDs[$0] } + others)
        ) { rows, cells in
            try progress.report(rows.lowerBound, of: table.rowCount)
            try visit(rows, cells)
            for row in rows {
                for place in places {
                    let cell = cells[row, place]
                    let marks = (
                        cells.kind(row: row, column: place), cells.notation(row: row, column: place)
                    )
                    sink.reserve(cell.count + 40)
                    if cell.count < 255, marks == (.text, .unknown) {
                        sink.put(UInt8(cell.count))
                    } else {
                        sink.put(255)
                        sink.put(marks.0.rawValue)
                        sink.put(marks.1.rawValue)
                        sink.put(value: UInt32(truncatingIfNeeded: cell.count))
                    }
                    sink.put(cell, within: cells.text)
                }
                starts.append(writtenCount + sink.count)
            }
            guard sink.count > (file == nil ? Self.mostBytesInMemory : 1 << 20) else { return }
            file = try file ?? .temporary()
            try file?.append(sink.bytes)
            writtenCount += exchange(&sink.count, with: 0)
        }
        try file?.append(sink.bytes)
        memory = file == nil ? Array(sink.bytes) : []
        self.file = file
        self.starts = starts
    }

    /// Has the processor fetch a row that is soon to be read.
    @inline(__always)
    func prefetch(row: Int) {
        if file == nil {
            memory.withUnsafeBufferPointer {
                scan_prefetch($0.baseAddress?.advanced(by: starts[row]))
            }
        }
    }

    /// Visits a row's cells, each with the buffer that it is in.
    @inline(__always)
    func forEachCell(
        ofRow row: Int,
        _ visit: (
            _ cell: UnsafeBufferPointer<UInt8>, _ whole: UnsafeBufferPointer<UInt8>, Field.Kind,
            Notation
        ) -> Void
    ) throws {
        var range = starts[row]..<starts[row + 1]
        var bytes = memory
        if let file {
            bytes = try FileSource(file: file, knownSize: range.upperBound).bytes(in: range)
            range = bytes.indices
        }
        bytes.withUnsafeBufferPointer { bytes in
            var offset = range.lowerBound
            while offset < range.upperBound {
                var count = Int(bytes[offset])
                var marks = (Field.Kind.text, Notation.unknown)
                if count == 255 {
                    marks = (
                        Field.Kind(rawValue: bytes[offset + 1]) ?? .text,
                        Notation(rawValue: bytes[offset + 2]) ?? .unknown
                    )
                    count = Int(
                        UnsafeRawBufferPointer(bytes).loadUnaligned(
                            fromByteOffset: offset + 3, as: UInt32.self))
                    offset += 6
                }
                visit(
                    .init(start: bytes.baseAddress?.advanced(by: offset &+ 1), count: count), bytes,
                    marks.0, marks.1)
                offset &+= count &+ 1
            }
        }
    }
}

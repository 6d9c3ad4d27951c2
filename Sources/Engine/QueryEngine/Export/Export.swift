import FileSupport
import TableCore
import Translation

package struct ExportStyle: Equatable, Sendable {
    package var format: ExportFormat
    package var hasHeader: Bool = true
    /// Puts an apostrophe before what a spreadsheet would compute.
    package var protectsFormulas: Bool = false
    /// With tabs, quotes only where a spreadsheet needs them to paste.
    var isForClipboard = false

    package init(_ format: ExportFormat, protectsFormulas: Bool = false) {
        self.format = format
        self.protectsFormulas = protectsFormulas
    }

    var isJSON: Bool { format == .json || format == .jsonl }
}

/// Streams the records that a query shows, or some of them, in its order and with its columns.
package struct Export: Sendable {
    package typealias Output = @Sendable (UnsafeBufferPointer<UInt8>) throws -> Void
    /// Gets some bytes, and where each row ends in them.
    private typealias ChunkHandler =
        @Sendable (UnsafeBufferPointer<UInt8>, [(row: Int, end: Int)]) throws -> Void

    private final class Worker: ScanWorker {
        private let writer: RowWriter
        private let firstRow: Int?
        private let handle: ChunkHandler
        private var sink = ByteSink()
        private var ends: [(row: Int, end: Int)] = []
        /// How many cells were repaired.
        private(set) var outcome = 0

        init(writer: RowWriter, firstRow: Int?, handle: @escaping ChunkHandler) {
            self.writer = writer
            self.firstRow = firstRow
            self.handle = handle
        }

        func visit(_ rows: inout [Int], in cells: BatchCells) {
            for row in rows {
                outcome += writer.write(row: row, of: cells, isFirst: row == firstRow, to: &sink)
                ends.append((row, sink.count))
            }
        }

        func deliver() throws {
            try handle(sink.bytes, ends)
            sink.count = 0
            ends.removeAll(keepingCapacity: true)
        }
    }

    private let shown: any QueryResult
    private let table: any Table
    private let positions: RangeSet<Int>?
    package var style: ExportStyle
    package var cellLimit = Int.max
    /// The columns to write, in place of those that the query shows.
    package var columns: [ColumnID]?

    /// Without `positions`, all the records. Their cells are those that `table` has now.
    package init(
        _ shown: any QueryResult, of table: any Table, at positions: RangeSet<Int>? = nil,
        style: ExportStyle
    ) {
        self.shown = shown
        self.table = table
        self.positions = positions
        self.style = style
    }

    package var rowCount: Int { positions?.numberCount ?? shown.count }

    /// Returns what the user should be told.
    @discardableResult
    package func run(progress: WorkProgress = WorkProgress(), write: @escaping Output) throws
        -> [Warning]
    {
        let subset = shown.rows(at: positions, from: table)
        let writer = RowWriter(
            style,
            places: try columns?.map(table.requirePlace) ?? shown.query.shownColumns(in: table),
            in: table)
        try writer.opening(
            hasNames: style.hasHeader && table.schema.hasHeader
        ).withUnsafeBufferPointer(write)
        let repaired =
            try subset.rows.isAscending
            ? scan(subset, with: writer, progress: progress) { bytes, _ in try write(bytes) }
            : reorder(subset, with: writer, progress: progress, write: write)
        try writer.closing.withUnsafeBufferPointer(write)
        guard repaired > 0 else { return [] }
        let message =
            tr(
                "Bytes that are not %s were written as U+FFFD in %s",
                table.schema.encoding, repaired.counting(.cells))
        return [Warning(message: message, row: nil)]
    }

    /// Returns how many cells were repaired.
    private func scan(
        _ subset: RowSubset, with writer: RowWriter, progress: WorkProgress,
        handle: @escaping ChunkHandler
    ) throws -> Int {
        try Scan(
            table: subset.table, rows: subset.ascendingRows,
            columns: ColumnSet(columns ?? shown.query.columns, cellLimit: cellLimit),
            progress: progress
        )
        .run { _ in Worker(writer: writer, firstRow: subset.rows.first, handle: handle) }.reduce(
            0, +)
    }

    private func reorder(
        _ subset: RowSubset, with writer: RowWriter, progress: WorkProgress, write: Output
    ) throws -> Int {
        let positions = try SharedBuffer<UInt32>(count: subset.table.rowCount)
        let spool = Accumulator<OrderedSpool?>(nil)
        let count = subset.rows.count
        for (position, row) in subset.rows.enumerated() {
            positions.values[row] = UInt32(position)
        }
        let repaired = try scan(subset, with: writer, progress: progress.part(0, 0.7)) {
            bytes, ends in
            spool.value =
                spool.value ?? OrderedSpool(count: count, usualSize: bytes.count / ends.count)
            var start = 0
            for (row, end) in ends {
                try spool.value?.add(
                    .init(rebasing: bytes[start..<end]), at: Int(positions.values[row]))
                start = end
            }
        }
        var bytes: [UInt8] = []
        for position in 0..<count {
            try spool.value?.withNext { bytes += $0 }
            guard bytes.count >= 1 << 20 || position == count - 1 else { continue }
            try progress.part(0.7, 1).report(position, of: count)
            try bytes.withUnsafeBufferPointer(write)
            bytes.removeAll(keepingCapacity: true)
        }
        return repaired
    }
}

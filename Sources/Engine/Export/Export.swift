import RowanExecution
import RowanFiles
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Streams the records that a query shows, or some of them, in its order and with its columns.
package struct Export: Sendable {
    package typealias Output = @Sendable (UnsafeBufferPointer<UInt8>) throws -> Void
    /// Gets some bytes and, if the rows are to be reordered, where each ends in them.
    private typealias ChunkHandler =
        @Sendable (UnsafeBufferPointer<UInt8>, [(position: Int, end: Int)]) throws -> Void

    private struct TextEncoder: RowEncoder {
        let writer: RowWriter
        var tally = ExportTally()

        mutating func encode(
            row: Int, of cells: BatchCells, at position: Int, to sink: inout ByteSink
        ) throws {
            try writer.write(row: row, of: cells, at: position, to: &sink, tally: &tally)
        }
    }

    private final class Worker<Encoder: RowEncoder>: ScanWorker {
        private(set) var outcome: Encoder
        private let rows: RowList
        /// Each row's position, if the rows are not ascending.
        private let positions: SharedBuffer<UInt32>?
        private let handle: ChunkHandler
        private var sink = ByteSink()
        private var ends: [(position: Int, end: Int)] = []

        init(
            encoder: Encoder, rows: RowList, positions: SharedBuffer<UInt32>?,
            handle: @escaping ChunkHandler
        ) {
            outcome = encoder
            self.rows = rows
            self.positions = positions
            self.handle = handle
        }

        func visit(_ wanted: inout [Int], in cells: BatchCells) throws {
            guard let first = wanted.first else { return }
            let start = positions == nil ? rows.count(before: first) : 0
            // Each use of a property of a class is checked, so the loop gets them as arguments.
            func encode(
                with encoder: inout Encoder, to sink: inout ByteSink,
                ends: inout [(position: Int, end: Int)]
            ) throws {
                let positions = positions?.values
                for (index, row) in wanted.enumerated() {
                    let position = positions.map { Int($0[row]) } ?? start + index
                    try encoder.encode(row: row, of: cells, at: position, to: &sink)
                    if positions != nil { ends.append((position, sink.count)) }
                }
            }
            try encode(with: &outcome, to: &sink, ends: &ends)
        }

        func deliver() throws {
            try handle(sink.bytes, ends)
            sink.count = 0
            ends.removeAll(keepingCapacity: true)
        }
    }

    private let shown: any QueryResult
    package let table: any Table
    private let positions: RangeSet<Int>?
    package var style: ExportStyle
    package var cellLimit = Int.max
    /// The columns to write, in place of those that the query shows.
    package var columns: [ColumnID]?
    /// What the table is called, for a kind of file that names it.
    package var name: String?
    /// How the name of its file ends, for a kind of file whose content has to agree with that.
    package var ending: String = ""
    /// Whether the source tells a null from an empty text, for a kind of file that does too.
    package var hasNulls: Bool = false
    /// Gives the rows in place of the table, so that a server's need not be held.
    package var stream: (any RowStream)?
    private let streamedCount = Locked(0)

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

    package init(_ answer: Answer, style: ExportStyle) {
        self.init(answer.rows, of: answer.table, style: style)
        stream = answer.stream
    }

    package var withoutRows: Export { Export(shown, of: table, at: RangeSet(), style: style) }

    /// For a stream, it is known only after the run.
    package var rowCount: Int {
        stream == nil ? positions?.numberCount ?? shown.count : streamedCount.value
    }

    /// The places in the table of the columns that are written.
    package func places() throws -> [Int] {
        try columns?.map(table.requirePlace) ?? shown.query.shownColumns(in: table)
    }

    /// The records by the rows that an encoder is given.
    package var scannedOrder: IdentityOrder { rows.table.order }

    /// The rows that it writes, in its order.
    package var rows: RowSubset { shown.rows(at: positions, from: table) }

    /// Returns what the user should be told.
    @discardableResult
    package func run(progress: WorkProgress = WorkProgress(), write: @escaping Output) throws
        -> [Finding]
    {
        if let stream, style.writer != nil {
            let spooled = try stream.spooled().table
            var whole = Export(Arrangement(spooled), of: spooled, style: style)
            whole.columns = try places().map(ColumnID.init(place:))
            whole.name = name
            whole.ending = ending
            whole.hasNulls = true
            streamedCount.withLock { $0 = spooled.rowCount }
            return try whole.run(progress: progress, write: write)
        }
        if let writer = style.writer {
            let file = try OpenFile.temporary()
            let findings = try writer.write(self, file, progress)
            try file.contents().copy(to: write)
            return findings
        }
        let writer = RowWriter(style, places: try places(), in: table)
        var tally = ExportTally()
        try writer.opening(hasNames: style.hasHeader && table.schema.hasHeader, tally: &tally)
            .withUnsafeBufferPointer(write)
        let encoder = TextEncoder(writer: writer)
        let encoders =
            try stream.map {
                [try encodeRows(of: $0, with: encoder, progress: progress, write: write)]
            }
            ?? encodeRows(with: encoder, progress: progress, write: write)
        try writer.closing.withUnsafeBufferPointer(write)
        for encoder in encoders { tally.add(encoder.tally) }
        return findings(onRepairing: tally.repairedCount)
            + tally.formulaFindings(under: style.formulas)
    }

    /// What to say of so many cells that were not valid text.
    package func findings(onRepairing count: Int) -> [Finding] {
        let message = tr(
            "Bytes that are not %s were written as U+FFFD in %s", table.schema.encoding,
            count.counting(.cells))
        return count == 0 ? [] : [Finding(.invalidText, message, count: count)]
    }

    /// Writes what copies of the encoder make of the rows, in the export's order, and returns the copies.
    package func encodeRows<Encoder: RowEncoder>(
        with encoder: Encoder, progress: WorkProgress, write: @escaping Output
    ) throws -> [Encoder] {

        let subset = rows
        return try subset.rows.isAscending
            ? scan(subset, with: encoder, positions: nil, progress: progress) { bytes, _ in
                try write(bytes)
            }
            : reorder(subset, with: encoder, progress: progress, write: write)
    }

    private func encodeRows(
        of stream: any RowStream, with first: TextEncoder, progress: WorkProgress, write: Output
    ) throws
        -> TextEncoder
    {
        var encoder = first
        var sink = ByteSink()
        var count = 0
        while let batch = try stream.next() {
            try batch.withCells { cells in
                for row in batch.rows {
                    try encoder.encode(
                        row: row, of: cells, at: count + row, to: &sink)
                }
            }
            try write(sink.bytes)
            sink.count = 0
            count += batch.rows.count
            try progress.report(count, of: max(table.rowCount, count))
        }
        streamedCount.withLock { $0 = count }
        return encoder
    }

    private func scan<Encoder: RowEncoder>(
        _ subset: RowSubset, with encoder: Encoder, positions: SharedBuffer<UInt32>?,
        progress: WorkProgress,
        handle: @escaping ChunkHandler
    ) throws -> [Encoder] {
        try scan(of: subset, progress: progress).run { _ in
            Worker(encoder: encoder, rows: subset.rows, positions: positions, handle: handle)
        }
    }

    func scan(of subset: RowSubset, progress: WorkProgress) -> Scan {
        Scan(
            table: subset.table, rows: subset.ascendingRows,
            columns: ColumnSet(columns ?? shown.query.columns, cellLimit: cellLimit),
            progress: progress)
    }

    private func reorder<Encoder: RowEncoder>(
        _ subset: RowSubset, with encoder: Encoder, progress: WorkProgress, write: @escaping Output
    ) throws -> [Encoder] {
        let positions = try SharedBuffer<UInt32>(count: subset.table.rowCount)
        let shared = Locked<OrderedSpool?>(nil)
        let count = subset.rows.count
        let positionOfRow = positions.values
        subset.rows.forEach(in: subset.rows.indices) {
            positionOfRow[$1] = UInt32(truncatingIfNeeded: $0)
        }
        let encoders = try scan(
            subset, with: encoder, positions: positions, progress: progress.part(0, 0.7)
        ) {
            bytes, ends in
            try shared.withLock { spool in
                let known = spool ?? OrderedSpool(count: count, usualSize: bytes.count / ends.count)
                spool = known
                var start = 0
                for (position, end) in ends {
                    try known.add(.init(rebasing: bytes[start..<end]), at: position)
                    start = end
                }
            }
        }
        try shared.value?.drain(progress: progress.part(0.7, 1), write: write)
        return encoders
    }
}

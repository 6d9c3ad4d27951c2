import RowanFiles
import RowanSupport
import Synchronization
import Translation

/// Keeps rows that can be had only once and in order, in a temporary file. One thread appends while others read.
package final class BatchSpool: Sendable {
    /// A batch's text is followed by where its cells end, where its records end, and the cells' kinds.
    private struct Entry {
        let rows: Range<Int>
        let bytes: Range<Int>
        let textCount: Int
        let cellCount: Int
    }

    private let file: OpenFile
    private let entries = Mutex<[Entry]>([])

    package init() throws { file = try .temporary() }

    package var rowCount: Int { entries.withLock { $0.last?.rows.upperBound ?? 0 } }

    /// The batch must hold whole records.
    package func append(_ batch: RecordBatch) throws {
        guard !batch.rows.isEmpty else { return }
        let (row, start) = entries.withLock {
            ($0.last?.rows.upperBound ?? 0, $0.last?.bytes.upperBound ?? 0)
        }
        guard start + batch.byteCount < Limits.spooledBytes, batch.byteCount < UInt32.max else {
            throw DataError.refused(
                tr(
                    "The cells take more than %s GB, the most that Rowan holds",
                    Limits.spooledBytes >> 30))
        }
        let entry = try batch.withCells { cells in
            var sink = ByteSink()
            sink.reserve(
                cells.text.count + 5 * cells.spans.count + 4 * cells.recordBounds.count + 32)
            for cell in cells.spans.indices { sink.put(cells[cell], within: cells.text) }
            let textCount = sink.count
            var end = 0
            for span in cells.spans {
                end &+= span.count
                sink.put(value: UInt32(truncatingIfNeeded: end))
            }
            for bound in cells.recordBounds { sink.put(value: UInt32(truncatingIfNeeded: bound)) }
            for kind in cells.kinds { sink.put(kind.rawValue) }
            try file.append(sink.bytes)
            return Entry(
                rows: row..<row + batch.rows.count, bytes: start..<start + sink.count,
                textCount: textCount, cellCount: cells.spans.count)
        }
        entries.withLock { $0.append(entry) }
    }

    package func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch {
        let entry = entries.withLock { all in
            all[all.indices.lastValue { all[$0].rows.lowerBound <= row }]
        }
        let bytes = try FileSource(file: file, knownSize: entry.bytes.upperBound).bytes(
            in: entry.bytes)
        return bytes.withUnsafeBytes { raw in
            var offset = entry.textCount
            func next() -> Int {
                defer { offset &+= 4 }
                return Int(raw.loadUnaligned(fromByteOffset: offset, as: UInt32.self))
            }
            var start = 0
            let spans = (0..<entry.cellCount).map { _ in
                let end = next()
                defer { start = end }
                return start..<start + min(end - start, cellLimit)
            }
            let bounds = (0...entry.rows.count).map { _ in next() }
            return RecordBatch(
                firstRow: entry.rows.lowerBound, text: Array(bytes[..<entry.textCount]),
                spans: spans, recordBounds: bounds,
                kinds: raw[offset...].map { Field.Kind(rawValue: $0) ?? .text })
        }
    }
}

/// The rows of a spool that is finished.
package struct SpooledTable: Table {
    package let schema: Schema
    private let spool: BatchSpool

    package init(_ spool: BatchSpool, schema: Schema) {
        self.spool = spool
        self.schema = schema
    }

    package var extent: Extent { .exactly(spool.rowCount) }

    package func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try spool.batch(containing: rows.lowerBound, cellLimit: columns.cellLimit)
    }
}

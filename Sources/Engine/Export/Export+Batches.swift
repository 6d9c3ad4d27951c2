import RowanExecution
import RowanSupport
import RowanTables

/// Some neighbouring rows of an export. It is valid only during the call that it is given to.
package struct ExportedRows {
    package let cells: BatchCells
    /// Where the rows are in `cells`.
    package let rows: [Int]
    /// Where the export's columns are in `cells`.
    package let places: [Int]
    /// The same rows as `Export.scannedOrder` counts them.
    package let scannedRows: [Int]
    /// The first one's place in the export, from 0.
    package let firstPosition: Int

    package init(
        cells: BatchCells, rows: [Int], places: [Int], scannedRows: [Int], firstPosition: Int
    ) {
        self.cells = cells
        self.rows = rows
        self.places = places
        self.scannedRows = scannedRows
        self.firstPosition = firstPosition
    }
}

/// Takes an export's rows many at a time, for a format that is written column by column. Each thread has its own.
package protocol BatchEncoder: AnyObject {
    associatedtype Outcome: Sendable

    func add(_ rows: ExportedRows) throws
    /// Encodes the rows since the last delivery, which are neighbours.
    func prepareDelivery() throws
    /// Encoders take turns, in the export's order.
    func deliver() throws
    var outcome: Outcome { get }
}

extension Export {
    /// About how much is read between two deliveries.
    private static let chunk = (bytes: 48 << 20, leastRows: 1 << 16)

    private struct Feeder<Encoder: BatchEncoder>: ScanWorker {
        let encoder: Encoder
        let scanned: RowList
        let places: [Int]

        var outcome: Encoder.Outcome { encoder.outcome }

        func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            guard let first = rows.first else { return }
            try encoder.add(
                ExportedRows(
                    cells: cells, rows: rows, places: places, scannedRows: rows,
                    firstPosition: scanned.count(before: first)))
        }

        func prepareDelivery() throws { try encoder.prepareDelivery() }
        func deliver() throws { try encoder.deliver() }
    }

    /// Packs a row so that it can be put in order: its number, and then each cell's length, kind, notation and text.
    private struct Packer: RowEncoder {
        let places: [Int]

        func encode(row: Int, of cells: BatchCells, at position: Int, to sink: inout ByteSink) {
            sink.reserve(4)
            sink.put(value: UInt32(truncatingIfNeeded: row))
            for place in places {
                let cell = cells[row, place]
                sink.reserve(cell.count &+ 40)
                sink.put(value: UInt32(truncatingIfNeeded: cell.count))
                sink.put(cells.kind(row: row, column: place).rawValue)
                sink.put(cells.notation(row: row, column: place).rawValue)
                sink.put(cell, within: cells.text)
            }
        }

        func unpack(_ bytes: UnsafeBufferPointer<UInt8>) throws -> (batch: RecordBatch, rows: [Int])
        {
            var builder = RecordBatch.Builder(
                firstRow: 0, cellLimit: .max, expectedBytes: bytes.count)
            var rows: [Int] = []
            var offset = 0
            func takeNumber() -> Int {
                defer { offset += 4 }
                return Int(
                    UnsafeRawBufferPointer(bytes).loadUnaligned(
                        fromByteOffset: offset, as: UInt32.self))
            }
            while offset < bytes.count {
                rows.append(takeNumber())
                for _ in places {
                    let length = takeNumber()
                    builder.append(.init(rebasing: bytes[offset + 2..<offset + 2 + length]))
                    try builder.endCell(
                        kind: Field.Kind(rawValue: bytes[offset]) ?? .text,
                        notation: Notation(rawValue: bytes[offset + 1]) ?? .unknown)
                    offset += 2 + length
                }
                builder.endRecord()
            }
            return (builder.batch, rows)
        }
    }

    /// Gives encoders all the rows, and returns their outcomes.
    package func encodeBatches<Encoder: BatchEncoder & SendableMetatype>(
        progress: WorkProgress, makeEncoder: @escaping @Sendable () -> Encoder
    ) throws -> [Encoder.Outcome] {
        let subset = rows
        let places = try places()
        guard !subset.rows.isAscending else {
            var scan = scan(of: subset, progress: progress)
            scan.chunk = Self.chunk
            return try scan.run { _ in
                Feeder(encoder: makeEncoder(), scanned: subset.rows, places: places)
            }
        }
        let packer = Packer(places: places)
        let state = Locked((encoder: makeEncoder(), position: 0, byteCount: 0))
        _ = try encodeRows(with: packer, progress: progress) { bytes in
            let (batch, scannedRows) = try packer.unpack(bytes)
            try state.withLock { state in
                try batch.withCells {
                    try state.encoder.add(
                        ExportedRows(
                            cells: $0, rows: [Int](counting: batch.rows),
                            places: Array(places.indices),
                            scannedRows: scannedRows, firstPosition: state.position))
                }
                state.position += scannedRows.count
                state.byteCount += batch.byteCount
                guard state.byteCount >= Self.chunk.bytes || state.position == subset.rowCount
                else { return }
                state.byteCount = 0
                try state.encoder.prepareDelivery()
                try state.encoder.deliver()
            }
        }
        return [state.value.encoder.outcome]
    }
}

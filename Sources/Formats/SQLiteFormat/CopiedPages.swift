import RowanFiles
import RowanFormatKit
import RowanTables
import Synchronization

/// Reads a view, or a table with no usable key. Neither can be entered in the middle, so its rows are
/// copied once to a temporary file, from which any page is read.
final class CopiedPages: TablePages {
    private struct Page {
        let firstRow: Int
        let bytes: Range<Int>
    }

    private static let bytesPerPage = 48 << 10

    private let database: Database
    private let table: Database.Table
    private let columnCount: Int
    private let copy: OpenFile
    private let pages = Mutex<[Page]>([])

    init(_ table: Database.Table, columnCount: Int, in database: Database) throws {
        self.database = database
        self.table = table
        self.columnCount = columnCount
        copy = try .temporary()
    }

    func count(posting tracker: LoadTracker) throws {
        tracker.loadInBackground { [self] in
            try database.readSnapshot { try copyRows(using: $0, posting: tracker) }
            try tracker.complete()
        }
        // The first rows come from that work too, so it cannot be put off.
        tracker.setPaused(false)
        _ = try tracker.wait {
            $0.rowCount > 2000 || $0.rowCount > 0 && pages.withLock { $0.count > 4 }
        }
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let page = pages.withLock { pages in
            pages[pages.indices.lastValue { pages[$0].firstRow <= rows.lowerBound }]
        }
        var builder = RecordBatch.Builder(firstRow: page.firstRow, cellLimit: columns.cellLimit)
        try FileSource(file: copy, knownSize: page.bytes.upperBound).bytes(in: page.bytes)
            .withUnsafeBufferPointer { bytes in
                var position = 0
                while position < bytes.count {
                    for _ in 0..<columnCount {
                        let length = Int(
                            UnsafeRawBufferPointer(bytes).loadUnaligned(
                                fromByteOffset: position + 1, as: UInt32.self))
                        builder.append(.init(rebasing: bytes[position + 5..<position + 5 + length]))
                        try builder.endCell(kind: Field.Kind(rawValue: bytes[position]) ?? .text)
                        position += 5 + length
                    }
                    builder.endRecord()
                }
            }
        return builder.batch
    }

    /// It never pauses, because the statement holds a lock until it ends.
    private func copyRows(using connection: Connection, posting tracker: LoadTracker) throws {
        connection.standInForUnknownCollations()
        connection.interrupt { !tracker.status.isLoading }
        let statement = try connection.prepare("SELECT * FROM \(table.name.asIdentifier)")
        if !table.isStored,
            let note = try connection.standIn.settle(for: statement, ofView: table.name)
        {
            tracker.post { $0.readWarnings.append(note) }
        }
        var rowCount = 0
        var size = 0
        var hasRow = try statement.step()
        while hasRow {
            var builder = RecordBatch.Builder(firstRow: rowCount, cellLimit: .max)
            while hasRow, builder.batch.byteCount < Self.bytesPerPage {
                try statement.addRow(to: &builder)
                hasRow = try statement.step()
            }
            let bytes = encoded(builder.batch)
            try copy.append(bytes)
            pages.withLock { [rowCount, size] in
                $0.append(Page(firstRow: rowCount, bytes: size..<size + bytes.count))
            }
            rowCount = builder.batch.rows.upperBound
            size = size + bytes.count
            tracker.post { $0.rowCount = rowCount }
        }
    }

    /// Each cell is its kind, its length in four bytes, and its text.
    private func encoded(_ batch: RecordBatch) -> [UInt8] {
        var bytes: [UInt8] = []
        for row in batch.rows {
            for column in 0..<columnCount {
                bytes.append(batch.kind(row: row, column: column).rawValue)
                batch.withBytes(row: row, column: column) { text in
                    withUnsafeBytes(of: UInt32(text.count)) { bytes += $0 }
                    bytes += text
                }
            }
        }
        return bytes
    }
}

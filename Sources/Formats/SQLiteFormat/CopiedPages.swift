import RowanFormatKit
import RowanTables
import Synchronization

/// Reads a view, or a table with no usable key. Neither can be entered in the middle, so its rows are
/// copied once to a temporary file, from which any page is read.
final class CopiedPages: TablePages {

    private static let bytesPerPage = 48 << 10

    private let database: Database
    private let table: Database.Table
    private let copy: BatchSpool
    private let pageCount = Atomic(0)

    init(_ table: Database.Table, in database: Database) throws {
        self.database = database
        self.table = table
        copy = try BatchSpool()
    }

    func count(posting tracker: LoadTracker) throws {
        tracker.loadInBackground { [self] in
            try database.readSnapshot { try copyRows(using: $0, posting: tracker) }
            try tracker.complete()
        }
        // The first rows come from that work too, so it cannot be put off.
        tracker.setPaused(false)
        _ = try tracker.wait {
            $0.rowCount > 2000 || $0.rowCount > 0 && pageCount.load(ordering: .relaxed) > 4
        }
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try copy.batch(containing: rows.lowerBound, cellLimit: columns.cellLimit)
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

        var hasRow = try statement.step()
        while hasRow {
            var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
            while hasRow, builder.batch.byteCount < Self.bytesPerPage {
                try statement.addRow(to: &builder)
                hasRow = try statement.step()
            }
            try copy.append(builder.batch)
            pageCount.add(1, ordering: .relaxed)
            tracker.post { $0.rowCount = copy.rowCount }
        }
    }

}

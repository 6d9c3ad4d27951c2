import RowanPlans
import RowanTables

/// Answers from a stored table's indexes and row ids.
struct IndexedTable: Executor {
    /// The most that it holds in memory for one lookup.
    private static let mostBytes = 64 << 20

    private let pages: KeyedPages
    private let indexes: TableIndexes
    private let table: Database.Table

    init(_ pages: KeyedPages, shape: TableShape, using connection: Connection) throws {
        self.pages = pages
        table = shape.table
        indexes = try TableIndexes(of: shape, key: pages.key, using: connection)
    }

    private var everyCell: String { "SELECT * FROM \(table.name.asIdentifier)" }

    func candidateRows(withAnyOf values: SoughtValues, inColumn place: Int) throws -> RangeSet<Int>?
    {
        // Only row ids can be compared here with the keys that start the pages.
        guard table.hasRowID else { return nil }
        let found: Set<Int>? = try pages.database.read { connection in
            guard let keys = try indexes.keys(withAnyOf: values, inColumn: place, using: connection)
            else { return nil }
            let statement = try connection.prepare(keys.sql, keys.arguments)
            var found = Set<Int>()
            while try statement.step() {
                if case .integer(let rowID) = statement.value(0) {
                    found.insert(pages.page(ofRowID: rowID))
                }
            }
            return found
        }
        // Where a save has written, the index no longer tells of the rows as they are shown.
        return found.map { RangeSet($0.union(pages.snapshot.pages).map(pages.rowNumbers(inPage:))) }
    }

    func candidateRecords(withAnyOf values: SoughtValues, inColumn place: Int) throws
        -> RecordBatch?
    {
        guard pages.snapshot.isEmpty else { return nil }
        return try pages.database.read { connection in
            guard let keys = try indexes.keys(withAnyOf: values, inColumn: place, using: connection)
            else { return nil }
            let statement = try connection.prepare(
                "\(everyCell) WHERE (\(pages.key.columns)) IN (\(keys.sql)) \(pages.key.order())",
                keys.arguments)
            var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
            while try statement.step() {
                try statement.addRow(to: &builder)
                guard builder.batch.byteCount <= Self.mostBytes else { return nil }
            }
            return builder.batch
        }
    }

    /// The stretches start at evenly spaced row ids. Where those have no gaps, they are evenly spaced rows.
    func sample(stretchCount: Int, length: Int, cellLimit: Int) throws -> RecordBatch? {
        guard let rowIDs = pages.rowIDs, pages.snapshot.isEmpty else { return nil }
        let span = Int128(rowIDs.upperBound) - Int128(rowIDs.lowerBound) + 1 - Int128(length)
        return try pages.database.read { connection in
            let statement = try connection.prepare(
                "\(everyCell) WHERE \(pages.key.isAtOrAfter) \(pages.key.order()) LIMIT \(length)")
            var builder = RecordBatch.Builder(firstRow: 0, cellLimit: cellLimit)
            for stretch in 0..<stretchCount {
                let start =
                    Int128(rowIDs.lowerBound) + span * Int128(stretch) / Int128(stretchCount - 1)
                statement.restart(with: [.integer(Int64(clamping: start))])
                while try statement.step() { try statement.addRow(to: &builder) }
            }
            return builder.batch
        }
    }
}

import FileSupport
import Synchronization
import TableCore
import Translation

/// Fetches one query's rows as far as they are wanted.
///
/// In the order of a primary key, each page is a query of its own. Otherwise the first page is, since a server finds that
/// much sooner, and the rest is a stream. A stream that was dropped starts again, and passes over the rows that it has given.
final class Cursor: Sendable {
    private struct Place {
        var rows = FetchedRows()
        var stream: (any RowStream)?
        var repeats = FetchedRecords.Repeats()
        /// How many rows the latest statement has given.
        var passCount = 0
        var lastKey: [String]?
        /// The numbers in `rows`: those that were new when they came, which ascend, and the others.
        var newNumbers = RangeSet<Int>()
        var oldNumbers = Set<Int>()
    }

    private static let largestPage = 50_000

    let query: Query
    private let table: ServerTable
    private let server: any Server
    private let records: FetchedRecords
    /// It is held while the server is waited for.
    private let place = Mutex(Place())
    private let published = Mutex(FetchedRows())

    init(_ query: Query, of table: ServerTable, on server: any Server, into records: FetchedRecords)
    {
        self.query = query
        self.table = table
        self.server = server
        self.records = records
    }

    var rows: FetchedRows { published.withLock { $0 } }

    /// Frees the server of its stream, unless that is being read.
    func suspend() { place.withLockIfAvailable { $0.stream = nil } }

    /// `report` hears how many rows there are, after each page.
    func fetch(atLeast wanted: Int, report: (Int) throws -> Void) throws {
        try place.withLock { place in
            defer { published.withLock { [rows = place.rows] in $0 = rows } }
            do {
                while place.rows.count < wanted, !place.rows.isComplete {
                    guard place.rows.count < Limits.fetchedRows else { throw Self.tooManyRows }
                    try advance(&place, by: wanted - place.rows.count)
                    try report(place.rows.count)
                }
            } catch {
                place.stream = nil
                throw error
            }
        }
    }

    static var tooManyRows: DataError {
        .refused(
            tr(
                "This needs a copy of the rows, and Rowan copies at most %s from a server. Use a pivot or an SQL tab, or export the rows that you need",
                Limits.fetchedRows.grouped))
    }

    private func advance(_ place: inout Place, by missing: Int) throws {
        let isKeyed =
            !table.key.isEmpty && !query.isOrdering && query.offset == 0 && query.limit == nil
        let isFirst = place.rows.count == 0 && place.stream == nil
        if isFirst, query.isPlain, let start = table.start {
            for batch in start.batches { try take(batch, at: &place, isFirstPass: true) }
            place.rows.isComplete = start.isWhole
        } else if isKeyed || isFirst && table.isRepeatable && missing <= Self.largestPage {
            var page = query
            let size = min(max(missing, ServerReader.pageSize), Self.largestPage)
            page.limit = min(size, query.limit ?? size)
            let stream = try start(page, at: &place, after: isKeyed ? place.lastKey : nil)
            while let batch = try stream.next() {
                try take(batch, at: &place, isFirstPass: query.isPlain)
            }
            place.rows.isComplete = place.passCount < size
        } else {
            let stream = try place.stream ?? start(query, at: &place, after: nil)
            let batch = try stream.next()
            try batch.map { try take($0, at: &place, isFirstPass: false) }
            // With no key, a row that has changed since an earlier pass is now listed twice.
            guard batch != nil || !table.key.isEmpty || place.passCount == place.rows.count else {
                throw DataError.changedOnServer
            }
            place.stream = batch == nil ? nil : stream
            place.rows.isComplete = batch == nil
        }
    }

    private func start(_ query: Query, at place: inout Place, after key: [String]?) throws
        -> any RowStream
    {
        var writer = StatementWriter(table, on: server)
        place.repeats = [:]
        place.passCount = 0
        return try server.start(writer.rows(of: query, after: key, countsSections: true))
    }

    private func take(_ batch: RecordBatch, at place: inout Place, isFirstPass: Bool) throws {
        place.passCount += batch.rows.count
        let firstNew = records.spool.rowCount
        let numbers = try records.add(batch, repeats: &place.repeats, isFirstPass: isFirstPass)
        for (row, number) in zip(batch.rows, numbers) {
            guard !place.newNumbers.contains(number), !place.oldNumbers.contains(number) else {
                continue
            }
            if (firstNew..<RecordID.storedLimit).contains(number) {
                place.newNumbers.insert(contentsOf: number..<number + 1)
            } else {
                place.oldNumbers.insert(number)
            }
            if let group = query.group {
                let key = batch.text(row: row, column: table.columns.count)
                let title = table.period(of: group)?.title(ofDay: key) ?? key
                if place.rows.sections.last?.title.utf8.elementsEqual(title.utf8) != true {
                    let size = Int(batch.text(row: row, column: table.columns.count + 1)) ?? 0
                    place.rows.sections.append(
                        .init(title: title, start: place.rows.count, rowCount: size))
                }
            }
            place.rows.append(number)
        }
        place.lastKey = table.key.map { batch.text(row: batch.rows.upperBound - 1, column: $0) }
    }
}

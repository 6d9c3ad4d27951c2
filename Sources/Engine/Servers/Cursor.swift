import RowanPlans
import RowanSQL
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Fetches one query's rows as far as they are wanted.
///
/// Every statement is read to its end before `fetch` returns, because an open one would hold its locks and its snapshot
/// for as long as the user looks at the rows. In the order of a primary key, each page starts after the last. In any other
/// order, the query is asked again with a limit several times larger, so all its passes cost little more than the last.
final class Cursor: Sendable {
    private struct Place {
        var rows = FetchedRows()
        /// Whether a statement has given any rows, even one that then failed.
        var hasMetRows = false
        var lastKey: [String]?
        /// The numbers that pages have listed: those that were new when they came, which ascend, and the others.
        var newNumbers = RangeSet<Int>()
        var oldNumbers = Set<Int>()
    }

    private static let largestPage = 50_000
    private static let growth = 4

    let query: Query
    private let table: SQLRelation
    private let server: any Server
    private let records: FetchedRecords
    /// It is held while the server is waited for.
    private let place = Mutex(Place())
    private let published = Mutex(FetchedRows())

    init(_ query: Query, of table: SQLRelation, on server: any Server, into records: FetchedRecords)
    {
        self.query = query
        self.table = table
        self.server = server
        self.records = records
    }

    var rows: FetchedRows { published.withLock { $0 } }

    /// `report` hears how many rows have come, after each batch.
    func fetch(atLeast wanted: Int, report: (Int) throws -> Void) throws {
        try place.withLock { place in
            defer { published.withLock { [rows = place.rows] in $0 = rows } }
            while place.rows.count < wanted, !place.rows.isComplete {
                guard place.rows.count < Limits.fetchedRows else { throw Self.tooManyRows }
                if table.seekingSign(for: query) != nil {
                    try fetchNextPage(of: wanted - place.rows.count, at: &place, report: report)
                } else {
                    try fetchFromTheTop(wanted, at: &place, report: report)
                }
            }
        }
    }

    static var tooManyRows: DataError {
        .refused(
            tr(
                "This needs a copy of the rows, and Rowan copies at most %s from a server. Use a pivot or an SQL tab, or export the rows that you need",
                Limits.fetchedRows.grouped))
    }

    private func fetchNextPage(
        of wanted: Int, at place: inout Place, report: (Int) throws -> Void
    ) throws {
        let size = min(max(wanted, ServerReader.pageSize), Self.largestPage)
        var writer = SQLWriter(table, in: server)
        let stream = try server.start(writer.page(of: query, size: size, after: place.lastKey))
        var repeats = FetchedRecords.Repeats()
        var count = 0
        while let batch = try stream.next() {
            count += batch.rows.count
            let firstNew = records.spool.rowCount
            // A row that has been given another key may come twice.
            for number in try records.add(batch, repeats: &repeats, isFirstPass: query.isPlain)
            where !place.newNumbers.contains(number) && !place.oldNumbers.contains(number) {
                if (firstNew..<RecordID.storedLimit).contains(number) {
                    place.newNumbers.insert(contentsOf: number..<number + 1)
                } else {
                    place.oldNumbers.insert(number)
                }
                place.rows.append(number)
            }
            place.lastKey = table.key.map { batch.text(row: batch.rows.upperBound - 1, column: $0) }
            try report(place.rows.count)
        }
        place.rows.isComplete = count < size
    }

    private func fetchFromTheTop(
        _ wanted: Int, at place: inout Place, report: (Int) throws -> Void
    ) throws {
        let isFirstPass = query.isPlain && !place.hasMetRows
        let known = table.start.flatMap {
            isFirstPass && ($0.isWhole || wanted <= ServerReader.pageSize) ? $0 : nil
        }
        let size = max(wanted, ServerReader.pageSize, place.rows.count * Self.growth)
        var writer = SQLWriter(table, in: server)
        let stream: any RowStream =
            try known.map {
                try TableStream($0.batches, limit: .max, columns: table.columns.map(\.column))
            }
            ?? server.start(writer.page(of: query, size: size > Limits.fetchedRows ? nil : size))
        var pass = FetchedRows()
        var repeats = FetchedRecords.Repeats()
        while let batch = try stream.next() {
            guard pass.count + batch.rows.count <= Limits.fetchedRows else {
                throw Self.tooManyRows
            }
            place.hasMetRows = true
            let numbers = try records.add(batch, repeats: &repeats, isFirstPass: isFirstPass)
            for (row, number) in zip(batch.rows, numbers) {
                noteSection(ofRow: row, in: batch, to: &pass)
                pass.append(number)
            }
            try report(max(pass.count, place.rows.count))
        }
        pass.isComplete = known?.isWhole ?? (pass.count < size)
        place.rows = try joining(place.rows, pass)
    }

    /// The latest pass replaces the earlier rows, so that none is listed twice or out of order if the table has changed.
    /// They keep their places only where nothing is sorted and they are sure to be told from the new ones.
    private func joining(_ earlier: FetchedRows, _ pass: FetchedRows) throws -> FetchedRows {
        guard earlier.count > 0, !query.isOrdering else { return pass }
        let listed = RangeSet(earlier.runs)
        if table.key.isEmpty {
            guard !pass.isComplete || listed.isSubset(of: RangeSet(pass.runs)),
                try server.picksRowsAtRandom(from: table)
            else { return pass }
        }
        var joined = earlier
        for number in pass.runs.joined() where !listed.contains(number) { joined.append(number) }
        joined.isComplete = pass.isComplete
        return joined
    }

    private func noteSection(ofRow row: Int, in batch: RecordBatch, to rows: inout FetchedRows) {
        guard let group = query.group else { return }
        let key = batch.text(row: row, column: table.columns.count)
        let title = table.period(of: group)?.title(ofDay: key) ?? key
        guard rows.sections.last?.title.utf8.elementsEqual(title.utf8) != true else { return }
        let size = Int(batch.text(row: row, column: table.columns.count + 1)) ?? 0
        rows.sections.append(.init(title: title, start: rows.count, rowCount: size))
    }
}

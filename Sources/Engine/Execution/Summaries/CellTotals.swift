import RowanPlans
import RowanSupport
import RowanTables

/// What some cells add up to, in any number of columns. It takes one scan and no memory for the values.
package struct CellTotals: Sendable {
    private typealias DateCell = (date: Timestamp, text: String)

    private struct Worker: ScanWorker {
        let columns: [(place: Int, reader: CellReader)]
        var outcome = CellTotals()

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
            for (place, reader) in columns {
                for row in rows {
                    let cell = cells[row, place]
                    guard cell.hasContent else { continue }
                    outcome.count += 1
                    guard cells.kind(row: row, column: place) == .text else { continue }
                    if let seconds = reader.duration(in: cell) {
                        outcome.durations.add(seconds)
                    } else if let number = reader.amount(in: cell) {
                        outcome.numbers.add(number)
                    } else if let date = reader.date(in: cell) {
                        outcome.dateCount += 1
                        outcome.widen(to: date) { String(decoding: cell, as: UTF8.self) }
                    }
                }
            }
        }
    }

    /// How many of the cells have content.
    package private(set) var count: Int = 0
    package private(set) var numbers: NumberTotals = NumberTotals()
    /// In seconds.
    package private(set) var durations: NumberTotals = NumberTotals()
    /// How those are to be written.
    package private(set) var durationSpelling: Spelling = Spelling()
    package private(set) var dateCount: Int = 0
    private var first: DateCell?
    private var last: DateCell?

    private init() {}

    /// The bands' rows are positions in `result`.
    package init(
        of bands: [CellBand], in result: any QueryResult, of table: any Table,
        progress: WorkProgress
    ) throws {
        durationSpelling.omitsSeconds = bands.flatMap(\.columns).compactMap(table.column).allSatisfy
        { !$0.type.isClock || $0.spelling.omitsSeconds }
        for (index, band) in bands.enumerated() {
            let subset = result.rows(at: band.rows, from: table).withoutNonRecords
            let columns = try band.columns.map(table.requirePlace).map {
                (place: $0, reader: CellReader(table.columns[$0]))
            }

            let scan = Scan(
                table: subset.table, rows: subset.ascendingRows,
                columns: ColumnSet(band.columns, cellLimit: 256),
                progress: progress.part(index, of: bands.count))
            for part in try scan.run({ _ in Worker(columns: columns) }) { add(part) }
        }
    }

    /// As the cells have them.
    package var earliestDate: String? { first?.text }
    package var latestDate: String? { last?.text }

    private mutating func add(_ other: CellTotals) {
        count += other.count
        dateCount += other.dateCount
        numbers.add(other.numbers)
        durations.add(other.durations)
        for case let end? in [other.first, other.last] { widen(to: end.date) { end.text } }
    }

    private mutating func widen(to date: Timestamp, text: () -> String) {
        if first.map({ date < $0.date }) != false { first = (date, text()) }
        if last.map({ date > $0.date }) != false { last = (date, text()) }
    }
}

import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables

/// Where each text of a column first comes among some rows, in the order of those rows.
package struct FirstAppearances {
    private var positions: [String: Int] = [:]

    /// Whether the rows are in their own order, and the user has not sorted them.
    private(set) var isUnsorted = true

    private init() {}

    package init(in column: ColumnID, of rows: RowSubset, progress: WorkProgress) throws {
        let place = try rows.table.requirePlace(of: column)
        let positionOfRow = Self.positionsOfRows(in: rows)
        isUnsorted = positionOfRow == nil
        let scan = Scan(
            table: rows.table, rows: rows.ascendingRows, columns: ColumnSet([column]),
            progress: progress)
        for found in try scan.run({ _ in
            AppearanceWorker(place: place, positionOfRow: positionOfRow)
        }) {
            positions.merge(found, uniquingKeysWith: min)
        }
    }

    /// Among the rows that a query shows. A stream of them is read only until all the `labels` have come.
    package init(
        of labels: Set<String>, in column: ColumnID, of table: any Table, shownBy query: Query,
        progress: WorkProgress
    ) throws {
        var query = query
        query.columns = [column]
        let planner = Planner(table, progress: progress.part(0, 0.5))
        guard table.hasOwnRules,
            let stream = try table.executor(for: query)?.rows(of: query, readAs: table.columns)
        else {
            try self.init(
                in: column, of: planner.orderedRecords(shownBy: query),
                progress: progress.part(0.5, 1))
            return
        }
        self.init()
        isUnsorted = query.sort.isEmpty
        var missing = labels.subtracting([""])
        while !missing.isEmpty, let batch = try stream.next() {
            for row in batch.rows {
                guard let label = missing.remove(batch.text(row: row, column: column.number)) else {
                    continue
                }
                positions[label] = labels.count - missing.count
            }
        }
    }

    /// A number that is less for a text that comes earlier. A text that never comes is last.
    func position(of text: String) -> Int { positions[text] ?? .max }

    /// Nil where the rows ascend, since their own numbers then put them in order.
    private static func positionsOfRows(in rows: RowSubset) -> [UInt32]? {
        guard !rows.rows.isAscending else { return nil }
        var positions = [UInt32](repeating: 0, count: rows.table.rowCount)
        rows.rows.forEach(in: rows.rows.indices) { position, row in
            positions[row] = UInt32(position)
        }
        return positions
    }
}

private struct AppearanceWorker: ScanWorker {
    private let place: Int
    private let positionOfRow: [UInt32]?
    private var texts = ValueTable()
    /// By the number of a text.
    private var firstPositions: [Int] = []

    init(place: Int, positionOfRow: [UInt32]?) {
        self.place = place
        self.positionOfRow = positionOfRow
    }

    var outcome: [String: Int] {
        let found = firstPositions.enumerated().map { number, position in
            (texts.values.withValue(number) { String(decoding: $0, as: UTF8.self) }, position)
        }
        return Dictionary(found, uniquingKeysWith: min)
    }

    mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
        let numbers = texts.numbers(of: rows, column: place, in: cells)
        firstPositions += repeatElement(.max, count: texts.values.count - firstPositions.count)
        for (row, number) in zip(rows, numbers) {
            let position = positionOfRow.map { Int($0[row]) } ?? row
            firstPositions[number] = min(firstPositions[number], position)
        }
    }
}

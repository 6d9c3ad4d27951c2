import RowanPlans
import RowanSupport
import RowanTables

/// Finds where Ctrl with an arrow goes in a spreadsheet: to the last filled cell before a gap, or across a gap
/// to the next filled cell.
package struct DataEdge {
    /// How many cells from the start the edge is, among those seen so far.
    package private(set) var distance: Int = -1
    private var previousIsFilled = false
    private var isInBlock = false

    package init() {}

    /// Takes the cell at the start, and then each further one. Returns false once the edge is known.
    package mutating func advance(isFilled: Bool) -> Bool {
        if distance == 0 { isInBlock = previousIsFilled && isFilled }
        if isInBlock, !isFilled { return false }
        distance += 1
        previousIsFilled = isFilled
        return distance == 0 || isInBlock || !isFilled
    }
}

extension Table {
    /// The position of the edge in a column of a result, going down or up from `start`.
    package func dataEdge(
        in column: ColumnID, of result: any QueryResult, from start: Int, goingDown: Bool,
        progress: WorkProgress
    ) throws -> Int {
        let place = try requirePlace(of: column)
        var rest = goingDown ? start..<result.count : 0..<start + 1
        var edge = DataEdge()
        // An edge is usually near. Each further stretch is much longer, since a sorted one is a scan of the whole file.
        var length = 64
        search: while !rest.isEmpty {
            let stretch = goingDown ? rest.prefix(length) : rest.suffix(length)
            rest = goingDown ? rest.dropFirst(length) : rest.dropLast(length)
            length *= 128
            let subset = result.rows(at: RangeSet(stretch), from: self)
            let filled = try Scan(
                table: subset.table, rows: subset.ascendingRows,
                columns: ColumnSet([column], cellLimit: 1), progress: progress
            ).run { _ in FilledRows(place: place, outcome: RowBits(count: subset.table.rowCount)) }
            for index in 0..<stretch.count {
                let row = subset.rows[goingDown ? index : stretch.count - 1 - index]
                guard edge.advance(isFilled: filled.contains { $0.contains(row) }) else {
                    break search
                }
            }
        }
        return start + (goingDown ? edge.distance : -edge.distance)
    }
}

private struct FilledRows: ScanWorker {
    let place: Int
    var outcome: RowBits

    mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
        for row in rows where !cells[row, place].isEmpty { outcome.insert(row) }
    }
}

import RowanEdits
import RowanTables

/// Some cells of one sheet.
struct SheetCells: Equatable, Sendable {
    private(set) var rowsByColumn: [Int: RangeSet<Int>] = [:]

    var isEmpty: Bool { rowsByColumn.isEmpty }

    var count: Int { rowsByColumn.values.reduce(0) { $0 + $1.numberCount } }

    /// The rows that have any of them.
    var rows: RangeSet<Int> { rowsByColumn.values.reduce(RangeSet()) { $0.union($1) } }

    subscript(column: Int) -> RangeSet<Int> { rowsByColumn[column] ?? RangeSet() }

    func contains(_ cell: CellAddress) -> Bool {
        rowsByColumn[cell.column]?.contains(cell.row) == true
    }

    /// The first of them in a range that is not its `exception`.
    func first(in range: CellRange, exception: CellAddress? = nil) -> CellAddress? {
        rowsByColumn.lazy.filter { range.columns.contains($0.key) }.compactMap { column, rows in
            rows.ranges(overlapping: range.rows).joined().lazy.map {
                CellAddress(row: $0, column: column)
            }.first { $0 != exception }
        }.min { ($0.row, $0.column) < ($1.row, $1.column) }
    }

    /// Those that are in a range, in no order.
    func all(in range: CellRange) -> [CellAddress] {
        rowsByColumn.filter { range.columns.contains($0.key) }.flatMap { column, rows in
            rows.ranges(overlapping: range.rows).joined().map {
                CellAddress(row: $0, column: column)
            }
        }
    }

    mutating func insert(_ rows: RangeSet<Int>, column: Int) {
        if !rows.isEmpty { rowsByColumn[column, default: RangeSet()].formUnion(rows) }
    }

    mutating func insert(_ rows: Range<Int>, column: Int) {
        if !rows.isEmpty { rowsByColumn[column, default: RangeSet()].insert(contentsOf: rows) }
    }

    mutating func remove(_ cell: CellAddress) {
        rowsByColumn[cell.column]?.remove(contentsOf: cell.row..<cell.row + 1)
        if rowsByColumn[cell.column]?.isEmpty == true { rowsByColumn[cell.column] = nil }
    }

    func union(_ other: SheetCells) -> SheetCells {
        SheetCells(
            rowsByColumn: rowsByColumn.merging(other.rowsByColumn) {
                RangeSet($0.rangeArray + $1.rangeArray)
            })
    }

    func subtracting(_ other: SheetCells) -> SheetCells {
        SheetCells(
            rowsByColumn: rowsByColumn.reduce(into: [:]) { result, entry in
                let rest = entry.value.without(other[entry.key])
                if !rest.isEmpty { result[entry.key] = rest }
            })
    }
}

extension RangeSet<Int> {
    /// The parts of its ranges that are in `range`, found by halving.
    func ranges(overlapping range: Range<Int>) -> [Range<Int>] {
        guard !isEmpty else { return [] }
        let all = ranges
        let start = (0..<all.count).lastValue { all[$0].lowerBound <= range.lowerBound }
        return all[start...].prefix { $0.lowerBound < range.upperBound }.map {
            $0.clamped(to: range)
        }.filter { !$0.isEmpty }
    }
}

extension SheetCells {
    init(_ cells: some Sequence<CellAddress>) {
        self.init(
            rowsByColumn: Dictionary(grouping: cells, by: \.column).mapValues {
                RangeSet($0.map { $0.row..<$0.row + 1 })
            })
    }
}

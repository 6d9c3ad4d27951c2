import RowanEdits
import RowanTables

/// Some cells of one sheet.
struct SheetCells: Equatable, Sendable {
    private(set) var rowsByColumn: [Int: RangeSet<Int>] = [:]

    var isEmpty: Bool { rowsByColumn.isEmpty }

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

    func subtracting(_ other: SheetCells) -> SheetCells {
        SheetCells(
            rowsByColumn: rowsByColumn.reduce(into: [:]) { result, entry in
                let rest = entry.value.without(other[entry.key])
                if !rest.isEmpty { result[entry.key] = rest }
            })
    }
}

extension SheetCells {
    /// The cells that edits give a value, where the file has them or will have. Those of a new row that are not given
    /// one may hold formulas with empty results, and stay.
    init(setBy edits: Edits, layout: SheetLayout, facts: SheetFacts) {
        self.init()
        let storedCount = layout.rowCount(in: facts)
        let isInPlace = edits.rows.onlyAppends(to: storedCount)
        let added =
            isInPlace
            ? edits.rows.runs(at: storedCount..<edits.rows.count(stored: storedCount)) : []
        let copies = RangeSet(added.filter { RecordID(number: $0.lowerBound).storedRow != nil })
        let columnCount = layout.columnCount(in: facts)
        for place in 0..<edits.columns.count(stored: columnCount) {
            let id = ColumnID(number: edits.columns.number(at: place))
            guard
                let own = id.storedPlace
                    ?? (edits.columns.onlyAppends(to: columnCount) ? place : nil)
            else { continue }
            let column = own + layout.firstColumn
            let set = edits.values(in: id).numbers
            let rows =
                set.ranges(overlapping: 0..<storedCount)
                + edits.rows.positions(of: set.intersection(RangeSet(added)).union(copies)).ranges
            insert(RangeSet(rows.map { $0.shifted(by: layout.firstRow) }), column: column)
            if edits.names[id] != nil, layout.header.rowCount > 0 {
                insert(layout.firstRow - 1..<layout.firstRow, column: column)
            }
        }
    }

    /// With the rows that edits add. If they move or delete anything, that is all the cells there could be.
    func includingRows(shiftedBy edits: Edits, layout: SheetLayout, facts: SheetFacts) -> SheetCells
    {
        let storedCount = layout.rowCount(in: facts)
        let isInPlace =
            edits.rows.onlyAppends(to: storedCount)
            && edits.columns.onlyAppends(to: layout.columnCount(in: facts))
        let rows =
            isInPlace
            ? (storedCount..<edits.rows.count(stored: storedCount)).shifted(by: layout.firstRow)
            : 0..<Int(Int32.max)
        var all = self
        for place in 0..<layout.columnCount(in: facts) {
            all.insert(rows, column: layout.firstColumn + place)
        }
        return all
    }
}

extension IdentityOrder {
    /// Whether the first so many are all still in their places.
    func onlyAppends(to storedCount: Int) -> Bool {
        storedCount == 0 || runs[0].lowerBound == 0 && runs[0].upperBound >= storedCount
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

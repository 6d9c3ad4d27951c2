import FileSupport
import TableCore
import TableEditing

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

    mutating func insert(_ rows: RangeSet<Int>, column: Int) {
        if !rows.isEmpty { rowsByColumn[column, default: RangeSet()].formUnion(rows) }
    }

    mutating func insert(_ rows: Range<Int>, column: Int) {
        if !rows.isEmpty { rowsByColumn[column, default: RangeSet()].insert(contentsOf: rows) }
    }

    func subtracting(_ other: SheetCells) -> SheetCells {
        SheetCells(
            rowsByColumn: rowsByColumn.reduce(into: [:]) { result, entry in
                let rest = entry.value.subtracting(other[entry.key])
                if !rest.isEmpty { result[entry.key] = rest }
            })
    }
}

extension SheetCells {
    /// The cells that edits set or add. If they move or delete anything, that is all the cells there could be.
    init(editedBy edits: Edits, layout: SheetLayout, facts: SheetFacts) {
        let storedCount = max(facts.rowCount - layout.firstRow - layout.footerRows, 0)
        guard edits.rows.onlyAppends(to: storedCount),
            edits.columns.onlyAppends(to: facts.columnCount)
        else {
            self.init(
                rowsByColumn: Dictionary(
                    uniqueKeysWithValues: (0..<facts.columnCount).map {
                        ($0, RangeSet(0..<Int(Int32.max)))
                    }))
            return
        }
        self.init()
        let added = (storedCount..<edits.rows.count(stored: storedCount)).shifted(
            by: layout.firstRow)
        for place in 0..<edits.columns.count(stored: facts.columnCount) {
            let id = ColumnID(number: edits.columns.number(at: place))
            let stored = edits.values(in: id).numbers.ranges(overlapping: 0..<storedCount)
            insert(RangeSet(stored.map { $0.shifted(by: layout.firstRow) }), column: place)
            insert(added, column: place)
            if edits.names[id] != nil, layout.headerRows > 0 {
                insert(layout.firstRow - 1..<layout.firstRow, column: place)
            }
        }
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

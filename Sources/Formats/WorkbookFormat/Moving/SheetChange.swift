import RowanEdits
import RowanSupport
import RowanTables

/// What the edits to one table do to its sheet, which is all that it takes to tell which results they make stale.
struct SheetChange: Sendable {
    let sheet: Int
    let move: SheetMove
    let edits: Edits
    let layout: SheetLayout
    let facts: SheetFacts
    /// The old cells that are given a value, by their old addresses. They are no formulas any more.
    private(set) var replaced = SheetCells()

    /// By old column, the formula that most of its records have, with one of the rows that have it.
    private(set) var columnFormulas: [Int: (formula: Formula, row: Int)] = [:]
    private let fillsFormulas: Bool

    /// New rows get formulas only in a workbook that is saved as one.
    init(_ edits: Edits, of reader: SheetReader, facts: SheetFacts) {
        let nonRecords = reader.tracker.status.nonRecords
        sheet = reader.sheetIndex
        layout = reader.layout
        fillsFormulas = reader.keepsFormulas
        self.edits = edits
        self.facts = facts
        move = SheetMove(edits, layout: layout, facts: facts, nonRecords: nonRecords)
        for (place, column) in move.columns.old.enumerated() {
            let id = ColumnID(place: place)
            let rows = edits.values(in: id).numbers.ranges(overlapping: 0..<move.rows.old.count)
            replaced.insert(RangeSet(rows.map { $0.shifted(by: layout.firstRow) }), column: column)
            if edits.names[id] != nil, layout.header.rowCount > 0 {
                replaced.insert(layout.firstRow - 1..<layout.firstRow, column: column)
            }
            guard fillsFormulas, !move.rows.isUnchanged else { continue }
            let records = RangeSet(0..<move.rows.old.count).subtracting(nonRecords.numbers).ranges
            columnFormulas[column] = facts.formulas.commonest(
                inColumn: column, among: RangeSet(records.map { $0.shifted(by: layout.firstRow) }))
        }
    }

    /// The old cells whose values change or go, and those that added records are written over.
    var touched: SheetCells {
        var cells = replaced
        for column in move.columns.old {
            cells.insert(move.rows.removed, column: column)
            for record in exchangedModels(inColumn: column).keys where record.isStored {
                cells.insert(
                    RangeSet((0..<1).shifted(by: record.number + layout.firstRow)), column: column)
            }
            if move.columns.removed.contains(column) {
                cells.insert(0..<CellAddress.rowLimit, column: column)
            }
            if move.rows.isInPlace {
                cells.insert(move.rows.old.upperBound..<move.rows.new.upperBound, column: column)
            }
        }
        for column in move.columns.isInPlace
            ? move.columns.old.upperBound..<move.columns.new.upperBound : 0..<0
        {
            cells.insert(
                layout.skippedRows..<max(move.rows.old.upperBound, move.rows.new.upperBound),
                column: column)
        }
        return cells
    }

    /// The numbers of the records that edits have added, as blanks or as copies.
    var addedRecords: [Range<Int>] {
        move.rows.additions.flatMap { edits.rows.runs(at: $0.lines.shifted(by: -layout.firstRow)) }
    }

    /// The records that get a formula in a column which they did not have, each run with the old row that it is taken from.
    func filledRecords(in id: ColumnID) -> [(numbers: RangeSet<Int>, modelRow: Int)] {
        guard fillsFormulas, let column = id.storedPlace.map({ $0 + layout.firstColumn }) else {
            return []
        }
        let given = edits.values(in: id).numbers
        let exchanged = exchangedModels(inColumn: column).map {
            (RangeSet($0).subtracting(given), $1)
        }
        let taken = exchanged.reduce(given) { $0.union($1.0) }
        return exchanged
            + addedRecords.flatMap { numbers -> [(Range<Int>, Int)] in
                guard let original = RecordID(number: numbers.lowerBound).storedRow else {
                    return columnFormulas[column].map { [(numbers, $0.row)] } ?? []
                }
                let distance = original + layout.firstRow - numbers.lowerBound
                return facts.formulas.plainRuns(
                    inColumn: column, overlapping: numbers.shifted(by: distance)
                ).map {
                    ($0.shifted(by: -distance), $0.lowerBound)
                }
            }.map { (RangeSet($0).subtracting(taken), $1) }
    }

    /// The formula that a record has in a column unless it is given a value, with the old cell that it is taken from.
    func formula(of record: RecordID, in id: ColumnID) -> (formula: Formula, model: CellAddress)? {
        guard fillsFormulas, let column = id.storedPlace.map({ $0 + layout.firstColumn }) else {
            return nil
        }
        guard
            let row = exchangedModels(inColumn: column)[record]
                ?? record.storedRow.map({ $0 + layout.firstRow })
        else {
            return columnFormulas[column].map {
                ($0.formula, CellAddress(row: $0.row, column: column))
            }
        }
        let cell = CellAddress(row: row, column: column)
        return facts.formulas.run(at: cell).flatMap { $0.anchor == nil ? ($0.formula, cell) : nil }
    }

    /// Where a record's cell is after the edits. Nil if it is deleted.
    func address(of record: RecordID, in id: ColumnID) -> CellAddress? {
        guard let row = edits.rows.position(of: record.number),
            let place = edits.columns.position(of: id.number)
        else { return nil }
        return CellAddress(row: row + layout.firstRow, column: place + layout.firstColumn)
    }

    /// The style that a record's cell has, or takes from the records above or below it. Nil in a new column.
    func style(of record: RecordID, in id: ColumnID) -> Int? {
        let row =
            record.storedRow.map { $0 + layout.firstRow }
            ?? address(of: record, in: id).flatMap { move.rows.model(of: $0.row) }
        guard let row, let place = id.storedPlace else { return nil }
        return facts.styles.style(
            at: CellAddress(row: row, column: place + layout.firstColumn), from: layout.firstRow)
    }

    /// By column, the records that have one of some old cells, and the added ones that get a formula.
    func recordsAwaitingResults(among stale: SheetCells) -> [ColumnID: RangeSet<Int>] {
        var records: [ColumnID: RangeSet<Int>] = [:]
        for (place, column) in move.columns.old.enumerated() {
            let id = ColumnID(place: place)
            let own = stale[column].ranges(overlapping: move.rows.old).map {
                $0.shifted(by: -layout.firstRow)
            }
            let all = own + filledRecords(in: id).flatMap(\.numbers.ranges)
            if !all.isEmpty { records[id] = RangeSet(all) }
        }
        return records
    }

    /// The new addresses of the added cells that get a formula, but for those whose models are among some old cells.
    func filledCells(exceptFrom models: SheetCells = SheetCells()) -> SheetCells {
        var cells = SheetCells()
        for (place, old) in move.columns.old.enumerated() {
            guard let column = move.columns.position(of: old) else { continue }
            let records = filledRecords(in: ColumnID(place: place)).filter {
                !models.contains(CellAddress(row: $0.modelRow, column: old))
            }
            let rows = edits.rows.positions(of: RangeSet(records.flatMap(\.numbers.ranges))).ranges
            cells.insert(RangeSet(rows.map { $0.shifted(by: layout.firstRow) }), column: column)
        }
        return cells
    }
}

extension [ColumnID: RangeSet<Int>] {
    /// These cells, as ones whose results are not known.
    var awaiting: [ColumnID: ValueRuns] {
        mapValues { ValueRuns($0.ranges.map { ValueRun($0, .awaiting) }) }
    }
}

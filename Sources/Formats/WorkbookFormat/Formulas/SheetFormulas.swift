import RowanSupport
import Translation

/// The formulas of one sheet. One that is filled down a column is kept once.
struct SheetFormulas: Sendable {
    struct Run {
        var rows: Range<Int>
        let formula: Formula
        /// The cell that the references start from, if that is the same for all the rows.
        var anchor: CellAddress?

        var filling: ReferenceMover.Filling {
            rows.count > 1 && anchor == nil ? .down(from: rows.lowerBound) : .none
        }
    }

    private static let byteLimit = 512 << 20

    private(set) var runsByColumn: [Int: [Run]] = [:]
    /// The ranges whose cells all hold parts of one formula's result.
    private(set) var arrays: [CellRange] = []
    /// The ranges that a spreadsheet fills by trying values in other cells.
    var dataTables: [CellRange] = []
    private var byteCount = 0

    var isEmpty: Bool { runsByColumn.isEmpty }

    var cells: SheetCells {
        var cells = SheetCells()
        for (column, runs) in runsByColumn {
            cells.insert(RangeSet(runs.map(\.rows)), column: column)
        }
        return cells
    }

    /// Some cells, with all that their formulas are filled down into.
    func cells(filledAlike some: SheetCells) -> SheetCells {
        var cells = some
        for (column, runs) in runsByColumn {
            let rows = some[column]
            let formulas = Set(
                runs.filter { !rows.ranges(overlapping: $0.rows).isEmpty }.map(\.formula))
            cells.insert(
                RangeSet(runs.filter { formulas.contains($0.formula) }.map(\.rows)), column: column)
        }
        return cells
    }

    /// Whether any of them may read another sheet.
    var refersElsewhere: Bool {
        runsByColumn.values.joined().contains { run in
            !run.formula.names.isEmpty || !run.formula.tableReferences.isEmpty
                || run.formula.references.contains { !$0.sheets.isEmpty }
        }
    }

    /// The cells come row by row.
    mutating func add(_ formula: Formula, at cell: CellAddress) throws {
        if let last = runsByColumn[cell.column]?.last, last.rows.upperBound == cell.row,
            last.anchor == nil, last.formula == formula
        {
            runsByColumn[cell.column]?.lengthenLast()
        } else {
            try add(Run(rows: cell.row..<cell.row + 1, formula: formula), column: cell.column)
        }
    }

    /// For a formula that reads the same cells wherever it is in the range.
    mutating func add(_ formula: Formula, over range: CellRange, isArray: Bool) throws {
        if isArray, !range.isOneCell { arrays.append(range) }
        for column in range.columns {
            try add(Run(rows: range.rows, formula: formula, anchor: range.first), column: column)
        }
    }

    func run(at cell: CellAddress) -> Run? {
        guard let runs = runsByColumn[cell.column] else { return nil }
        let run = runs[runs.indices.lastValue { runs[$0].rows.lowerBound <= cell.row }]
        return run.rows.contains(cell.row) ? run : nil
    }

    /// The parts of some rows that have formulas of their own, which are no arrays.
    func plainRuns(inColumn column: Int, overlapping rows: Range<Int>) -> [Range<Int>] {
        runsByColumn[column]?.filter { $0.anchor == nil && $0.rows.overlaps(rows) }.map {
            $0.rows.clamped(to: rows)
        } ?? []
    }

    /// The formula that at least half of some rows have, with the last row that has it. One that only works out a constant does not count.
    func commonest(inColumn column: Int, among rows: RangeSet<Int>) -> (formula: Formula, row: Int)?
    {
        var tallies: [Formula: (count: Int, row: Int)] = [:]
        for run in runsByColumn[column] ?? [] where run.anchor == nil && !run.formula.isConstant {
            for range in rows.ranges(overlapping: run.rows) {
                tallies[run.formula] = (
                    (tallies[run.formula]?.count ?? 0) + range.count, range.upperBound - 1
                )
            }
        }
        return tallies.max { $0.value < $1.value }.flatMap {
            2 * $1.count >= rows.numberCount ? ($0, $1.row) : nil
        }
    }

    /// With its equals sign.
    func text(at cell: CellAddress) -> String? {
        guard let run = run(at: cell) else { return nil }
        return run.formula == Formula(isOpaque: true)
            ? tr("A formula that Rowan cannot show")
            : "=" + run.formula.text(at: run.anchor ?? cell)
    }

    private mutating func add(_ run: Run, column: Int) throws {
        byteCount += 200 + run.formula.text.count + 100 * run.formula.references.count
        guard byteCount < Self.byteLimit else { throw DataError.expandsTooMuch }
        runsByColumn[column, default: []].append(run)
    }
}

extension [SheetFormulas.Run] {
    fileprivate mutating func lengthenLast() {
        self[count - 1].rows = self[count - 1].rows.lowerBound..<self[count - 1].rows.upperBound + 1
    }
}

/// All that tells which results depend on which cells.
struct WorkbookFormulas: Sendable {
    /// A range that formulas can refer to by the names of its columns.
    struct Table {
        /// The names are in lower case.
        let name: String
        let columnNames: [String]
        let sheet: Int
        let range: CellRange
    }

    var sheets: [Int: SheetFormulas] = [:]
    /// By the name in lower case. Each sheet may define it in its own way.
    var names: [String: [Formula]] = [:]
    var tables: [Table] = []

    mutating func define(_ name: String, as text: String) {
        names[name.lowercased(), default: []].append(
            FormulaParser.parse(text.utf8, at: CellAddress(row: 0, column: 0)))
    }
}

import RowanSupport
import Translation

/// The formulas of one sheet. One that is filled down a column is kept once.
struct SheetFormulas: Sendable {
    struct Run {
        var rows: Range<Int>
        let formula: Formula
        /// The cell that the references start from, if that is the same for all the rows.
        var anchor: CellAddress?
    }

    private static let byteLimit = 512 << 20

    private(set) var runsByColumn: [Int: [Run]] = [:]
    /// The ranges whose cells all hold parts of one formula's result.
    private(set) var arrays: [CellRange] = []
    private var byteCount = 0

    var isEmpty: Bool { runsByColumn.isEmpty }

    var cells: SheetCells {
        var cells = SheetCells()
        for (column, runs) in runsByColumn {
            cells.insert(RangeSet(runs.map(\.rows)), column: column)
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

    /// With its equals sign.
    func text(at cell: CellAddress) -> String? {
        guard let runs = runsByColumn[cell.column] else { return nil }
        let run = runs[runs.indices.lastValue { runs[$0].rows.lowerBound <= cell.row }]
        guard run.rows.contains(cell.row) else { return nil }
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

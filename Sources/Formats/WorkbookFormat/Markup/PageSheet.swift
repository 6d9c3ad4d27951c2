import RowanSupport

/// A cell of a page's table.
struct PageCell {
    var text = ""
    var isText = true
    var formula: String?
    var width = 1
    var height = 1
}

/// What a page shows, from top to bottom.
enum PageItem {
    /// Text outside the tables.
    case line(String)
    case row([PageCell])
    /// The end of a table's head, body or foot, which no cell spans.
    case groupEdge
    case tableEdge

    /// The texts that it has.
    var texts: [String] {
        switch self {
        case .line(let text): [text]
        case .row(let cells): cells.map(\.text).filter { !$0.isEmpty }
        case .groupEdge, .tableEdge: []
        }
    }
}

/// Lays a page's text and tables out on a sheet, one under another with an empty row between.
struct PageSheet {
    private let builder: SheetBuilder
    private var row = 0
    private var needsGap = false
    /// Whether all the rows so far are of one table, so that they are where its formulas take them to be.
    private var isFirstTable = true
    /// For each column, the first row that no cell from above covers.
    private var freeRows: [Int] = []
    /// The first of the builder's merged ranges that is in this group of rows.
    private var firstMerge = 0

    init(_ builder: SheetBuilder) { self.builder = builder }

    mutating func add(_ item: PageItem) throws {
        switch item {
        case .line(let text):
            try add([PageCell(text: text)])
        case .row(let cells):
            try add(cells)
        case .groupEdge:
            endGroup()
        case .tableEdge:
            endGroup()
            needsGap = row > 0
        }
    }

    private mutating func add(_ cells: [PageCell]) throws {
        if exchange(&needsGap, with: false) {
            row += 1
            isFirstTable = false
        }
        var column = 0
        for cell in cells {
            while column < freeRows.count, freeRows[column] > row { column += 1 }
            let range = CellRange(
                rows: row..<row + cell.height, columns: column..<column + cell.width)
            column += cell.width
            guard column <= CellAddress.columnLimit else { throw DataError.beyondSheet }
            try builder.add(cell.text, isText: cell.isText, at: range.first)
            if let formula = cell.formula, isFirstTable {
                try builder.facts.formulas.add(
                    FormulaParser.parse(formula.utf8.dropFirst(), at: range.first), at: range.first)
            }
            if !range.isOneCell, !cell.text.isEmpty { builder.facts.mergedRanges.append(range) }
            guard cell.height > 1 else { continue }
            freeRows += repeatElement(0, count: max(column - freeRows.count, 0))
            for place in range.columns {
                freeRows[place] = max(freeRows[place], range.rows.upperBound)
            }
        }
        row += 1
    }

    private mutating func endGroup() {
        for index in firstMerge..<builder.facts.mergedRanges.count {
            let rows = builder.facts.mergedRanges[index].rows
            builder.facts.mergedRanges[index].rows = rows.clamped(to: 0..<row)
        }
        firstMerge = builder.facts.mergedRanges.count
        freeRows = []
    }
}

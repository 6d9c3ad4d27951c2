/// Finds the formulas whose results may depend on some cells. Where it is in doubt, they do.
struct FormulaGraph: Sendable {
    /// Cells that a run of formulas reads.
    private struct Input {
        let sheets: Range<Int>
        let columns: Range<Int>
        /// Relative to each formula's own row.
        let rows: Formula.Span
    }

    private struct Node {
        let sheet: Int
        let column: Int
        let rows: Range<Int>
        /// Nil if it may read anything.
        let inputs: [Input]?
        let readsPlaces: Bool
    }

    private static let anyRow = Formula.Span(
        first: .init(value: 0, isFixed: true), last: .init(value: Int(Int32.max), isFixed: true))
    private static let anyColumn = 0..<CellAddress.columnLimit
    /// Past so many steps, every result counts as stale.
    private static let stepLimit = 20_000_000
    /// A running total would grow by a row in each pass, so after so many it is stale to its end.
    private static let passesBeforeWidening = 8

    let formulas: WorkbookFormulas
    private let sheetIndices: [String: Int]
    private var nodes: [Node] = []
    private var readers: ReaderIndex

    init(_ formulas: WorkbookFormulas, sheetNames: [String]) {
        self.formulas = formulas
        sheetIndices = Dictionary(zip(sheetNames.map { $0.lowercased() }, 0...)) { first, _ in first
        }
        readers = ReaderIndex([])
        for (sheet, own) in formulas.sheets {
            for (column, runs) in own.runsByColumn {
                for run in runs {
                    var seen = Set<String>()
                    let cell = CellAddress(row: run.rows.lowerBound, column: column)
                    let inputs = inputs(
                        of: run.formula, inSheet: sheet, at: run.anchor ?? cell,
                        movesDown: run.anchor == nil, seenNames: &seen)
                    nodes.append(
                        Node(
                            sheet: sheet, column: column, rows: run.rows, inputs: inputs,
                            readsPlaces: run.formula.readsPlaces))
                }
            }
        }
        readers = ReaderIndex(
            nodes.enumerated().flatMap { index, node in
                (node.inputs ?? []).map { input in
                    let first = input.rows.resolved(from: node.rows.lowerBound)
                    let last = input.rows.resolved(from: node.rows.upperBound - 1)
                    return ReaderIndex.Reading(
                        node: index, span: input.rows, sheets: input.sheets, columns: input.columns,
                        rows: min(
                            first.lowerBound, last.lowerBound)..<max(
                                first.upperBound, last.upperBound))
                }
            })
    }

    var isEmpty: Bool { nodes.isEmpty }

    /// Whether any formula names this column of a table.
    func refers(toTableColumn name: String) -> Bool {
        let all =
            formulas.sheets.values.flatMap { $0.runsByColumn.values.joined().map(\.formula) }
            + formulas.names.values.joined()
        return all.contains { $0.tableReferences.contains { $0.items.contains(name.lowercased()) } }
    }

    /// What a formula outside the cells reads, such as a chart's. Nil if it may read anything.
    func areas(of text: String, inSheet sheet: Int) -> [SheetArea]? {
        let corner = CellAddress(row: 0, column: 0)
        var seen = Set<String>()
        return inputs(
            of: FormulaParser.parse(text.utf8, at: corner), inSheet: sheet, at: corner,
            movesDown: false, seenNames: &seen
        )?.flatMap { input in
            let range = CellRange(rows: input.rows.resolved(from: 0), columns: input.columns)
            return input.sheets.map { SheetArea(sheet: $0, range: range) }
        }
    }

    /// By sheet, and by their old addresses. Cells that are given a value are no formulas any more, and are not among them.
    func staleCells(after changes: [SheetChange]) -> [Int: SheetCells] {
        let touched = Dictionary(changes.map { ($0.sheet, $0.touched) }) { first, _ in first }
        guard
            touched.values.contains(where: { !$0.isEmpty })
                || changes.contains(where: { !$0.move.isUnchanged })
        else { return [:] }
        let moved = changes.filter { !$0.move.isUnchanged }
        var stale = cells(dependingOn: touched) { node in
            node.inputs == nil
                || moved.contains { Self.isAffected(node, by: $0.move, inSheet: $0.sheet) }
        }
        for change in changes {
            stale[change.sheet] = stale[change.sheet]?.subtracting(change.replaced)
        }
        return stale.filter { !$0.value.isEmpty }
    }

    /// By sheet, the formulas that read some cells, at once or by way of others.
    func cells(dependingOn cells: [Int: SheetCells]) -> [Int: SheetCells] {
        cells.values.allSatisfy(\.isEmpty)
            ? [:] : self.cells(dependingOn: cells) { $0.inputs == nil }
    }

    /// Whether a formula may give another result merely because cells have moved. One that reads single cells, or only its own row, follows them.
    private static func isAffected(_ node: Node, by move: SheetMove, inSheet sheet: Int) -> Bool {
        guard !node.readsPlaces || move.isInPlace else { return true }
        return node.inputs?.contains { input in
            guard input.sheets.contains(sheet) else { return false }
            let isOneRow =
                input.rows.first == input.rows.last && (input.rows.isFixed || node.rows.count == 1)
            let ends = [node.rows.lowerBound, node.rows.upperBound - 1].map(input.rows.resolved)
            let acrossRows =
                !move.rows.isUnchanged && !isOneRow && !(input.rows.isOwnRow && node.sheet == sheet)
                && ends.contains { $0.upperBound >= move.rows.firstChanged }
                && ends.contains { $0.lowerBound <= move.rows.old.upperBound }
            let acrossColumns =
                !move.columns.isUnchanged && input.columns.count > 1
                && input.columns.upperBound >= move.columns.firstChanged
                && input.columns.lowerBound <= move.columns.old.upperBound
            return acrossRows || acrossColumns
        } == true
    }

    private func cells(dependingOn touched: [Int: SheetCells], isStale: (Node) -> Bool) -> [Int:
        SheetCells]
    {
        var unfinished = readers
        var staleRows = [[Range<Int>]](repeating: [], count: nodes.count)
        var growthCounts = [Int](repeating: 0, count: nodes.count)
        var steps = 0
        var changes = touched.flatMap { sheet, cells in
            cells.rowsByColumn.flatMap { column, rows in
                rows.rangeArray.map { (sheet: sheet, column: column, rows: $0) }
            }
        }
        var reached = Dictionary(
            uniqueKeysWithValues: nodes.indices.filter { isStale(nodes[$0]) }.map {
                ($0, [nodes[$0].rows])
            })
        // Each pass follows the cells that the last one has found, and no others.
        while !changes.isEmpty || !reached.isEmpty {
            for change in changes where steps <= Self.stepLimit {
                unfinished.visitReadings(
                    of: change.rows, column: change.column, sheet: change.sheet, steps: &steps
                ) { reading in
                    let own = nodes[reading.node].rows
                    guard staleRows[reading.node].first != own, reached[reading.node]?.last != own
                    else { return false }
                    reached[reading.node, default: []].append(
                        reading.span.ownRows(reaching: change.rows).clamped(to: own))
                    return true
                }
            }
            guard steps <= Self.stepLimit else {
                staleRows = nodes.map { [$0.rows] }
                break
            }
            changes = []
            for (index, found) in exchange(&reached, with: [:]) {
                let node = nodes[index]
                let known = RangeSet(staleRows[index])
                var new = RangeSet(found).without(known).rangeArray
                guard let first = new.first else { continue }
                if growthCounts[index] > Self.passesBeforeWidening {
                    let start =
                        growthCounts[index] > 2 * Self.passesBeforeWidening
                        ? node.rows.lowerBound : first.lowerBound
                    new = RangeSet(start..<node.rows.upperBound).without(known).rangeArray
                }
                growthCounts[index] += 1
                staleRows[index] = RangeSet(staleRows[index] + new).rangeArray
                changes += new.map { (node.sheet, node.column, $0) }
            }
        }
        var gathered: [Int: [Int: [Range<Int>]]] = [:]
        for (node, rows) in zip(nodes, staleRows) where !rows.isEmpty {
            gathered[node.sheet, default: [:]][node.column, default: []] += rows
        }
        return gathered.mapValues { columns in
            columns.reduce(into: SheetCells()) { $0.insert(RangeSet($1.value), column: $1.key) }
        }

    }

    /// `cell` is nil for a defined name, whose relative references start from wherever it is used.
    private func inputs(
        of formula: Formula, inSheet sheet: Int, at cell: CellAddress?, movesDown: Bool,
        seenNames: inout Set<String>
    ) -> [Input]? {
        guard !formula.isOpaque, seenNames.count < 200 else { return nil }
        var inputs: [Input] = []
        for reference in formula.references where !reference.isInOtherWorkbook {
            let sheets =
                reference.sheets.isEmpty
                ? [sheet] : reference.sheets.compactMap { sheetIndices[$0] }
            guard let first = sheets.min(), let last = sheets.max() else { return nil }
            let columns = reference.columns.flatMap {
                cell != nil || $0.isFixed ? $0.resolved(from: cell?.column ?? 0) : nil
            }
            let rows = reference.rows.flatMap { span in
                movesDown || span.isFixed
                    ? span : cell.map { Formula.Span(span.resolved(from: $0.row)) }
            }
            // A reference that has come round the edge of the sheet may be anywhere.
            guard columns?.lowerBound ?? 0 >= 0,
                rows?.resolved(from: cell?.row ?? 0).lowerBound ?? 0 >= 0
            else { return nil }
            inputs.append(
                Input(
                    sheets: first..<last + 1, columns: columns ?? Self.anyColumn,
                    rows: rows ?? Self.anyRow))
        }
        let wholeTables = formula.names.filter { name in
            formulas.tables.contains { $0.name == name }
        }
        for reference in formula.tableReferences + wholeTables.map({ .init(table: $0, items: []) })
        {
            guard let input = input(for: reference, inSheet: sheet, at: cell, movesDown: movesDown)
            else { return nil }
            inputs.append(input)
        }
        for name in formula.names
        where formulas.names[name] != nil && seenNames.insert(name).inserted {
            for meaning in formulas.names[name] ?? [] {
                guard
                    let more = self.inputs(
                        of: meaning, inSheet: sheet, at: nil, movesDown: false,
                        seenNames: &seenNames)
                else { return nil }
                inputs += more
            }
        }
        return inputs
    }

    private func input(
        for reference: Formula.TableReference, inSheet sheet: Int, at cell: CellAddress?,
        movesDown: Bool
    ) -> Input? {
        let table = formulas.tables.first {
            reference.table.isEmpty
                ? $0.sheet == sheet && cell.map($0.range.contains) == true
                : $0.name == reference.table
        }
        guard let table else { return nil }
        let named = reference.items.filter { !$0.hasPrefix("#") }
        let places = named.compactMap(table.columnNames.firstIndex)
        var columns = table.range.columns
        if let first = places.min(), let last = places.max(), places.count == named.count {
            columns = (first..<last + 1).shifted(by: columns.lowerBound)
        }
        let ownRow = Formula.Bound(value: 0, isFixed: false)
        // The table may grow with the edits.
        let rows =
            movesDown && reference.items.contains("#this row")
            ? Formula.Span(first: ownRow, last: ownRow)
            : Formula.Span(table.range.rows.lowerBound..<Int(Int32.max))
        return Input(sheets: table.sheet..<table.sheet + 1, columns: columns, rows: rows)
    }
}

extension Formula.Span {
    fileprivate init(_ fixed: Range<Int>) {
        self.init(
            first: .init(value: fixed.lowerBound, isFixed: true),
            last: .init(value: fixed.upperBound - 1, isFixed: true))
    }

    /// The rows from which it takes in any of `rows`: one of its ends is not above them, and one is not below.
    fileprivate func ownRows(reaching rows: Range<Int>) -> Range<Int> {
        let starts = [first, last].map {
            !$0.isFixed ? rows.lowerBound - $0.value : $0.value >= rows.lowerBound ? Int.min : .max
        }
        let ends = [first, last].map {
            !$0.isFixed ? rows.upperBound - $0.value : $0.value < rows.upperBound ? Int.max : .min
        }
        let start = min(starts[0], starts[1])
        let end = max(ends[0], ends[1])
        return start < end ? start..<end : 0..<0
    }
}

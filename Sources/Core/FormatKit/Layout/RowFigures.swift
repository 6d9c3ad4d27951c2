import RowanSupport
import RowanTables

/// A table's numbers, added up between the rows that may be totals. That is all that checking those takes.
struct RowFigures: Sendable {
    /// Some neighbouring records, or one row that may be a total.
    struct Entry {
        var rows: Range<Int>
        /// Whether a gap, a header or a known total is just before it.
        var startsGroup = false
        /// Nil for plain records.
        var label: RowLabel?
        /// Whether it lacks a name, a date or the like that the records have.
        var lacksKeys = false
        /// Whether it has a word such as "Max" or "Count", which a row of a summary may have.
        var hasSummaryWord = false
        /// In a small table, the subject of the record's first key. Zero if that is blank.
        var key: UInt64 = 0
    }

    /// One column of an entry.
    struct Figure {
        var sum = 0.0
        var count: Int32 = 0
        /// The decimal places of its last number.
        var places: Int32 = 0
    }

    /// A class, so that the loop over millions of cells does not copy its reader.
    private final class ValueColumn: Sendable {
        private static let powersOfTen: [Double] = Array(sequence(first: 1) { $0 * 10 }.prefix(19))

        let place: Int
        private let reader: CellReader
        /// Nil unless its plain cells are short numbers.
        private let decimalMark: UInt8?

        init(_ column: Column, at place: Int) {
            self.place = place
            reader = CellReader(column)
            decimalMark =
                !column.type.isNumber ? nil : column.spelling.hasDecimalComma ? .comma : .period
        }

        /// Its count is zero for a cell that has no amount.
        @inline(__always)
        func figure(in cell: UnsafeBufferPointer<UInt8>) -> Figure {
            if let decimalMark, let short = ShortNumber(cell, decimalMark: decimalMark) {
                return Figure(
                    sum: Double(short.units) / Self.powersOfTen[Int(short.places)], count: 1,
                    places: Int32(short.places))
            }
            guard let number = reader.amount(in: cell), !number.value.isInfinite else {
                return Figure()
            }
            return Figure(
                sum: number.value.approximately / reader.amountStep, count: 1,
                places: Int32(clamping: number.places))
        }
    }

    /// Which cells are looked at.
    private struct Plan: Sendable {
        var labelColumns: [Int]
        /// The columns besides the amounts that nearly all the records fill.
        var keyColumns: [Int]
        var valueColumns: [ValueColumn]
        let skipped: NonRecords
        let hints: LayoutHints
        /// Whether each record is an entry of its own.
        var isFine = true
    }

    private static let mostColumns = 200
    private static let mostColumnsOfLargeTable = 4

    private(set) var entries: [Entry] = []
    /// The places of the columns that hold numbers.
    let columns: [Int]
    private var figures: [Figure] = []

    /// Nil if no row may be a total. A large table is read in full only if one of its very first or last rows may be:
    /// the last group's total ends a table, or the first group's starts it.
    init?(of table: any Table, besides skipped: NonRecords, hints: LayoutHints) throws {
        let places = table.columns.indices.prefix(Self.mostColumns)
        let values = places.filter { table.columns[$0].addsUp }
        guard !values.isEmpty else { return nil }
        var plan = Plan(
            labelColumns: Array(places),
            keyColumns: try Self.keyColumns(of: table, besides: skipped),
            valueColumns: values.map { ValueColumn(table.columns[$0], at: $0) }, skipped: skipped,
            hints: hints)
        let all = 0..<table.rowCount
        guard table.rowsToSurvey != [all] else {
            try self.init(all, of: table, plan: plan)
            guard entries.contains(where: { $0.label != nil }) else { return nil }
            return
        }
        let others = RangeSet(all).subtracting(skipped.numbers).ranges
        let ends = try [
            others.first?.prefix(2), others.last?.suffix(12), others.dropLast().last?.suffix(1),
        ].compactMap { $0 }.map {
            try RowFigures($0, of: table, plan: plan)
        }
        let claims = ends.flatMap { end in
            end.entries.indices.filter { end.entries[$0].label != nil }.map { (end, $0) }
        }
        guard !claims.isEmpty, try Self.isRare(claims.map { $0.entries[$1] }, in: table, plan: plan)
        else { return nil }
        let claimed = values.indices.filter { column in claims.contains { $0[$1, column].count > 0 }
        }
        plan.valueColumns = claimed.suffix(Self.mostColumnsOfLargeTable).map {
            plan.valueColumns[$0]
        }
        plan.labelColumns = Set(claims.compactMap { $0.entries[$1].label?.column }).sorted()
        plan.isFine = false
        let parts = try WorkPool.share(all) { [plan] in try RowFigures($0, of: table, plan: plan) }
        self = parts[0]
        for part in parts.dropFirst() {
            entries += part.entries
            figures += part.figures
        }
    }

    private init(_ range: Range<Int>, of table: any Table, plan: Plan) throws {
        columns = plan.valueColumns.map(\.place)
        let needed = Set(plan.labelColumns + plan.keyColumns + columns).map { table.columnIDs[$0] }
        var startsGroup =
            range.lowerBound > 0 && plan.skipped.numbers.contains(range.lowerBound - 1)
        let exceptions = Array(
            RangeSet(
                plan.skipped.numbers.ranges
                    + plan.hints.rowsAfterGaps.union(plan.hints.rowsWithResults).map { $0..<$0 + 1 }
            ).ranges)
        try table.forEachBatch(in: range, columns: ColumnSet(needed, cellLimit: 256)) {
            rows, cells in
            let hasExceptions = !exceptions.overlapping(rows).isEmpty
            if !plan.isFine, !hasExceptions, !startsGroup,
                entries.last.map({ $0.label == nil }) == true,
                !Self.hasCandidate(among: rows, of: cells, plan: plan)
            {
                return addToLastEntry(rows, of: cells, plan: plan)
            }
            for row in rows {
                if hasExceptions, plan.skipped.numbers.contains(row) {
                    startsGroup = true
                    continue
                }
                if hasExceptions, plan.hints.rowsAfterGaps.contains(row) { startsGroup = true }
                add(row, of: cells, startsGroup: exchange(&startsGroup, with: false), plan: plan)
            }
        }
    }

    /// It errs towards true, and lets most batches of a large table be added up column by column.
    private static func hasCandidate(among rows: Range<Int>, of cells: BatchCells, plan: Plan)
        -> Bool
    {
        plan.labelColumns.contains { column in
            rows.contains { row in
                var label = RowLabel()
                label.add(cells[row, column], column: column)
                return label.role > .adjustment
            }
        }
            || plan.keyColumns.first.map { column in rows.contains { cells[$0, column].isBlank } }
                == true
    }

    subscript(entry: Int, column: Int) -> Figure { figures[entry * columns.count + column] }

    private mutating func add(_ row: Int, of cells: BatchCells, startsGroup: Bool, plan: Plan) {
        var label = RowLabel()
        for column in plan.labelColumns { label.add(cells[row, column], column: column) }
        let blankCount = plan.keyColumns.count { cells[row, $0].isBlank }
        let isNameless =
            blankCount > 0 && label.subject == 0
            && plan.keyColumns.allSatisfy {
                cells[row, $0].isBlank || $0 > 0 && columns.contains($0)
            }
        let isResult =
            !plan.hints.rowsWithResults.isEmpty && plan.hints.rowsWithResults.contains(row)
        let isCandidate =
            (label.claimsTotal || label.isBalance || isNameless || isResult)
            && plan.valueColumns.contains { $0.figure(in: cells[row, $0.place]).count > 0 }
        if isCandidate || plan.isFine || startsGroup || entries.isEmpty
            || entries[entries.count - 1].label != nil
        {
            var entry = Entry(
                rows: row..<row + 1, startsGroup: startsGroup, lacksKeys: blankCount > 0,
                hasSummaryWord: label.role > .filler)
            if isCandidate { entry.label = isResult ? label.asResult : label }
            if plan.isFine {
                var key = RowLabel()
                key.add(cells[row, 0], column: 0)
                entry.key = key.subject
            }
            entries.append(entry)
            figures += repeatElement(Figure(), count: columns.count)
        }
        addToLastEntry(row..<row + 1, of: cells, plan: plan)
    }

    private mutating func addToLastEntry(_ rows: Range<Int>, of cells: BatchCells, plan: Plan) {
        entries[entries.count - 1].rows =
            entries[entries.count - 1].rows.lowerBound..<rows.upperBound
        for (column, index) in zip(plan.valueColumns, (figures.count - columns.count)...) {
            var total = figures[index]
            for row in rows {
                let figure = column.figure(in: cells[row, column.place])
                total = Figure(
                    sum: total.sum + figure.sum, count: total.count &+ figure.count,
                    places: figure.places)
            }
            figures[index] = total
        }
    }

    private static func keyColumns(of table: any Table, besides skipped: NonRecords) throws -> [Int]
    {
        let places = table.columns.indices.prefix(mostColumns).filter {
            $0 == 0 || !table.columns[$0].type.isNumber
        }
        var filledCounts = [Int](repeating: 0, count: places.count)
        var recordCount = 0
        try table.forEachBatch(
            in: table.rowsToSurvey[0].prefix(100), columns: ColumnSet(cellLimit: 256)
        ) { rows, cells in
            for row in rows where !skipped.numbers.contains(row) {
                var label = RowLabel()
                for place in table.columns.indices.prefix(mostColumns) {
                    label.add(cells[row, place], column: place)
                }
                let filled = places.indices.filter { !cells[row, places[$0]].isBlank }
                guard !label.claimsTotal, !filled.isEmpty else { continue }
                recordCount += 1
                for index in filled { filledCounts[index] += 1 }
            }
        }
        return zip(places, filledCounts).filter { $1 > 1 && $1 * 10 >= recordCount * 9 }.map(\.0)
    }

    /// A word such as "All" may be an ordinary value of its column, and is then no reason to read a large table. It is one
    /// if several of the first rows have it, and none of those is a total.
    private static func isRare(_ claims: [Entry], in table: any Table, plan: Plan) throws -> Bool {
        let top = try RowFigures((0..<table.rowCount).prefix(1000), of: table, plan: plan)
        guard TotalFinder(top).totals.isEmpty else { return true }
        return claims.contains { claim in
            top.entries.count { $0.label != nil && $0.label?.word == claim.label?.word } < 3
        }
    }
}

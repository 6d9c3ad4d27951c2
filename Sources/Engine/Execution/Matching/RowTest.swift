import RowanPlans
import RowanTables

/// One filter or search, ready to be put to the rows of a table. It is for one thread.
struct RowTest {
    private let keepPassing: (_ rows: inout [Int], _ cells: BatchCells) throws -> Void
    private var operand: Operand?
    /// Nil if it judges any cell by its text.
    private var screen: Screen?

    /// Keeps the rows that pass.
    func narrow(_ rows: inout [Int], _ cells: BatchCells) throws {
        let passing = screen?.takeOutOddRows(from: &rows, in: cells) ?? []
        try keepPassing(&rows, cells)
        if !passing.isEmpty { rows = (rows + passing).sorted() }
    }

    /// The rows that it could not judge since the last call, or judged only as text.
    func takeDoubtfulRows() -> [Int] {
        (operand.map { exchange(&$0.doubtfulRows, with: []) } ?? [])
            + (screen.map { exchange(&$0.doubtfulRows, with: []) } ?? [])
    }

    init(_ search: Search, in table: any Table) throws {
        let finder = try search.pattern.makeFinder()
        let column = try search.column.map(table.requirePlace)
        keepPassing = { try finder.narrow(&$0, in: $1, column: column) }
    }

    init(_ filter: Filter, in table: any Table) throws {
        let index = try table.requirePlace(of: filter.column)
        func operand(_ text: String, needsOrder: Bool = true) throws -> Operand {
            try Operand(text, in: table.columns[index], needsOrder: needsOrder)
        }
        switch filter.test {
        case .contains(let text):
            try self.init(Search(TextPattern(text), column: filter.column), in: table)
        case .lacks(let text):
            let finder = try TextPattern(text).makeFinder()
            self.init { rows, cells in
                try rows.remove { try finder.narrow(&$0, in: cells, column: index) }
            }
        case .starts(let text), .ends(let text):
            let finder = PlainFinder(TextPattern(text))
            let isAtStart = filter.test == .starts(text)
            self.init { rows, cells in
                guard !text.isEmpty else { return }
                finder.narrow(&rows, in: cells, column: index)
                rows.keep { row in
                    let cell = cells[row, index]
                    let trimmed = cell.withoutSpacesAround
                    let isThere = isAtStart ? finder.starts : finder.ends
                    return isThere(trimmed) || trimmed.count < cell.count && isThere(cell)
                }
            }
        case .isBetween(let start, let end):
            let start = try operand(start)
            let end = try operand(end)
            self.init(column: index, operand: start) {
                start.order(of: $0, row: $1) ?? -1 >= 0 && end.order(of: $0) ?? 1 <= 0
            }
        case .matches(let text):
            try self.init(
                Search(
                    TextPattern(text, isRegex: true, matchesCase: true), column: filter.column),
                in: table)
        case .isEmpty(let isEmpty):
            self.init(column: index) { cell, _ in cell.isBlank == isEmpty }
        case .isMisfit:
            let column = table.columns[index]
            let reader = CellReader(table.columns[index])
            let hasKeys = reader.isTyped && column.type != .rating
            self.init(column: index) { cell, _ in
                guard column.type != .text, cell.hasContent else { return false }
                return hasKeys
                    ? reader.key(for: cell) == nil
                    : column.value(of: String(decoding: cell, as: UTF8.self)) == nil
            }
        case .compares(let comparison, let text)
        where comparison == .equal || comparison == .notEqual:
            let operand = try operand(text, needsOrder: false)
            let wantsEqual = comparison == .equal
            // What is unequal passes, whether or not it fits the type.
            self.init(column: index, operand: wantsEqual ? operand : nil) {
                operand.equals($0, row: $1) == wantsEqual
            }
        case .compares(let comparison, let text):
            let operand = try operand(text)
            self.init(operand: operand) {
                operand.narrow(&$0, in: $1, column: index, by: comparison)
            }
        case .isWithin(let start, let end):
            let start = try operand(start)
            let end = try operand(end)
            self.init(column: index, operand: start) {
                start.order(of: $0, row: $1) ?? -1 >= 0 && end.order(of: $0) ?? 0 < 0
            }
        case .isAmong(let values, let isInverted):
            var known = ValueTable()
            for value in values {
                let composed = value.withUnsafeBufferPointer(Composition.composed) ?? value
                _ = composed.withUnsafeBufferPointer { known.number(of: $0) }
            }
            let hasAccents = values.contains { $0.contains { $0 >= 0x80 } }
            self.init(column: index) { [known] cell, _ in
                let isKnown =
                    known.contains(cell)
                    || hasAccents
                        && Composition.composed(cell)?.withUnsafeBufferPointer(known.contains)
                            == true
                return isKnown != isInverted
            }
        }
        screen = Screen(for: filter.test, in: table.columns[index], at: index)
    }

    private init(
        operand: Operand? = nil, narrow: @escaping (inout [Int], BatchCells) throws -> Void
    ) {
        keepPassing = narrow
        self.operand = operand
    }

    @inline(__always) private init(
        column: Int, operand: Operand? = nil,
        passes: @escaping (UnsafeBufferPointer<UInt8>, _ row: Int) -> Bool
    ) {
        keepPassing = { rows, cells in rows.keep { passes(cells[$0, column], $0) } }
        self.operand = operand
    }
}

/// Settles the cells whose text is not their value before a filter sees them: a formula with no result, which no
/// test can judge, and a blob, whose hexadecimal digits might be read as a number.
private final class Screen {
    var doubtfulRows: [Int] = []
    private let test: Filter.Test
    private let isTyped: Bool
    private let place: Int

    init(for test: Filter.Test, in column: Column, at place: Int) {
        self.test = test
        self.place = place
        isTyped = CellReader(column).isTyped
    }

    /// Returns those of the rows that it took out that pass.
    func takeOutOddRows(from rows: inout [Int], in cells: BatchCells) -> [Int] {
        guard !cells.kinds.isEmpty else { return [] }
        var passing: [Int] = []
        rows.keep { row in
            let kind = cells.kind(row: row, column: place)
            guard kind == .blob || kind == .null && cells[row, place].isUnavailable else {
                return true
            }
            let passes: Bool?
            switch test {
            case .isAmong(let values, let isInverted):
                passes = cells.withKeyText(row: row, column: place) {
                    values.contains(Array($0)) != isInverted
                }
            case .isMisfit: passes = kind == .blob && isTyped
            case _ where kind == .null: passes = nil
            case .isEmpty(let isEmpty): passes = cells[row, place].isEmpty == isEmpty
            case .compares(let comparison, _) where isTyped:
                passes = comparison == .notEqual ? true : nil
            case .isWithin where isTyped, .isBetween where isTyped: passes = nil
            default: return true
            }
            if passes == nil { doubtfulRows.append(row) }
            if passes == true { passing.append(row) }
            return false
        }
        return passing
    }
}

extension PlainFinder {
    fileprivate func starts(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        ranges(in: cell).first?.lowerBound == 0
    }

    /// Matches do not overlap, so the one at the end may be hidden by the one before it.
    fileprivate func ends(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        ranges(in: cell).last?.contains { start in
            !UTF8.isContinuation(cell[start])
                && ranges(in: .init(rebasing: cell[start...])).last?.upperBound == cell.count
                    - start
        } == true
    }
}

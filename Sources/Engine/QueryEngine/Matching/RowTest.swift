import TableCore

/// One filter or search, ready to be put to the rows of a table. It is for one thread.
struct RowTest {
    /// Keeps the rows that pass.
    let narrow: (_ rows: inout [Int], _ cells: BatchCells) throws -> Void
    private var operand: Operand?

    /// The rows that it could not judge since the last call, or judged only as text.
    func takeDoubtfulRows() -> [Int] { operand.map { exchange(&$0.doubtfulRows, with: []) } ?? [] }

    init(_ search: Search, in table: any Table) throws {
        let finder = try search.pattern.makeFinder()
        let column = try search.column.map(table.requirePlace)
        narrow = { try finder.narrow(&$0, in: $1, column: column) }
    }

    init(_ filter: Filter, in table: any Table) throws {
        let index = try table.requirePlace(of: filter.column)
        func operand(_ text: String, needsOrder: Bool = true) throws -> Operand {
            try Operand(text, in: table.columns[index], needsOrder: needsOrder)
        }
        switch filter.test {
        case .contains(let text):
            try self.init(Search(TextPattern(text), column: filter.column), in: table)
        case .matches(let text):
            try self.init(
                Search(
                    TextPattern(text, isRegex: true, matchesCase: true), column: filter.column),
                in: table)
        case .isEmpty(let isEmpty):
            self.init(column: index) { cell, _ in cell.isEmpty == isEmpty }
        case .isMisfit:
            let (column, reader) = (table.columns[index], TypedKey.Reader(table.columns[index]))
            let hasKeys = reader.noun != nil && column.type != .rating
            self.init(column: index) { cell, _ in
                guard column.type != .text, !cell.trimmed.isEmpty else { return false }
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
    }

    private init(operand: Operand, narrow: @escaping (inout [Int], BatchCells) -> Void) {
        self.narrow = narrow
        self.operand = operand
    }

    @inline(__always) private init(
        column: Int, operand: Operand? = nil,
        passes: @escaping (UnsafeBufferPointer<UInt8>, _ row: Int) -> Bool
    ) {
        narrow = { rows, cells in rows.keep { passes(cells[$0, column], $0) } }
        self.operand = operand
    }
}

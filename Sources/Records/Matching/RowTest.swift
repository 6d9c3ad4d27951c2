/// One filter or search, ready to be put to the rows of a table. It is for one thread.
struct RowTest {
    /// Keeps the rows that pass.
    let narrow: (_ rows: inout [Int], _ cells: BatchCells) throws -> Void

    init(_ search: Search, in table: EditedTable) throws {
        let (finder, column) = (try search.pattern.makeFinder(), try search.column.map(table.place))
        narrow = { try finder.narrow(&$0, in: $1, column: column) }
    }

    init(_ filter: Filter, in table: EditedTable) throws {
        let index = try table.place(ofColumn: filter.column)
        func operand(_ text: String, needsOrder: Bool = true) throws -> Operand {
            try Operand(text, in: table.columns[index], needsOrder: needsOrder)
        }
        switch filter.test {
        case .contains(let text):
            try self.init(Search(TextPattern(text), column: filter.column), in: table)
        case .matches(let text):
            try self.init(
                Search(
                    TextPattern(text, isRegular: true, matchesCase: true), column: filter.column),
                in: table)
        case .isEmpty(let isEmpty):
            self.init(column: index) { $0.isEmpty == isEmpty }
        case .compares(let comparison, let text)
        where comparison == .equal || comparison == .notEqual:
            let (operand, wantsEqual) = (try operand(text, needsOrder: false), comparison == .equal)
            self.init(column: index) { operand.equals($0) == wantsEqual }
        case .compares(let comparison, let text):
            let operand = try operand(text)
            self.init(column: index) { operand.order(of: $0).map(comparison.holds) ?? false }
        case .isWithin(let start, let end):
            let (start, end) = (try operand(start), try operand(end))
            self.init(column: index) {
                start.order(of: $0) ?? -1 >= 0 && end.order(of: $0) ?? 0 < 0
            }
        case .isAmong(let values, let isInverted):
            var known = ValueTable()
            for value in values { _ = value.withUnsafeBufferPointer { known.number(of: $0) } }
            self.init(column: index) { [known] in known.contains($0) != isInverted }
        }
    }

    @inline(__always)
    private init(column: Int, passes: @escaping (UnsafeBufferPointer<UInt8>) -> Bool) {
        narrow = { rows, cells in rows.removeAll { !passes(cells[$0, column]) } }
    }
}

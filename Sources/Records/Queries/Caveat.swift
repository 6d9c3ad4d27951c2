import Translation

/// Says that a filter, a sort or a summary has passed over some cells, or has compared as text what looks
/// like numbers or dates.
package struct Caveat: Equatable, Sendable {
    enum Use {
        case filter, sort, summary
    }

    /// By number.
    package let column: Int
    /// The type that would take the cells into account.
    package let suggestedType: ColumnType
    package let message: String

    /// Nil if no cell was counted.
    init?(_ cells: CellTally, use: Use, column: Column, number: Int, place: Int) {
        guard cells.count > 0 else { return nil }
        let (count, name, example) = (
            cells.count, column.label(number: place + 1), cells.example.excerpt
        )
        self.column = number
        guard let noun = TypedKey.Reader(column).noun else {
            suggestedType = cells.example.withBytes(Lookalike.type) ?? .decimal
            message = trn(
                "In %s, %s cell looks like %s but was compared as text: “%s”",
                "In %s, %s cells look like %s but were compared as text, such as “%s”",
                count: count,
                name, count.grouped,
                TypedKey.Reader(Column(name: "", type: suggestedType)).noun ?? "", example)
            return
        }
        suggestedType = .text
        let found = trn(
            "In %s, %s cell is not %s: “%s”", "In %s, %s cells are not %s, such as “%s”",
            count: count, name,
            count.grouped, noun, example)
        message =
            switch use {
            case .filter: tr("%s. The filter leaves out what it cannot compare", found)
            case .sort: tr("%s. What cannot be compared is sorted last", found)
            case .summary: tr("%s. The figures leave out what cannot be compared", found)
            }
    }
}

/// Counts some cells of a column, and keeps the first as an example.
struct CellTally: Sendable {
    private(set) var count = 0
    private(set) var example = ""
    private var firstRow = Int.max

    mutating func add(_ cell: UnsafeBufferPointer<UInt8>, row: Int, times: Int = 1) {
        count &+= times
        guard row < firstRow else { return }
        firstRow = row
        example = String(decoding: cell.prefix(400), as: UTF8.self)
    }

    func adding(_ other: CellTally) -> CellTally {
        var sum = firstRow <= other.firstRow ? self : other
        sum.count = count + other.count
        return sum
    }
}

extension Caveat {
    init?(_ tallies: [CellTally], use: Use, column number: Int, of table: EditedTable) {
        guard let place = table.index(ofColumn: number) else { return nil }
        self.init(
            tallies.reduce(CellTally()) { $0.adding($1) }, use: use, column: table.columns[place],
            number: number, place: place)
    }
}

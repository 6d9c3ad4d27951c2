import TableCore
import Translation

extension Caveat {
    enum Use { case filter, sort, summary }

    /// Returns nil if no cell was counted.
    init?(_ tallies: [CellTally], use: Use, column id: ColumnID, of table: any Table) {
        let cells = tallies.reduce(CellTally()) { $0.adding($1) }
        guard cells.count > 0, let place = table.place(of: id) else { return nil }
        let count = cells.count
        let name = table.columns[place].label(number: place + 1)
        guard let found = cells.misfits(in: table.columns[place], number: place + 1) else {
            let type = cells.example.withBytes(Lookalike.type) ?? .decimal
            let message = trn(
                "In %s, %s cell looks like %s but was compared as text: “%s”",
                "In %s, %s cells look like %s but were compared as text, such as “%s”",
                count: count, name, count.grouped,
                TypedKey.Reader(Column(name: "", type: type)).noun ?? "", cells.example.excerpt)
            self.init(column: id, suggestedType: type, message: message)
            return
        }
        let message =
            switch use {
            case .filter: tr("%s. The filter leaves out what it cannot compare", found)
            case .sort: tr("%s. What cannot be compared is sorted last", found)
            case .summary: tr("%s. The figures leave out what cannot be compared", found)
            }
        self.init(column: id, suggestedType: .text, message: message)
    }
}

/// Counts some cells of a column, and keeps the first as an example.
package struct CellTally: Sendable {
    package private(set) var count = 0
    package private(set) var example = ""
    private var firstRow = Int.max

    package init() {}

    package mutating func add(_ cell: UnsafeBufferPointer<UInt8>, row: Int, times: Int = 1) {
        count &+= times
        guard row < firstRow else { return }
        firstRow = row
        example = String(decoding: cell.prefix(400), as: UTF8.self)
    }

    /// Says that the cells are not of a column's type. Nil if there are none, or the column takes any text.
    package func misfits(in column: Column, number: Int) -> String? {
        guard count > 0, let noun = TypedKey.Reader(column).noun else { return nil }
        return trn(
            "In %s, %s cell is not %s: “%s”", "In %s, %s cells are not %s, such as “%s”",
            count: count, column.label(number: number), count.grouped, noun, example.excerpt)
    }

    package func adding(_ other: CellTally) -> CellTally {
        var sum = firstRow <= other.firstRow ? self : other
        sum.count = count + other.count
        return sum
    }
}

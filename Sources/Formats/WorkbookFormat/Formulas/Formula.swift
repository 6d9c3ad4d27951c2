/// A formula as it would be in any cell that it is filled into: its references are relative to that cell.
struct Formula: Hashable, Sendable {
    /// One edge of a reference.
    struct Bound: Hashable {
        /// A row or a column, or unless it is fixed the distance to that.
        var value: Int
        var isFixed: Bool

        func resolved(from own: Int) -> Int { isFixed ? value : own + value }
    }

    /// The rows or the columns of a reference. Its ends may be in either order.
    struct Span: Hashable {
        let first: Bound
        let last: Bound

        func resolved(from own: Int) -> Range<Int> {
            let ends = (first.resolved(from: own), last.resolved(from: own))
            return min(ends.0, ends.1)..<max(ends.0, ends.1) + 1
        }
    }

    struct Reference: Hashable {
        /// Where it stands in `text`.
        let offset: Int
        /// One sheet, or the two ends of a range of them. None is the formula's own.
        var sheets: [String] = []
        var isInOtherWorkbook = false
        /// Nil for whole columns, or whole rows.
        let rows: Span?
        let columns: Span?
        let isRange: Bool
    }

    /// Such as `Sales[[#This Row],[Price]]`.
    struct TableReference: Hashable {
        /// Empty for the table that the formula is in.
        let table: String
        /// What stands in the brackets, in lower case.
        let items: [String]
    }

    /// Without the references' letters and numbers.
    var text: [UInt8] = []
    var references: [Reference] = []
    var tableReferences: [TableReference] = []
    /// The defined names that it may use, in lower case.
    var names: [String] = []
    /// Whether only calculating it could tell which cells it reads.
    var isOpaque = false

    /// Without an equals sign.
    func text(at cell: CellAddress) -> String {
        var (result, copied) = ([UInt8](), 0)
        for reference in references {
            result += text[copied..<reference.offset]
            copied = reference.offset
            let ends = [\Span.first, \Span.last].prefix(reference.isRange ? 2 : 1).map { end in
                Self.spell(
                    reference.columns?[keyPath: end], from: cell.column,
                    limit: CellAddress.columnLimit, as: CellAddress.letters)
                    + Self.spell(
                        reference.rows?[keyPath: end], from: cell.row, limit: CellAddress.rowLimit
                    ) { String($0 + 1) }
            }
            result += ends.joined(separator: ":").utf8
        }
        return String(decoding: result + text[copied...], as: UTF8.self)
    }

    /// A reference that is filled past the edge of the sheet comes round on the other side.
    private static func spell(
        _ bound: Bound?, from own: Int, limit: Int, as spelling: (Int) -> String
    ) -> String {
        bound.map {
            ($0.isFixed ? "$" : "") + spelling(($0.resolved(from: own) % limit + limit) % limit)
        } ?? ""
    }
}

import RowanSupport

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

        var isFixed: Bool { first.isFixed && last.isFixed }
        var isOwnRow: Bool { first == last && first == Bound(value: 0, isFixed: false) }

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
        var rows: Span?
        var columns: Span?
        let isRange: Bool

        /// Whether its cells have been deleted.
        var isLost: Bool { rows == nil && columns == nil }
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
    /// Whether it is calculated as an array, though its result takes one cell.
    var isArray = false

    var isConstant: Bool { references.isEmpty && tableReferences.isEmpty && names.isEmpty }
    /// Whether it reads the row above its own, as a running total does.
    var readsRowAbove: Bool {
        references.contains {
            $0.sheets.isEmpty && !$0.isRange && $0.rows?.first == Bound(value: -1, isFixed: false)
        }
    }
    /// Whether its result may change when cells only move.
    var readsPlaces: Bool { names.contains { ["row", "column", "address"].contains($0) } }

    /// Without an equals sign.
    func text(at cell: CellAddress) -> String {
        var result = ByteSink()
        var copied = 0
        result.reserve(text.count + 32 * references.count)
        for reference in references {
            text[copied..<reference.offset].withUnsafeBufferPointer { result.copy($0) }
            copied = reference.offset
            guard !reference.isLost else {
                result.put("#REF!")
                continue
            }
            Self.write(reference.columns?.first, reference.rows?.first, from: cell, to: &result)
            guard reference.isRange else { continue }
            result.put(":")
            Self.write(reference.columns?.last, reference.rows?.last, from: cell, to: &result)
        }
        text[copied...].withUnsafeBufferPointer { result.copy($0) }
        return String(decoding: result.bytes, as: UTF8.self)
    }

    /// A reference that is filled past the edge of the sheet comes round on the other side.
    private static func write(
        _ column: Bound?, _ row: Bound?, from cell: CellAddress, to sink: inout ByteSink
    ) {
        func line(of bound: Bound, from own: Int, limit: Int) -> Int {
            if bound.isFixed { sink.put("$") }
            return (bound.resolved(from: own) % limit + limit) % limit
        }
        if let column = column.map({
            line(of: $0, from: cell.column, limit: CellAddress.columnLimit)
        }) {
            CellAddress.write(column: column, to: &sink)
        }
        if let row = row.map({ line(of: $0, from: cell.row, limit: CellAddress.rowLimit) }) {
            sink.put(decimal: row + 1)
        }
    }
}

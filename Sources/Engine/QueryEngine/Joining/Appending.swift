import FileSupport
import TableCore
import Translation

/// Pairs another table's columns with a table's own by name, and turns its rows into cells for those.
package struct Appending: Sendable {
    package private(set) var pairs: [(own: ColumnID, other: ColumnID)] = []
    /// The other table's columns that have no place here.
    package private(set) var unmatched: [ColumnID] = []
    private let table: any Table
    private let other: any Table

    /// Names match exactly, or failing that without regard to case and the blanks around them. Repeated names,
    /// and the missing ones of tables with no header, match in their order.
    package init(_ other: any Table, to table: any Table, columns: [ColumnID]) {
        self.table = table
        self.other = other
        unmatched = other.columnIDs
        for simplify in [{ $0 }, { (name: String) in name.trimmed.lowercased() }] {
            let paired = Set(pairs.map(\.own))
            var free = Dictionary(grouping: columns.reversed().filter { !paired.contains($0) }) {
                simplify(table.column($0)?.name ?? "")
            }
            unmatched.removeAll { id in
                guard let own = free[simplify(other.column(id)?.name ?? "")]?.popLast() else {
                    return false
                }
                pairs.append((own, id))
                return true
            }
        }
    }

    /// The values of the paired columns and then of the `extra` ones, for new records with these numbers. A number
    /// or a date that its new column would misread is written as that reads it.
    package func cells(
        for numbers: Range<Int>, extra: [ColumnID], keepsNulls: Bool, progress: WorkProgress
    ) throws -> NewCells {
        let sources = pairs.map(\.other) + extra
        try CellWriter.checkSize((other.rowCount * sources.count, 0))
        let places = try sources.map(other.requirePlace)
        let targets = try pairs.map { table.columns[try table.requirePlace(of: $0.own)] }
        let conversions =
            zip(places, targets).map { Conversion(from: other.columns[$0], to: $1) }
            + extra.map { _ in nil }
        // In a column of numbers or dates, an empty text is a value that is missing.
        let keepsEmpty = targets.map { keepsNulls && $0.type == .text } + extra.map { _ in false }
        let rows = RowSubset(other, rows: .range(0..<other.rowCount))
        var cells = try NewCells(
            reading: sources, of: rows, for: Self.order(giving: numbers, to: rows.rows),
            progress: progress
        ) {
            { rows, cells, writer in
                for (column, place) in places.enumerated() {
                    for row in rows {
                        let (cell, kind) = (cells[row, place], cells.kind(row: row, column: place))
                        if kind == .text, let text = conversions[column]?.text(for: cell) {
                            writer.remark(.respelled, on: cell, row: row)
                            text.withBytes { writer.set($0, row: row, column: column) }
                        } else if !cell.isEmpty || keepsNulls && kind == .null
                            || keepsEmpty[column]
                                && cells.notation(row: row, column: place) != .absent
                        {
                            writer.set(
                                cell, kind: keepsNulls ? kind : .text, row: row, column: column)
                        }
                    }
                }
            }
        }
        cells.note(.respelled) {
            trn(
                "%s number or date is written as its new column reads it: “%s”",
                "%s numbers or dates are written as their new column reads them, such as “%s”",
                count: $0, $0.grouped, $1)
        }
        return cells
    }

    /// The order in which the first of `rows` has the first of the numbers, and so on.
    private static func order(giving numbers: Range<Int>, to rows: RowList) -> IdentityOrder {
        guard case .list = rows else { return IdentityOrder([numbers]) }
        var pieces = [Range<Int>](repeating: 0..<0, count: rows.count)
        for (row, number) in zip(rows, numbers) { pieces[row] = number..<number + 1 }
        return IdentityOrder(pieces)
    }
}

private struct Conversion: Sendable {
    private let source: TypedKey.Reader
    private let target: TypedKey.Reader
    private let respelling: Respelling

    /// Nil if both columns read a cell alike. A column that is in doubt has no reading to keep.
    init?(from source: Column, to target: Column) {
        guard
            source.type.isNumber && target.type.isNumber
                || source.type.isDate && target.type.isDate,
            source.spelling != target.spelling, source.profile.doubt == nil
        else { return nil }
        self.source = TypedKey.Reader(source)
        self.target = TypedKey.Reader(target)
        respelling = Respelling(
            of: source, as: .init(hasDecimalComma: target.spelling.hasDecimalComma))
    }

    /// Nil for a cell that can stay as it is. So does one with a unit, which no other text would keep.
    func text(for cell: UnsafeBufferPointer<UInt8>) -> String? {
        guard let key = source.key(for: cell), case let misread = target.key(for: cell),
            misread != key,
            misread != nil || !respelling.hasUnit(cell)
        else { return nil }
        return respelling.text(for: cell)
    }
}

import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Turns another table's rows into cells for the columns of the same names.
struct AppendedCells: Sendable {
    private let pairs: [(own: ColumnID, other: ColumnID)]
    private let table: any Table
    private let other: any Table

    init(_ other: any Table, to table: any Table, pairs: [(own: ColumnID, other: ColumnID)]) {
        self.table = table
        self.other = other
        self.pairs = pairs
    }

    /// The values of the paired columns and then of the `extra` ones, for new records with these numbers. A number
    /// or a date that its new column would misread is written as that reads it.
    func cells(
        for numbers: Range<Int>, extra: [ColumnID], keepsNulls: Bool, progress: WorkProgress
    ) throws -> NewCells {
        let sources = pairs.map(\.other) + extra
        try Limits.requireOneStep(cells: other.rowCount * sources.count, bytes: 0)
        let places = try sources.map(other.requirePlace)
        let targets = try pairs.map { table.columns[try table.requirePlace(of: $0.own)] }
        let samples = (own: try table.sampled(), other: try other.sampled())
        let sides = try pairs.map { pair in
            let own = try JoinedColumn(
                pair.own, of: samples.own, like: other.column(pair.other)?.type ?? .text)
            return (
                own: own,
                other: try JoinedColumn(pair.other, of: samples.other, like: own.column.type)
            )
        }
        let conversions =
            sides.map { Conversion(from: $0.other.column, to: $0.own.column) }
            + extra.map { _ in nil }
        let notations = try usualNotations() + extra.map { _ in .unknown }
        // In a column of numbers or dates, an empty text is a value that is missing.
        let keepsEmpty = targets.map { keepsNulls && $0.type == .text } + extra.map { _ in false }
        let rows = RowSubset(other, rows: .range(0..<other.rowCount))
        let source = other
        let units =
            pairs.map { FormattedUnits(in: $0.other, of: other, joining: $0.own, of: table) }
            + extra.map { _ in nil }
        var cells = try NewCells(
            reading: sources, of: rows, for: Self.order(giving: numbers, to: rows.rows),
            progress: progress
        ) {
            { rows, cells, writer in
                for (column, place) in places.enumerated() {
                    try cells.requireResults(in: rows, column: place, of: source)
                    for row in rows {
                        let cell = cells[row, place]
                        let kind = cells.kind(row: row, column: place)
                        if notations[column] != .unknown, kind == .text, !cell.isEmpty,
                            ![.unknown, notations[column]].contains(
                                cells.notation(row: row, column: place))
                        {
                            writer.count(cell, as: .retyped, row: row)
                        }
                        let converted = kind == .text ? conversions[column]?.text(for: cell) : nil
                        if let text = units[column]?.text(for: cell, spelled: converted, row: row)
                            ?? converted
                        {
                            writer.count(cell, as: .respelled, row: row)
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
        cells.report(.respelled) {
            trn(
                "%s number or date is written as its new column reads it: “%s”",
                "%s numbers or dates are written as their new column reads them, such as “%s”",
                count: $0, $0.grouped, $1)
        }
        cells.report(.retyped) {
            trn(
                "%s value has another type than its new column, and takes that one if it fits: “%s”",
                "%s values have another type than their new column, and take that one if they fit, such as “%s”",
                count: $0, $0.grouped, $1)
        }
        for (pair, side) in zip(pairs, sides)
        where side.other.column.profile.doubt != nil
            && Conversion.isNeeded(from: side.other.column, to: side.own.column)
        {
            let message = tr(
                "The other table leaves open how to read %s. Its cells are added as they are, and read as this table's",
                other.label(of: pair.other))
            cells.findings.append(Finding(.doubt, message, column: pair.own))
        }
        return cells
    }

    /// For each pair, whether the first value here is a string or bare, in a format that tells them apart.
    private func usualNotations() throws -> [Notation] {
        guard table.rowCount > 0 else { return pairs.map { _ in .unknown } }
        let places = try pairs.map { try table.requirePlace(of: $0.own) }
        let batch = try table.read(0..<table.rowCount, columns: ColumnSet(pairs.map(\.own)))
        return batch.withCells { cells in
            places.map { place in
                batch.rows.first { !cells[$0, place].isEmpty }.map {
                    cells.notation(row: $0, column: place)
                } ?? .unknown
            }
        }
    }

    /// The order in which the first of `rows` has the first of the numbers, and so on.
    private static func order(giving numbers: Range<Int>, to rows: RowList) -> IdentityOrder {
        guard case .list = rows else { return IdentityOrder([numbers]) }
        var pieces = [Range<Int>](repeating: 0..<0, count: rows.count)
        for (row, number) in zip(rows, numbers) { pieces[row] = number..<number + 1 }
        return IdentityOrder(pieces)
    }
}

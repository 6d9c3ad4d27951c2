import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// Writes each column's numbers, dates or times in one spelling.
package struct RewriteValues: Step {
    package static let name: String = "rewrite"

    package var columns: [ColumnID]
    package var style: Respelling.Style

    package init(in columns: [ColumnID], as style: Respelling.Style = Respelling.Style()) {
        self.columns = columns
        self.style = style
    }

    package var isRowByRow: Bool { true }

    package func wording(in table: any Table) -> String? {
        tr("Rewrite the dates or numbers of %s", table.labels(of: columns))
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let areas = try context.areas(or: columns)
        let table = context.table
        let types = try areas.flatMap { try newTypes(in: $0, of: table) }
        var proposal = try context.changeCells(in: areas) {
            tr("Rewrote %s", $0)
        } newCells: {
            ids, rows, progress in
            try respell(
                ids.map { ($0, try Respelling.reading(of: $0, in: table)) }, of: rows,
                progress: progress)
        }
        if !proposal.command.isEmpty { proposal.command.edits += types }
        return proposal
    }

    /// `columns` say how they are read now.
    private func respell(
        _ columns: [(id: ColumnID, column: Column)], of rows: RowSubset, progress: WorkProgress
    ) throws -> NewCells {
        var cells = try NewCells.rewriting(columns.map(\.id), of: rows, progress: progress) {
            index in
            let respelling = Respelling(of: columns[index].column, as: style)
            let scratch = Scratch()
            return { cell, remark in
                guard !cell.isBlank, !respelling.isSpelledSo(cell) else { return cell }
                guard let text = respelling.text(for: cell) else {
                    remark = .misfit
                    return cell
                }
                remark = respelling.loss(in: cell)
                return scratch.keep(text.utf8)
            }
        }
        cells.report(.misfit) {
            trn(
                "%s cell does not fit its column, and was left as it is: “%s”",
                "%s cells do not fit their column, and were left as they are, such as “%s”",
                count: $0, $0.grouped, $1)
        }
        cells.report(.lostUnit) {
            trn(
                "%s number loses its currency or unit: “%s”",
                "%s numbers lose their currency or unit, such as “%s”", count: $0, $0.grouped, $1)
        }
        cells.report(.lostZone) {
            trn(
                "%s time gets an offset in place of its zone's name: “%s”",
                "%s times get an offset in place of their zone's name, such as “%s”", count: $0,
                $0.grouped, $1)
        }
        return cells
    }

    /// A column has one spelling, so it can get another only as a whole.
    private func newTypes(in area: CellArea, of table: EditedTable) throws -> [Edit] {
        try area.columns.compactMap { id in
            guard
                let new = Respelling.reading(
                    of: try Respelling.reading(of: id, in: table), after: style)
            else { return nil }
            guard area.rows.rowCount == table.recordCount else {
                throw DataError.refused(
                    tr(
                        "The other cells of %s would be misread beside these. Rewrite all its rows, or keep its spelling",
                        table.label(of: id)))
            }
            return .type(column: id, like: new)
        }
    }
}

/// Writes the numbers, dates or times of one column in one spelling, with the same values.
package struct Respelling: Sendable {
    package struct Style: Codable, Equatable, Sendable {
        package var hasDecimalComma: Bool
        /// The year first is ISO's spelling. The others have slashes.
        package var dateOrder: Spelling.DateOrder

        package init(hasDecimalComma: Bool = false, dateOrder: Spelling.DateOrder = .yearFirst) {
            self.hasDecimalComma = hasDecimalComma
            self.dateOrder = dateOrder
        }
    }

    private let column: Column
    private let style: Style
    private let reader: CellReader

    init(of column: Column, as style: Style) {
        self.column = column
        self.style = style
        reader = CellReader(column)
    }

    /// How to read the cells that are to be rewritten. It throws if that would be a guess, which rewriting would
    /// make final.
    static func reading(of id: ColumnID, in table: any Table) throws -> Column {
        let column = try table.columnAsItLooks(id)
        if let doubt = column.profile.doubt {
            throw DataError.refused(tr("%s. Choose the column's type before rewriting it", doubt))
        }
        guard column.type.isMeasured else {
            throw DataError.refused(
                tr(
                    "The cells of %s are not read as numbers or dates. If they should be, choose its type",
                    table.label(of: id)))
        }
        return column
    }

    /// How the column has to be read afterwards. Nil if its own spelling still does.
    static func reading(of column: Column, after style: Style) -> Column? {
        var new = column
        if column.type.isNumber { new.spelling.hasDecimalComma = style.hasDecimalComma }
        if column.type.isDate, style.dateOrder != .yearFirst {
            new.spelling.dateOrder = style.dateOrder
        }
        return new == column ? nil : new
    }

    /// A quick test for most cells that need no change.
    func isSpelledSo(_ cell: UnsafeBufferPointer<UInt8>) -> Bool {
        guard column.type.isNumber else {
            return style.dateOrder == .yearFirst && cell.count == 10 && cell[4] == UInt8(ascii: "-")
                && reader.date(in: cell)?.withISODay(cell.compare) == 0
        }
        return style.hasDecimalComma == column.spelling.hasDecimalComma && cell[0] > 0x30
            && ShortNumber(cell, decimalMark: style.hasDecimalComma ? .comma : .period) != nil
    }

    /// Nil for a cell that does not fit, or that says more than the new spelling could.
    func text(for cell: UnsafeBufferPointer<UInt8>) -> String? {
        if let number = reader.number(in: cell) {
            guard !number.isCode(spelled: cell), !number.value.isInfinite else { return nil }
            return NumberStyle(hasDecimalComma: style.hasDecimalComma).ungrouped.spell(
                number.plain)
        }

        guard let date = reader.date(in: cell) else {
            return reader.plainSpelling(of: cell)
        }
        // A leap second has no spelling of its own here.
        guard date.nanoseconds ?? 0 < Timestamp.nanosecondsPerDay else { return nil }
        guard date.hasDay else { return String(date.isoDay.prefix(7)) }
        guard style.dateOrder != .yearFirst else {
            return date.isoDay + (date.isoTime.map { "T" + $0 } ?? "")
        }
        let parts = date.isoDay.split(separator: "-")
        return (style.dateOrder == .dayFirst ? [2, 1, 0] : [1, 2, 0]).map { parts[$0] }.joined(
            separator: "/")
            + (date.isoTime.map { " " + $0 } ?? "")
    }

    /// What rewriting a cell that fits would lose.
    func loss(in cell: UnsafeBufferPointer<UInt8>) -> Finding.Kind? {
        guard !column.type.isNumber else { return cell.hasUnit ? .lostUnit : nil }
        guard let last = cell.trimmed.last, !last.isDigit, reader.date(in: cell)?.hasZone == true
        else { return nil }
        let text = String(decoding: cell.trimmed, as: UTF8.self).uppercased()
        return ["Z", "UTC", "GMT"].contains(where: text.hasSuffix) ? nil : .lostZone
    }

}

import RowanSupport
import RowanTables
import Translation

/// Writes the numbers, dates or times of one column in one spelling, with the same values.
package struct Respelling: Sendable {
    package struct Style: Equatable, Sendable {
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
    package static func reading(of id: ColumnID, in table: any Table) throws -> Column {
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
    package static func reading(of column: Column, after style: Style) -> Column? {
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
                && reader.date(in: cell)?.withISOText(of: .day, cell.compare) == 0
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

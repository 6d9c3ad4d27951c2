import RowanSupport
import Translation

/// What a cell holds, as its column reads it.
package enum CellStatus: Sendable {
    case value
    /// Nothing, or only white space.
    case blank
    case null
    case blob
    /// Text in a column of numbers, dates, times or toggles that is none of those.
    case misfit
    /// A formula's result that is stale or was never stored. There is a value, but it is not known.
    case unavailable
}

/// Says what the cells of one column are, how their values are spelled plainly, and when two are the same key.
///
/// Every operation asks this and has no test of its own, so that they cannot disagree about a cell.
package struct CellReader: Sendable {
    package typealias Cell = UnsafeBufferPointer<UInt8>

    private let type: ColumnType
    private let spelling: Spelling
    private let isMeantAsText: Bool
    private let addsClocks: Bool
    private let padsNumbers: Bool
    private let exponentCodes: ExponentCodes
    /// Nil unless it reads numbers.
    private let decimalMark: UInt8?

    package init(_ column: Column) {
        type = column.type
        spelling = column.spelling
        addsClocks = type.isClock && column.addsUp
        decimalMark = !type.isNumber ? nil : spelling.hasDecimalComma ? .comma : .period
        isMeantAsText = column.profile.isMeantAsText
        padsNumbers = column.profile.padsNumbers
        exponentCodes = column.profile.exponentCodes
    }

    /// Whether its cells are compared by value, and not as text.
    package var isTyped: Bool { type.isMeasured || type == .toggle }

    /// What a cell has to be, in a message. Nil in a column that sorts as text.
    package var noun: String? {
        switch type {
        case .integer, .decimal, .rating: tr("a number")
        case .date, .datetime: tr("a date")
        case .time: tr("a time of day")
        case .duration: tr("a duration")
        case .toggle: tr("true or false")
        case .text, .link, .image, .colour, .nested: nil
        }
    }

    package func status(of cell: Cell, kind: Field.Kind = .text) -> CellStatus {
        if cell.isUnavailable { return .unavailable }
        switch kind {
        case .null: return .null
        case .blob: return .blob
        case .text:
            return cell.isBlank ? .blank : isTyped && key(for: cell) == nil ? .misfit : .value
        }
    }

    /// Nil for a cell that does not fit the type.
    package func key(for cell: Cell) -> TypedKey? {
        shortHead(of: cell).map { TypedKey(head: $0) } ?? keyInFull(for: cell)
    }

    /// The whole key of a short, plain number. Most cells are such, and should not pay for the other parsers.
    package func shortHead(of cell: Cell) -> UInt64? {
        guard let decimalMark else { return nil }
        return ExactNumber.head(ofShort: cell, decimalMark: decimalMark)
    }

    @inline(never)
    private func keyInFull(for cell: Cell) -> TypedKey? {
        guard !cell.isEmpty else { return nil }
        if let value = (number(in: cell) ?? clockSeconds(in: cell))?.value {
            return TypedKey(head: value.head, middle: value.middle, low: value.low)
        }
        if let date = date(in: cell) {
            return TypedKey(
                head: UInt64(max(date.instant, 0)), middle: Int64(date.extraNanoseconds))
        }
        return toggle(in: cell).map { TypedKey(head: $0 ? 1 : 0) }
    }

    /// A time of day has the key of the duration since midnight, so that columns of the two types can be compared.
    private func clockSeconds(in cell: Cell) -> NumberParser.Number? {
        guard type == .time else { return duration(in: cell) }
        return time(in: cell).flatMap {
            DurationParser.number(seconds: $0 / 1_000_000_000, nanoseconds: $0 % 1_000_000_000)
        }
    }

    @inline(__always)
    package func number(in cell: Cell) -> NumberParser.Number? {
        guard type.isNumber, let number = spelling.number(in: cell) else { return nil }
        return number.isWhole || number.places > 0 || !exponentCodes.contains(cell) ? number : nil
    }

    /// A number to add up, which for a duration is its seconds. In a column of text, only a plain one counts, and a code such
    /// as 00420 does not.
    package func amount(in cell: Cell) -> NumberParser.Number? {
        guard !type.isNumber else { return number(in: cell) }
        guard !type.isClock else { return duration(in: cell) }
        guard type == .text, !isMeantAsText,
            let plain = NumberParser.parsePlain(
                cell, decimalMark: spelling.hasDecimalComma ? .comma : .period)
        else { return nil }
        return plain.hasLeadingZero ? nil : plain
    }

    @inline(__always)
    package func date(in cell: Cell) -> Timestamp? {
        type.isDate ? DateParser.parse(cell, spelling: spelling) : nil
    }

    /// Nanoseconds since midnight.
    package func time(in cell: Cell) -> Int? { type == .time ? TimeParser.parse(cell) : nil }

    /// Seconds. A column of times has durations too, unless they can only be times of day.
    package func duration(in cell: Cell) -> NumberParser.Number? {
        addsClocks ? DurationParser.parse(cell) : nil
    }

    /// How much of an amount the last whole digit stands for: 60 seconds in a column of hours and minutes.
    package var amountStep: Double { spelling.omitsSeconds ? 60 : 1 }

    /// A plain number that is worked out from amounts, spelled as a duration if they are those.
    package func text(forAmount plain: String) -> String {
        type.isClock ? spelling.duration(seconds: plain) : plain
    }

    package func toggle(in cell: Cell) -> Bool? { type == .toggle ? ColumnType.toggle(cell) : nil }

    /// A value as programs write it: `-1234.50`, `2024-03-04 08:30:00+01:00`, `08:30:00` or `true`. Nil for a cell
    /// that does not fit the type, and in a column of text.
    package func plainSpelling(of cell: Cell) -> String? {
        number(in: cell)?.plain ?? date(in: cell)?.isoDayAndTime
            ?? time(in: cell).map(Timestamp.clockText(nanoseconds:))
            ?? (type == .duration ? duration(in: cell) : nil).map {
                Spelling().duration(seconds: $0.plain)
            }
            ?? toggle(in: cell).map(String.init)
    }

    /// Whether a cell among numbers is a code such as 007. It adds up as 7, but is never the same key as that.
    @inline(__always)
    package func isCode(_ cell: Cell) -> Bool {
        let text = cell.trimmed
        return text.count > 1 && text[0] == 0x30 && decimalMark != nil && !padsNumbers
            && text.allSatisfy(\.isDigit)
    }

    /// Numbers some spellings of one value, so that those that are the same key have the same number.
    ///
    /// A code is a key of its own, a month is not its first day, and amounts in different currencies stay apart.
    package func keyNumbers(ofEqual spellings: [[UInt8]]) -> [Int] {
        let units = spellings.map { type.isNumber ? $0.withUnsafeBufferPointer(\.unit) : "" }
        let hasSeveralUnits = Set(units).subtracting([""]).count > 1
        var numbers: [String: Int] = [:]
        return zip(spellings, units).map { spelling, unit in
            let difference = spelling.withUnsafeBufferPointer { cell in
                isCode(cell)
                    ? String(decoding: cell.trimmed, as: UTF8.self)
                    : date(in: cell)?.hasDay == false ? "month" : hasSeveralUnits ? unit : ""
            }
            let number = numbers[difference] ?? numbers.count
            numbers[difference] = number
            return number
        }
    }
}

extension DataError {
    /// The refusal to add up a column whose times cannot be durations. `column` is its label.
    package static func timesOfDay(in column: String) -> DataError {
        .refused(
            tr(
                "The cells of %s are times of day, which do not add up. Write durations as 07:30 or 0:07:30.5, with no AM or PM",
                column))
    }

    /// The refusal to store anything that would come from a cell that is unavailable. `column` is its label.
    package static func noResults(in column: String) -> DataError {
        .refused(
            tr(
                "This needs formulas in %s that have no result yet. Open the workbook in a spreadsheet and save it there first",
                column))
    }
}

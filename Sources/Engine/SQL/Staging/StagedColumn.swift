import RowanExecution
import RowanSupport
import RowanTables

/// Writes one column's cells as DuckDB reads them, and finds the SQL type that holds them all exactly.
///
/// A value is written in its plain spelling, and a cell that does not fit the type as its text after `misfitMark`.
package struct StagedColumn: Sendable {
    /// Which blank cells of a column of text are NULL.
    package enum Nulls: Sendable {
        /// For a format that has nulls of its own.
        case onlyNulls
        case empty
        case emptyOrSpaces
    }

    package static let misfitMark: String = "!"

    package let place: Int
    package let column: Column
    /// The cells that do not fit the column's type, and those that are unavailable. The latter are written as NULL.
    package private(set) var misfits: CellTally = CellTally()
    /// The cells among numbers that are codes, such as 007.
    package private(set) var codes: CellTally = CellTally()
    /// The numbers that were written without their unit.
    package private(set) var lostUnits: CellTally = CellTally()
    /// How many cells were not valid text.
    package private(set) var repairedCount: Int = 0
    /// The cells that fit its type, though their file has them as text.
    package private(set) var markedTexts: CellTally = CellTally()
    package var countsMarkedTexts: Bool = false
    /// Says whether the file has the cell of a row as text, for a file that does not tell that by quotes.
    package var isMarkedText: (@Sendable (_ row: Int) -> Bool)?
    /// Whether any cell fits its type.
    private(set) var hasValues = false
    /// Whether any number was written in another spelling than its cell has.
    private(set) var isRespelled = false
    private(set) var hasLineBreaks = false
    private(set) var digits = NumberWidth()
    private(set) var times = TimeWidth()
    private let reader: CellReader
    private let nulls: Nulls
    /// Whether its file keeps it in floating point, where NaN is a value.
    private let isFloatingPoint: Bool

    /// If it `isMultiplied`, its type has room for products.
    package init(_ column: Column, at place: Int, nulls: Nulls, isMultiplied: Bool = false) {
        self.place = place
        self.column = column
        self.nulls = nulls
        reader = CellReader(column)
        isFloatingPoint =
            column.type == column.declaredType
            && column.storedType.map(SQLType.init)?.isFloatingPoint == true
        digits.isMultiplied = isMultiplied
        digits.isFloatingPoint = isFloatingPoint
        times.hasTime = column.type == .datetime
    }

    package var type: SQLType {
        switch column.type {
        case .integer, .decimal, .rating: digits.type
        case .date, .datetime: times.dateType
        case .time: SQLType(times.hasNanoseconds ? "TIME_NS" : "TIME")
        case .duration: SQLType("INTERVAL")
        case .toggle: SQLType("BOOLEAN")
        case .text, .link, .image, .colour, .nested: SQLType("VARCHAR")
        }
    }

    /// Whether its numbers have more digits than any type holds.
    package var isRounded: Bool { column.type.isNumber && digits.isRounded }

    /// Takes in what another thread has found.
    mutating func add(_ other: StagedColumn) {
        misfits = misfits.adding(other.misfits)
        codes = codes.adding(other.codes)
        lostUnits = lostUnits.adding(other.lostUnits)
        markedTexts = markedTexts.adding(other.markedTexts)
        repairedCount += other.repairedCount
        hasValues = hasValues || other.hasValues
        isRespelled = isRespelled || other.isRespelled
        hasLineBreaks = hasLineBreaks || other.hasLineBreaks
        widen(toHold: other)
    }

    /// Makes its type one that holds the other's values too.
    mutating func widen(toHold other: StagedColumn) {
        digits.add(other.digits)
        times.add(other.times)
    }

    mutating func write(row: Int, of cells: BatchCells, to sink: inout ByteSink) {
        let cell = cells[row, place]
        let kind = cells.kind(row: row, column: place)
        sink.reserve(2 &* cell.count &+ 56)
        guard kind != .null else { return cell.isUnavailable ? misfits.add(cell, row: row) : () }
        guard !cell.isBlank else {
            let isText =
                cell.isEmpty
                ? nulls == .onlyNulls && cells.notation(row: row, column: place) != .absent
                : nulls != .emptyOrSpaces
            if isText, !reader.isTyped { write(text: cell, to: &sink) }
            return
        }
        guard reader.isTyped else { return write(text: cell, to: &sink) }
        let fits =
            kind == .text
            && (column.type.isNumber
                ? write(number: cell, row: row, to: &sink) : write(other: cell, to: &sink))
        guard !fits else {
            hasValues = true
            guard countsMarkedTexts else { return }
            // JSON has nothing but strings to write a date or a time in.
            let isQuoted =
                cells.notation(row: row, column: place) == .string
                && (column.type.isNumber || column.type == .toggle)
            if isQuoted || isMarkedText?(row) == true { markedTexts.add(cell, row: row) }
            return
        }
        misfits.add(cell, row: row)
        (Array(Self.misfitMark.utf8) + cell).withUnsafeBufferPointer { write(text: $0, to: &sink) }
    }

    mutating func write(text cell: UnsafeBufferPointer<UInt8>, to sink: inout ByteSink) {
        sink.reserve(2 &* cell.count &+ 56)
        // Quotes slow DuckDB down, and most cells need none.
        if let first = cell.first, first != .space, cell.last != .space,
            cell.allSatisfy({ Int8(bitPattern: $0) > UInt8.comma || $0 == .space })
        {
            sink.copy(cell)
            return
        }
        guard cell.isValidUTF8 else {
            repairedCount += 1
            return String(decoding: cell, as: UTF8.self).withBytes { write(text: $0, to: &sink) }
        }
        sink.put(.doubleQuote)
        for byte in cell {
            if byte == .doubleQuote { sink.put(byte) }
            if byte.isLineEnd { hasLineBreaks = true }
            sink.put(byte)
        }
        sink.put(.doubleQuote)
    }

    private mutating func write(
        number cell: UnsafeBufferPointer<UInt8>, row: Int, to sink: inout ByteSink
    ) -> Bool {
        if cell[0] <= 0x30, reader.isCode(cell) {
            codes.add(cell, row: row)
            return write(plain: cell.trimmed, decimalMark: .period, to: &sink)
        }
        if cell.count <= 24,
            write(
                plain: cell, decimalMark: column.spelling.hasDecimalComma ? .comma : .period,
                to: &sink)
        {
            if column.spelling.hasDecimalComma || column.profile.padsNumbers { isRespelled = true }
            return true
        }
        isRespelled = isRespelled || reader.number(in: cell) != nil
        guard let number = reader.number(in: cell) else {
            let isNaN =
                isFloatingPoint
                && String(decoding: cell, as: UTF8.self).lowercased().hasSuffix("nan")
                && cell.count <= 4
            if isNaN { sink.put("nan") }
            return isNaN
        }
        guard !number.value.isInfinite else {
            digits.isFloatingPoint = true
            sink.put(number.value.isNegative ? "-inf" : "inf")
            return true
        }
        if cell.hasUnit { lostUnits.add(cell, row: row) }
        return number.plain.withBytes {
            sink.reserve($0.count + 8)
            return write(plain: $0, decimalMark: .period, to: &sink)
        }
    }

    /// False, with nothing written, unless the text is digits with at most a minus and one decimal mark.
    private mutating func write(
        plain text: UnsafeBufferPointer<UInt8>, decimalMark: UInt8, to sink: inout ByteSink
    ) -> Bool {
        guard digits.add(text, decimalMark: decimalMark) else { return false }
        if decimalMark == .period {
            sink.copy(text)
        } else {
            for byte in text { sink.put(byte == decimalMark ? .period : byte) }
        }
        return true
    }

    private mutating func write(other cell: UnsafeBufferPointer<UInt8>, to sink: inout ByteSink)
        -> Bool
    {
        if let date = reader.date(in: cell), date.nanoseconds ?? 0 < Timestamp.nanosecondsPerDay {
            times.add(date)
            date.withISOText(of: .day) { sink.copy($0) }
            if date.nanoseconds != nil { sink.put(.space) }
            date.writeTime(to: &sink)
        } else if let time = reader.time(in: cell), time <= Timestamp.nanosecondsPerDay {
            times.hasNanoseconds = times.hasNanoseconds || !time.isMultiple(of: 1000)
            Timestamp.writeClock(nanoseconds: time, to: &sink)
        } else if column.type == .duration, let seconds = reader.duration(in: cell),
            seconds.places <= 6, abs(seconds.value.approximately) < 3e12
        {
            Spelling().duration(seconds: seconds.plain).withBytes { _ = sink.put($0) }
        } else if let isOn = reader.toggle(in: cell) {
            sink.put(isOn ? "true" : "false")
        } else {
            return false
        }
        return true
    }
}

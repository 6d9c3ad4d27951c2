import RowanExecution
import RowanExport
import RowanSupport
import RowanTables

/// Writes one column's cells as DuckDB reads them, and finds the SQL type that holds them all exactly.
///
/// Where no type of Parquet holds all the cells, a value is written in its plain spelling, and a cell that does not fit as its text
/// after `misfitMark`.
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
    /// Whether its cells are not read, and it is all NULL.
    package var isSkipped: Bool = false
    /// Says whether the file has the cell of a row as text, for a file that does not tell that by quotes.
    package var isMarkedText: (@Sendable (_ row: Int) -> Bool)?
    /// Whether any cell fits its type.
    private(set) var hasValues = false
    /// Whether any number was written in another spelling than its cell has.
    private(set) var isRespelled = false

    private(set) var digits = NumberWidth()
    private(set) var times = TimeWidth()
    private let reader: CellReader
    private let isTyped: Bool
    private let isNumber: Bool
    private let nulls: Nulls
    /// Whether its file keeps it in floating point, where NaN is a value.
    private let isFloatingPoint: Bool

    /// If it `isMultiplied`, its type has room for products.
    package init(_ column: Column, at place: Int, nulls: Nulls, isMultiplied: Bool = false) {
        self.place = place
        self.column = column
        self.nulls = nulls
        reader = CellReader(column)
        isTyped = reader.isTyped
        isNumber = column.type.isNumber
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

    /// The type in which all the cells so far can be written.
    var storage: StorageType {
        guard misfits.count + codes.count == 0 else { return .text }
        return switch column.type {
        case .integer, .decimal, .rating: digits.storage ?? .text
        case .date, .datetime: times.dateStorage ?? .text
        case .time: times.hasNanoseconds ? .text : .clock
        case .toggle: .boolean
        case .duration, .text, .link, .image, .colour, .nested: .text
        }
    }

    /// Whether it is written as its values, so that no cast is needed to read those.
    package var isStoredAsValues: Bool { storage != .text || type == storage.sqlType }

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

        widen(toHold: other)
    }

    /// Makes its type one that holds the other's values too.
    mutating func widen(toHold other: StagedColumn) {
        digits.add(other.digits)
        times.add(other.times)
    }

    /// `place` is where its cells are among those of the rows.
    mutating func write(_ some: ExportedRows, at place: Int, isASCII: Bool, to values: ColumnValues)
    {
        let cells = some.cells
        let mark: UInt8 = column.spelling.hasDecimalComma ? .comma : .period
        let isUnmarked = !countsMarkedTexts || isMarkedText == nil
        let takesNumbers = column.type.isNumber && values.type != .text && isUnmarked
        let takesTexts = !reader.isTyped && isASCII
        var hasNumbers = false
        for index in some.rows.indices {
            let row = some.rows[index]
            let cell = cells[row, place]
            // Most cells are short numbers that are no codes, or texts that need no look.
            if let first = cell.first, first > .space, cells.kind(row: row, column: place) == .text
            {
                if takesTexts {
                    values.add(text: cell, within: cells.text)
                    continue
                }
                if takesNumbers, cell.count <= 15,
                    first != 0x30 || cell.count == 1 || !cell[1].isDigit,
                    cells.notation(row: row, column: place) != .string,
                    let number = ShortNumber(cell, decimalMark: mark)
                {
                    let isNegative = first == UInt8(ascii: "-")
                    digits.add(number, length: cell.count &- (isNegative ? 1 : 0))
                    values.add(number, isNegative: isNegative)
                    hasNumbers = true
                    continue
                }
            }
            write(
                cell, kind: cells.kind(row: row, column: place),
                notation: cells.notation(row: row, column: place),
                row: some.scannedRows[index], to: values)
        }
        hasValues = hasValues || hasNumbers
        if hasNumbers, mark == .comma || column.profile.padsNumbers { isRespelled = true }
    }

    @inline(never)
    mutating func write(
        _ cell: UnsafeBufferPointer<UInt8>, kind: Field.Kind, notation: Notation, row: Int,
        to values: ColumnValues
    ) {
        guard kind != .null else {
            if cell.isUnavailable { misfits.add(cell, row: row) }
            return values.addNull()
        }
        guard !cell.isBlank else {
            let isText =
                cell.isEmpty ? nulls == .onlyNulls && notation != .absent : nulls != .emptyOrSpaces
            return isText && !isTyped ? write(text: cell, to: values) : values.addNull()
        }
        guard isTyped else { return write(text: cell, to: values) }
        let fits =
            kind == .text
            && (isNumber
                ? write(number: cell, row: row, to: values) : write(other: cell, to: values))
        guard !fits else {
            hasValues = true
            guard countsMarkedTexts else { return }
            // JSON has nothing but strings to write a date or a time in.
            let isQuoted = notation == .string && (isNumber || column.type == .toggle)
            if isQuoted || isMarkedText?(row) == true { markedTexts.add(cell, row: row) }
            return
        }
        misfits.add(cell, row: row)
        (Array(Self.misfitMark.utf8) + cell).withUnsafeBufferPointer { write(text: $0, to: values) }
    }

    mutating func write(text cell: UnsafeBufferPointer<UInt8>, to values: ColumnValues) {
        guard !cell.isValidUTF8 else { return values.add(text: cell, within: cell) }
        repairedCount += 1
        String(decoding: cell, as: UTF8.self).withBytes { values.add(text: $0, within: $0) }
    }

    private mutating func write(
        number cell: UnsafeBufferPointer<UInt8>, row: Int, to values: ColumnValues
    ) -> Bool {
        if cell[0] <= 0x30, reader.isCode(cell) {
            codes.add(cell, row: row)
            return write(plain: cell.trimmed, to: values)
        }
        if !column.spelling.hasDecimalComma, cell.count <= 24, write(plain: cell, to: values) {
            if column.profile.padsNumbers { isRespelled = true }
            return true
        }
        guard let number = reader.number(in: cell) else {
            let isNaN =
                isFloatingPoint
                && String(decoding: cell, as: UTF8.self).lowercased().hasSuffix("nan")
                && cell.count <= 4
            if isNaN { "nan".withBytes(values.add(plainNumber:)) }
            return isNaN
        }
        isRespelled = true
        guard !number.value.isInfinite else {
            digits.isFloatingPoint = true
            (number.value.isNegative ? "-inf" : "inf").withBytes(values.add(plainNumber:))
            return true
        }
        if cell.hasUnit { lostUnits.add(cell, row: row) }
        return number.plain.withBytes { write(plain: $0, to: values) }
    }

    /// False, with nothing written, unless the text is digits with at most a minus and one decimal point.
    private mutating func write(plain text: UnsafeBufferPointer<UInt8>, to values: ColumnValues)
        -> Bool
    {
        guard digits.add(text) else { return false }
        values.add(plainNumber: text)
        return true
    }

    private mutating func write(other cell: UnsafeBufferPointer<UInt8>, to values: ColumnValues)
        -> Bool
    {
        func add(_ integer: Int, orElse text: () -> String) {
            if case .text = values.type {
                text().withBytes { values.add(text: $0, within: $0) }
            } else {
                values.add(integer: integer)
            }
        }
        if let date = reader.date(in: cell), date.nanoseconds ?? 0 < Timestamp.nanosecondsPerDay {
            times.add(date)
            let day = date.dayNumber - Timestamp.unixDayNumber
            let instant =
                day * (Timestamp.nanosecondsPerDay / 1000) + (date.nanoseconds ?? 0) / 1000
            add(values.type == .day ? day : instant) { date.isoDayAndTime }
        } else if let time = reader.time(in: cell), time <= Timestamp.nanosecondsPerDay {
            times.hasNanoseconds = times.hasNanoseconds || !time.isMultiple(of: 1000)
            add(time / 1000) { Timestamp.clockText(nanoseconds: time) }
        } else if column.type == .duration, let seconds = reader.duration(in: cell),
            seconds.places <= 6,
            abs(seconds.value.approximately) < 3e12
        {
            add(0) { Spelling().duration(seconds: seconds.plain) }
        } else if let isOn = reader.toggle(in: cell) {
            add(isOn ? 1 : 0) { String(isOn) }
        } else {
            return false
        }
        return true
    }
}

import FileSupport
import QueryEngine
import TableCore

/// Writes one column's cells as DuckDB reads them, and finds the SQL type that holds them all exactly.
package struct StagedColumn: Sendable {
    package let place: Int
    package let column: Column
    /// The cells that do not fit the column's type. They are written as NULL.
    package private(set) var misfits: CellTally = CellTally()
    /// In a column of text, the cells that say why they have no value. They are written as NULL too.
    private(set) var awaiting = CellTally()
    /// The numbers that were written without their unit.
    package private(set) var lostUnits: CellTally = CellTally()
    /// How many cells were not valid text.
    package private(set) var repairedCount: Int = 0

    var isMultiplied = false
    private let reader: TypedKey.Reader
    private let keepsEmptyText: Bool
    private var wholeDigits = 0
    private var scale = 0
    private var significantDigits = 0
    private var isInfinite = false
    private var hasTime: Bool
    private var hasZone = false

    /// Unless it `keepsEmptyText`, an empty cell is NULL.
    package init(_ column: Column, at place: Int, keepsEmptyText: Bool) {
        self.place = place
        self.column = column
        self.keepsEmptyText = keepsEmptyText
        reader = TypedKey.Reader(column)
        hasTime = column.type == .datetime
    }

    package var type: SQLType {
        switch column.type {
        case .integer, .decimal, .rating: SQLType(numberType)
        case .date, .datetime: SQLType(hasZone ? "TIMESTAMPTZ" : hasTime ? "TIMESTAMP" : "DATE")
        case .time: SQLType("TIME")
        case .toggle: SQLType("BOOLEAN")
        case .text, .link, .image, .colour, .nested: SQLType("VARCHAR")
        }
    }

    /// Whether its numbers have more digits than any type holds.
    package var isRounded: Bool {
        numberType == "DOUBLE" && significantDigits > (wholeDigits > 15 ? 15 : 17)
    }

    private var numberType: String {
        // So many places with so few digits are floating-point numbers, whose products no decimal could hold.
        if isInfinite || wholeDigits + scale > 38
            || scale > 12 && significantDigits <= 17 && wholeDigits <= 15
        {
            return "DOUBLE"
        }
        if scale == 0, wholeDigits <= 18 { return "BIGINT" }
        // The narrow kind is much quicker, but DuckDB keeps its products narrow too.
        return "DECIMAL(\(wholeDigits + scale <= 12 && !isMultiplied ? 18 : 38),\(scale))"
    }

    /// Takes in what another thread has found.
    mutating func add(_ other: StagedColumn) {
        misfits = misfits.adding(other.misfits)
        awaiting = awaiting.adding(other.awaiting)
        lostUnits = lostUnits.adding(other.lostUnits)
        repairedCount += other.repairedCount
        wholeDigits = max(wholeDigits, other.wholeDigits)
        scale = max(scale, other.scale)
        significantDigits = max(significantDigits, other.significantDigits)
        isInfinite = isInfinite || other.isInfinite
        hasTime = hasTime || other.hasTime
        hasZone = hasZone || other.hasZone
    }

    mutating func write(row: Int, of cells: BatchCells, to sink: inout ByteSink) {
        let cell = cells[row, place]
        sink.reserve(2 &* cell.count &+ 48)
        guard column.type.isMeasured || column.type == .toggle else {
            if !cell.isEmpty, cells.kind(row: row, column: place) == .null {
                return awaiting.add(cell, row: row)
            }
            let isNull =
                cell.isEmpty
                && (!keepsEmptyText || cells.kind(row: row, column: place) == .null
                    || cells.notation(row: row, column: place) == .absent)
            if !isNull { write(text: cell, to: &sink) }
            return
        }
        guard !cell.trimmed.isEmpty else { return }
        let fits =
            column.type.isNumber
            ? write(number: cell, row: row, to: &sink) : write(other: cell, to: &sink)
        if !fits { misfits.add(cell, row: row) }
    }

    private mutating func write(text cell: UnsafeBufferPointer<UInt8>, to sink: inout ByteSink) {
        // Quotes slow DuckDB down, and most cells need none.
        if cell.reduce(!cell.isEmpty, { $0 && Int8(bitPattern: $1) > UInt8.comma }) {
            sink.put(cell)
            return
        }
        guard cell.reduce(0, |) < 0x80 || (try? UTF8Span(validating: cell.span)) != nil else {
            repairedCount += 1
            sink.reserve(3 * cell.count + 48)
            return String(decoding: cell, as: UTF8.self).withBytes { write(text: $0, to: &sink) }
        }
        sink.put(.doubleQuote)
        for byte in cell {
            if byte == .doubleQuote { sink.put(byte) }
            sink.put(byte)
        }
        sink.put(.doubleQuote)
    }

    private mutating func write(
        number cell: UnsafeBufferPointer<UInt8>, row: Int, to sink: inout ByteSink
    ) -> Bool {
        if cell.count <= 18,
            write(
                plain: cell, decimalMark: column.spelling.hasDecimalComma ? .comma : .period,
                to: &sink)
        {
            return true
        }
        guard let number = reader.number(in: cell) else { return false }
        guard !number.value.isInfinite else {
            isInfinite = true
            sink.put(number.value.isNegative ? "-inf" : "inf")
            return true
        }
        if cell.hasUnit { lostUnits.add(cell, row: row) }
        return NumberTotals.plain(number).withBytes {
            sink.reserve($0.count + 8)
            return write(plain: $0, decimalMark: .period, to: &sink)
        }
    }

    /// False, with nothing written, unless the text is digits with at most a minus and one decimal mark.
    private mutating func write(
        plain text: UnsafeBufferPointer<UInt8>, decimalMark: UInt8, to sink: inout ByteSink
    ) -> Bool {
        guard text.last?.isDigit == true else { return false }
        let start = text[0] == UInt8(ascii: "-") ? 1 : 0
        var (mark, digits, significant) = (text.count, 0, 0)
        for index in start..<text.count {
            if text[index].isDigit {
                if digits > 0 || text[index] != 0x30 { digits &+= 1 }
                if text[index] != 0x30 { significant = digits }
            } else if text[index] == decimalMark, mark == text.count {
                mark = index
            } else {
                return false
            }
        }
        wholeDigits = max(wholeDigits, mark &- start)
        scale = max(scale, text.count &- mark &- 1)
        significantDigits = max(significantDigits, significant)
        for byte in text { sink.put(byte == decimalMark ? .period : byte) }
        return true
    }

    private mutating func write(other cell: UnsafeBufferPointer<UInt8>, to sink: inout ByteSink)
        -> Bool
    {
        if let date = reader.date(in: cell), date.microseconds ?? 0 < 86_400_000_000 {
            date.withISOText(of: .day) { _ = sink.put($0) }
            guard let time = date.isoTime else { return true }
            hasTime = true
            hasZone = hasZone || date.hasZone
            sink.put(.space)
            time.withBytes { _ = sink.put($0) }
        } else if column.type == .time, let time = TimeParser.parse(cell), time <= 86_400_000_000 {
            Timestamp.clockText(time).withBytes { _ = sink.put($0) }
        } else if column.type == .toggle, let isOn = ColumnType.toggle(cell) {
            sink.put(isOn ? "true" : "false")
        } else {
            return false
        }
        return true
    }
}

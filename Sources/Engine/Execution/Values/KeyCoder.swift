import RowanTables

/// Numbers the values of one column, the periods that its dates are in, or the bands of its numbers.
struct KeyCoder {
    var keys = ValueTable()
    private let place: Int
    let period: DatePeriod?
    private let band: Band?
    private var keyOfBand: [Int: Int] = [:]
    private let reader: CellReader
    /// A column has few different days, so each is read only once.
    private var days = ValueTable()
    /// It is negative until the day has been read.
    private var keyOfDay: [Int] = []
    /// Times in other spellings than ISO's are nearly all different, so for them it is the period that is spelled only once.
    private var periods = PairTable()
    private var keyOfPeriod: [Int] = []

    /// By the code that a cached column has for a value, its number. It is negative until that has been met.
    private var keyOfCode: [Int32] = []

    init(_ column: Column, at place: Int, by period: DatePeriod?, band: Band? = nil) {
        self.band = band
        self.place = place
        self.period = period
        reader = CellReader(column)
    }

    mutating func numbers(of rows: [Int], in cells: BatchCells) -> [Int] {
        if let band {
            return rows.map { row in
                cells.withKeyText(row: row, column: place) { number(of: $0, in: band) }
            }
        }
        guard let period else {
            return keys.numbers(of: rows, column: place, in: cells)
        }
        guard keyOfDay.count < 100_000, !cells.hasBlob(among: rows, column: place),
            let text = cells.text.baseAddress
        else {
            return rows.map { row in
                cells.withKeyText(row: row, column: place) { number(of: $0, by: period).number }
            }
        }
        let spans = rows.map { [place] row in
            let day = DateParser.dayPart(of: cells[row, place])
            let start = (day.baseAddress ?? text) - text
            return Range(uncheckedBounds: (start, start &+ day.count))
        }
        var numbers = days.numbers(of: spans, in: cells.text)
        keyOfDay += repeatElement(-1, count: days.values.count - keyOfDay.count)
        for index in numbers.indices {
            let day = numbers[index]
            numbers[index] = keyOfDay[day]
            guard numbers[index] < 0 else { continue }
            let cell = cells[rows[index], place]
            let found = number(of: cell, by: period)
            numbers[index] = found.number
            // The text of a day that does not exist is no key for the cells that have a time after it.
            if found.isDate || cell.count != 10 && cell.count == spans[index].count {
                keyOfDay[day] = found.number
            }
        }
        return numbers
    }

    /// Each of the column's values is looked up only once.
    mutating func numbers(of rows: [Int], in column: CachedColumn) -> [Int] {
        if keyOfCode.isEmpty { keyOfCode = Array(repeating: -1, count: column.values.count) }
        let codes = column.codes.values
        let new = rows.filter { keyOfCode[Int(codes[$0])] < 0 }
        if !new.isEmpty {
            let found = CachedColumn.withCells(of: column, at: place, in: new) {
                numbers(of: new, in: $0)
            }
            for (row, number) in zip(new, found) { keyOfCode[Int(codes[row])] = Int32(number) }
        }
        return rows.map { Int(keyOfCode[Int(codes[$0])]) }
    }

    /// What is not a number is a value of its own.
    private mutating func number(of cell: UnsafeBufferPointer<UInt8>, in band: Band) -> Int {
        guard let index = band.index(of: cell, readBy: reader) else { return keys.number(of: cell) }
        if let known = keyOfBand[index] { return known }
        let number = band.lowerBound(at: index).withBytes { keys.number(of: $0) }
        keyOfBand[index] = number
        return number
    }

    /// What is not a date is a value of its own.
    private mutating func number(of cell: UnsafeBufferPointer<UInt8>, by period: DatePeriod) -> (
        number: Int, isDate: Bool
    ) {
        guard let date = reader.date(in: cell) else { return (keys.number(of: cell), false) }
        let index = periods.number(of: period.number(of: date), 0)
        if index == keyOfPeriod.count {
            keyOfPeriod.append(period.title(of: date).withBytes { keys.number(of: $0) })
        }
        return (keyOfPeriod[index], true)
    }
}

import Glibc
import RowanSupport
import RowanTables

/// Places a column's numbers, dates or times on a line, and finds round values along it.
package struct Scale: Equatable, Sendable {
    package enum Unit: Equatable, Sendable {
        case integer, decimal
        /// These count seconds: from the start of 1970, and for a time from midnight.
        case day, instant, time, duration
    }

    package struct Tick: Equatable, Sendable {
        package let value: Double
        package let label: String
        /// What a filter takes for it, with a decimal point. Nil for a date that is too far off to be written.
        fileprivate let operand: String?

        /// What a filter on a column takes for it.
        package func operand(in column: Column) -> String? {
            column.type.isNumber && column.spelling.hasDecimalComma
                ? operand?.replacing(".", with: ",") : operand
        }
    }

    private static let dayLength = 86_400.0
    /// In seconds, up to two weeks. Longer steps go by months.
    private static let evenSteps: [Double] =
        [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800]
        + ([1, 2, 3, 6, 12, 24, 48, 168, 336] as [Double]).map { 3600 * $0 }
    /// Long durations go by round numbers of hours.
    private static let hourSteps: [Double] = (0..<24).flatMap { power in
        ([3600, 7200, 18_000] as [Double]).map { $0 * pow(10, Double(power)) }
    }
    private static let firstDayNumber = Timestamp(year: 1970, month: 1, day: 1)?.dayNumber ?? 0

    package let unit: Unit
    package var range: ClosedRange<Double>
    /// Nil for numbers that may be years or codes.
    package var look: NumberLook?

    package init(_ unit: Unit, range: ClosedRange<Double>, look: NumberLook? = nil) {
        self.look = look
        self.unit = unit
        self.range = range
    }

    /// At most about so many steps, from one that is not above the range to one that is.
    package func ticks(about count: Int) -> [Tick] {
        let length = range.upperBound - range.lowerBound
        let rough =
            (length > 0 ? length : unit == .decimal ? max(abs(range.lowerBound), 1) : 1)
            / Double(max(count, 1))
        guard unit != .integer, unit != .decimal else { return numberTicks(rough: rough) }
        let isInHours = unit == .duration && rough > 3600
        if let step = (isInHours ? Self.hourSteps : Self.evenSteps).first(where: {
            $0 >= rough && (unit != .day || $0 >= Self.dayLength)
        }) {
            return steps(from: Int(floor(range.lowerBound / step))) {
                tick(at: Double($0) * step, step: step)
            }
        }
        let months =
            [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000].first {
                Double($0) * 30.5 * Self.dayLength >= rough
            } ?? 12_000
        let first = Timestamp(unixSeconds: Int(floor(range.lowerBound)))
        return steps(from: (first.map { $0.year * 12 + $0.month - 1 } ?? 0) / months) { index in
            let month = max(index * months, 12)
            let start = Timestamp(year: month / 12, month: month % 12 + 1, day: 1)
            return tick(
                at: start.map { Self.value(of: $0, in: .day) } ?? 0,
                step: Double(months) * 31 * Self.dayLength)
        }
    }

    /// One value in full.
    package func text(for value: Double) -> String {
        guard unit == .integer || unit == .decimal else {
            return tick(at: value, step: unit == .day ? Self.dayLength : 1).label
        }
        guard value != 0, case let power = Int(floor(log10(abs(value)))), (-30..<30).contains(power)
        else { return value == 0 ? "0" : "\(value)" }
        let plain = Self.plain(
            Int((value / pow(10, Double(power - 11))).rounded()), power: power - 11)
        let zeros = plain.contains(".") ? plain.reversed().prefix { $0 == "0" }.count : 0
        let short = plain.dropLast(zeros)
        return (look ?? NumberLook(places: nil)).text(
            for: String(short.last == "." ? short.dropLast() : short))
    }

    /// One value in few digits, to stand beside a mark.
    package func shortText(for value: Double) -> String {
        guard unit == .integer || unit == .decimal, value.magnitude < 1e15, value.magnitude >= 0.01
        else { return text(for: value) }
        var short = look ?? NumberLook(places: nil)
        let greatest = max(range.lowerBound.magnitude, range.upperBound.magnitude)
        short.places = short.isPercent ? 1 : unit == .integer || greatest >= 1000 ? 0 : 2
        return short.text(for: String(format: "%.6f", value))
    }

    package static func value(of date: Timestamp, in unit: Unit) -> Double {
        let day = Double(date.dayNumber - firstDayNumber) * dayLength
        return unit == .day
            ? day : day - Double(60 * date.minutesEastOfUTC) + Double(date.nanoseconds ?? 0) / 1e9
    }

    /// `number` times ten to the `power`, spelled plainly.
    private static func plain(_ number: Int, power: Int) -> String {
        let digits =
            String(number.magnitude).utf8.map { Int($0 - 0x30) }
            + repeatElement(0, count: max(power, 0))
        return ExactSum.spell(
            repeatElement(0, count: max(-power, 0)) + digits, isNegative: number < 0,
            places: max(-power, 0))
    }

    private func numberTicks(rough wanted: Double) -> [Tick] {
        // Doubles cannot tell finer steps apart.
        let rough = max(
            wanted, unit == .integer ? 1 : 1e-280,
            max(abs(range.lowerBound), abs(range.upperBound)) * 1e-13)
        var power = Int(floor(log10(rough)))
        var factor = [1, 2, 5].first { Double($0) * pow(10, Double(power)) >= rough } ?? 10
        if factor == 10 { (factor, power) = (1, power + 1) }
        func tick(_ index: Int) -> Tick {
            let text = Self.plain(index * factor, power: power)
            let value = Double(text) ?? 0
            // Four digits are as likely to be a year.
            let style =
                max(abs(range.lowerBound), abs(range.upperBound)) < 5000
                ? NumberStyle.current.ungrouped : .current
            return Tick(
                value: value,
                label: text.utf8.count > 18
                    ? "\(value)" : look?.text(for: text) ?? style.spell(text),
                operand: text)
        }
        let near = Int(floor(range.lowerBound / pow(10, Double(power)) / Double(factor)))
        return steps(
            from: (near - 1...near + 1).last { tick($0).value <= range.lowerBound } ?? near - 1,
            tick)
    }

    private func steps(from first: Int, _ tick: (Int) -> Tick) -> [Tick] {
        var ticks = [tick(first)]
        repeat {
            ticks.append(tick(first + ticks.count))
        } while ticks[ticks.count - 1].value <= range.upperBound && ticks.count < 10_000
        return ticks
    }

    private func tick(at value: Double, step: Double) -> Tick {
        guard unit != .duration else {
            var spelling = Spelling()
            spelling.omitsSeconds = step >= 60
            let text = spelling.duration(seconds: String(Int128(value.rounded())))
            return Tick(value: value, label: text, operand: text)
        }
        guard unit != .time else {
            let text = Timestamp.clockText(nanoseconds: Int(value) * 1_000_000_000)
            return Tick(
                value: value, label: String(text.prefix(step < 60 ? 8 : 5)),
                operand: value <= Self.dayLength ? text : nil)
        }
        guard let date = Timestamp(unixSeconds: Int(floor(value))) else {
            return Tick(value: value, label: "", operand: nil)
        }
        let text = date.isoDay + " " + Timestamp.clockText(nanoseconds: date.nanoseconds ?? 0)
        let days = step / Self.dayLength
        let length = days > 360 ? 4 : days > 27 ? 7 : days >= 1 ? 10 : step >= 60 ? 16 : 19
        return Tick(
            value: value, label: String(text.prefix(length)),
            operand: unit == .day ? date.isoDay : text)
    }
}

/// Reads a column's cells as values on a scale.
package struct ScaleReader: Sendable {
    private static let powersOfTen = (0...18).map { pow(10, Double($0)) }

    package let unit: Scale.Unit
    private let reader: CellReader
    private let decimalMark: UInt8

    /// Nil for a column that holds no numbers, dates or times.
    package init?(_ column: Column) {
        guard column.type.isMeasured else { return nil }
        unit =
            [
                .integer: .integer, .date: .day, .datetime: .instant, .time: .time,
                .duration: .duration,
            ][column.type]
            ?? .decimal
        reader = CellReader(column)
        decimalMark = column.spelling.hasDecimalComma ? .comma : .period
    }

    /// Nil for a cell that does not fit, or is too large to draw.
    package func value(of cell: UnsafeBufferPointer<UInt8>) -> Double? {
        switch unit {
        case .integer, .decimal:
            if let short = ShortNumber(cell, decimalMark: decimalMark),
                short.units.magnitude < 1 << 53
            {
                return Double(short.units) / Self.powersOfTen[Int(short.places)]
            }
            return reader.number(in: cell).flatMap { Double($0.plain) }.flatMap {
                abs($0) < 1e300 ? $0 : nil
            }
        case .day, .instant: return reader.date(in: cell).map { Scale.value(of: $0, in: unit) }
        case .time: return TimeParser.parse(cell).map { Double($0) / 1e9 }
        case .duration: return reader.duration(in: cell)?.value.approximately
        }
    }
}

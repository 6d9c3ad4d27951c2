import RowanTables
import Translation

/// Adds up numbers without rounding. Short ones go into one wide integer. The others are added as on paper: a
/// total for each decimal place, and the carries last.
package struct ExactSum: Sendable {

    /// Up to here, four billion more short numbers cannot overflow.
    private static let mostUnits: UInt128 = 1 << 125

    private var units: Int128 = 0
    /// By power of ten, from `lowestPower` up.
    private var totals: [Int] = []
    package private(set) var count = 0
    private var lowestPower: Int16 = 0
    /// The decimal places that `units` counts in.
    private var unitPlaces: Int16 = 0
    /// The most decimal places that a number among `totals` was written with.
    private var places: Int16 = 0
    private var hasInfinity = (positive: false, negative: false)

    package init() {}

    @inline(__always)
    mutating func add(_ number: ShortNumber) {
        count &+= 1
        guard number.places == unitPlaces else {
            return add(units: Int128(number.units), places: number.places)
        }
        units &+= Int128(number.units)
    }

    package mutating func add(_ number: NumberParser.Number, times: Int = 1) {
        count += times
        guard !number.value.isInfinite else {
            if number.value.isNegative {
                hasInfinity.negative = true
            } else {
                hasInfinity.positive = true
            }
            return
        }
        let factor = number.value.isNegative ? -times : times
        number.value.forEachDigit { add($0 * factor, atPower: $1) }
        places = max(places, Int16(min(number.places, ExactNumber.mostPlaces)))
    }

    /// For a number that was itself a sum, of so many more.
    mutating func countAsWell(_ more: Int) { count += more }

    /// Adds a number that is itself the sum of so many.
    mutating func add(_ total: ShortNumber, counting more: Int) {
        count += more
        add(units: Int128(total.units), places: total.places)
    }

    package mutating func add(_ other: ExactSum) {
        add(units: other.units, places: other.unitPlaces)
        for (total, power) in zip(other.totals, Int(other.lowestPower)...) {
            add(total, atPower: power)
        }
        places = max(places, other.places)
        count += other.count
        hasInfinity = (
            hasInfinity.positive || other.hasInfinity.positive,
            hasInfinity.negative || other.hasInfinity.negative
        )
    }

    /// Spelled plainly, as `-1234.50`. Nil if nothing was added.
    package var sum: String? {
        guard count > 0, infinity == nil else { return infinity }
        if let short = shortMagnitude {
            return spell(short, places: unitPlaces)
        }
        let (isNegative, digits, places) = carried
        return Self.spell(digits, isNegative: isNegative, places: places)
    }

    /// Rounded to six more places than the numbers have, less any zeros at the end of those.
    var mean: String? {
        let extraPlaces = 6
        guard count > 0, infinity == nil else { return infinity }
        if let short = shortMagnitude {
            var quotient = (2_000_000 * short + UInt128(count)) / (2 * UInt128(count))
            var places = unitPlaces + Int16(extraPlaces)
            while places > unitPlaces, quotient.isMultiple(of: 10) {
                quotient /= 10
                places -= 1
            }
            return spell(quotient, places: places)
        }
        let (isNegative, digits, places) = carried
        var remainder = 0
        var quotient = (digits + repeatElement(0, count: extraPlaces)).map { digit in
            let step = (remainder * 10 + digit).quotientAndRemainder(dividingBy: count)
            remainder = step.remainder
            return step.quotient
        }
        if remainder * 2 >= count, let last = quotient.lastIndex(where: { $0 < 9 }) {
            quotient[last...] =
                [quotient[last] + 1] + repeatElement(0, count: quotient.count - last - 1)
        }
        let zeros = quotient.suffix(extraPlaces).reversed().prefix { $0 == 0 }.count
        return Self.spell(
            quotient.dropLast(zeros), isNegative: isNegative, places: places + extraPlaces - zeros)
    }

    /// There are at least as many digits as places.
    package static func spell(_ digits: [Int], isNegative: Bool, places: Int) -> String {
        var text: [UInt8] = isNegative && digits.contains { $0 != 0 } ? [UInt8(ascii: "-")] : []
        let whole = digits.dropLast(places).drop { $0 == 0 }
        for digit in whole.isEmpty ? [0] : whole { text.append(0x30 + UInt8(digit)) }
        if places > 0 { text.append(.period) }
        for digit in digits.suffix(places) { text.append(0x30 + UInt8(digit)) }
        return String(decoding: text, as: UTF8.self)
    }

    /// The units, if they are all there is and their mean can be worked out in 128 bits. That spares carrying digit by digit.
    private var shortMagnitude: UInt128? {
        totals.isEmpty && places <= unitPlaces && units.magnitude < 1 << 100 ? units.magnitude : nil
    }

    private func spell(_ magnitude: UInt128, places: Int16) -> String {
        guard let word = Int(exactly: magnitude), places <= 24 else {
            var digits = [Int](repeating: 0, count: max(Int(places), 54))
            var rest = magnitude
            var end = digits.count
            while rest > 0 {
                let step = rest.quotientAndRemainder(dividingBy: 1_000_000_000_000_000_000)
                var part = Int(step.remainder)
                for index in (end - 18..<end).reversed() {
                    (part, digits[index]) = part.quotientAndRemainder(dividingBy: 10)
                }
                (rest, end) = (step.quotient, end - 18)
            }
            return Self.spell(digits, isNegative: units < 0, places: Int(places))
        }
        return ShortNumber(units: units < 0 ? -word : word, places: places).withText {
            String(decoding: $0, as: UTF8.self)
        }
    }

    private var infinity: String? {
        hasInfinity.positive
            ? (hasInfinity.negative ? tr("Undefined") : "∞") : hasInfinity.negative ? "-∞" : nil
    }

    private mutating func add(units new: Int128, places newPlaces: Int16) {
        if units == 0 { unitPlaces = max(unitPlaces, newPlaces) }
        if newPlaces == unitPlaces, max(units.magnitude, new.magnitude) <= Self.mostUnits {
            units += new
            return
        }
        let common = max(unitPlaces, newPlaces)
        func scaled(_ units: Int128, from places: Int16) -> Int128? {
            guard units != 0, places < common else {
                return units.magnitude > Self.mostUnits ? nil : units
            }
            guard let factor = ShortNumber(units: 1, places: places).units(in: common),
                units.magnitude.leadingZeroBitCount + factor.leadingZeroBitCount >= 67
            else { return nil }
            // The product has at most 125 bits.
            return units &* Int128(factor)
        }
        if let old = scaled(units, from: unitPlaces), let new = scaled(new, from: newPlaces) {
            units = old + new
            unitPlaces = common
        } else {
            moveUnitsToTotals()
            units = new
            unitPlaces = newPlaces
        }
    }

    private mutating func moveUnitsToTotals() {
        var power = -Int(unitPlaces)
        while units != 0 {
            let step = units.quotientAndRemainder(dividingBy: 1_000_000_000)
            add(Int(step.remainder), atPower: power)
            units = step.quotient
            power += 9
        }
        places = max(places, unitPlaces)
    }

    private mutating func add(_ amount: Int, atPower power: Int) {
        if power < lowestPower {
            totals.insert(contentsOf: repeatElement(0, count: Int(lowestPower) - power), at: 0)
            lowestPower = Int16(power)
        }
        let index = power - Int(lowestPower)
        if index >= totals.count { totals += repeatElement(0, count: index + 1 - totals.count) }
        totals[index] += amount
    }

    /// The digits from the highest down to the last place.
    private var carried: (isNegative: Bool, digits: [Int], places: Int) {
        var all = self
        all.moveUnitsToTotals()
        all.add(0, atPower: -Int(all.places))
        // The carries need room at the top.
        all.add(0, atPower: max(Int(all.lowestPower) + all.totals.count, 0) + 20)
        func carry(sign: Int) -> [Int]? {
            var carry = 0
            let digits = all.totals.map { total in
                let value = sign * total + carry
                let digit = (value % 10 + 10) % 10
                carry = (value - digit) / 10
                return digit
            }
            return carry < 0 ? nil : digits.reversed()
        }
        let positive = carry(sign: 1)
        return (positive == nil, positive ?? carry(sign: -1) ?? [], -Int(all.lowestPower))
    }
}

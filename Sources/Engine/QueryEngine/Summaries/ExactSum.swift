import TableCore

/// Adds up numbers without rounding, as on paper: a total for each decimal place, and the carries last.
struct ExactSum {
    private static let minimumPower = ExactNumber.magnitudes.lowerBound - ExactNumber.digitLimit
    private static let extraPlacesOfMean = 4
    static let maximumPlaces = -minimumPower

    /// With room at the top for the carries.
    private var totals = [Int](
        repeating: 0, count: ExactNumber.magnitudes.upperBound - minimumPower + 20)
    /// The most decimal places that any of the numbers was written with.
    private var places = 0
    private(set) var count = 0

    mutating func add(_ number: NumberParser.Number, times: Int) {
        let factor = number.value.isNegative ? -times : times
        number.value.forEachDigit { totals[$1 - Self.minimumPower] += $0 * factor }
        places = min(max(places, number.places), Self.maximumPlaces)
        count += times
    }

    mutating func add(_ other: ExactSum) {
        for index in totals.indices { totals[index] += other.totals[index] }
        places = max(places, other.places)
        count += other.count
    }

    var sum: String {
        let (isNegative, digits) = carried
        return Self.spell(digits, isNegative: isNegative, places: places)
    }

    /// Rounded to a few more places than the numbers have.
    var mean: String {
        let (isNegative, digits) = carried
        var remainder = 0
        var quotient = (digits + repeatElement(0, count: Self.extraPlacesOfMean)).map { digit in
            let step = (remainder * 10 + digit).quotientAndRemainder(dividingBy: max(count, 1))
            remainder = step.remainder
            return step.quotient
        }
        if remainder * 2 >= max(count, 1), let last = quotient.lastIndex(where: { $0 < 9 }) {
            quotient[last...] =
                [quotient[last] + 1] + repeatElement(0, count: quotient.count - last - 1)
        }
        let zeros = quotient.suffix(Self.extraPlacesOfMean).reversed().prefix { $0 == 0 }.count
        return Self.spell(
            quotient.dropLast(zeros), isNegative: isNegative,
            places: places + Self.extraPlacesOfMean - zeros)
    }

    /// The digits from the highest down to the last place.
    private var carried: (isNegative: Bool, digits: [Int]) {
        func carry(sign: Int) -> [Int]? {
            var carry = 0
            let digits = totals[(-places - Self.minimumPower)...].map { total in
                let value = sign * total + carry
                let digit = (value % 10 + 10) % 10
                carry = (value - digit) / 10
                return digit
            }
            return carry < 0 ? nil : digits.reversed()
        }
        return carry(sign: 1).map { (false, $0) } ?? (true, carry(sign: -1) ?? [])
    }

    static func spell(_ digits: [Int], isNegative: Bool, places: Int) -> String {
        let whole = digits.dropLast(places).drop { $0 == 0 }.map(String.init).joined()
        let fraction = places == 0 ? "" : "." + digits.suffix(places).map(String.init).joined()
        return (isNegative && digits.contains { $0 != 0 } ? "-" : "")
            + (whole.isEmpty ? "0" : whole) + fraction
    }
}

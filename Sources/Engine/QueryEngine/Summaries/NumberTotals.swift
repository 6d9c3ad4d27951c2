import TableCore
import Translation

/// The sum, mean, minimum and maximum of some numbers. Each is exact, and is spelled plainly, as `-1234.50`.
package struct NumberTotals: Sendable {
    package private(set) var count: Int = 0
    private var finite = ExactSum()
    private var least: NumberParser.Number?
    private var greatest: NumberParser.Number?

    /// One number, with the decimal places that it was written with.
    package static func plain(_ number: NumberParser.Number) -> String {
        guard !number.value.isInfinite else { return number.value.isNegative ? "-∞" : "∞" }
        var digits: [Int: Int] = [:]
        number.value.forEachDigit { digits[$1] = $0 }
        let places = max(min(number.places, ExactSum.maximumPlaces), -(digits.keys.min() ?? 0), 0)
        return ExactSum.spell(
            (-places...max(digits.keys.max() ?? 0, 0)).reversed().map { digits[$0] ?? 0 },
            isNegative: number.value.isNegative, places: places)
    }

    package var sum: String? { count == 0 ? nil : infinity ?? finite.sum }
    /// Rounded to a few more places than the numbers have.
    package var mean: String? { count == 0 ? nil : infinity ?? finite.mean }
    package var minimum: String? { least.map(Self.plain) }
    package var maximum: String? { greatest.map(Self.plain) }

    mutating func add(_ number: NumberParser.Number, times: Int = 1) {
        count += times
        if !number.value.isInfinite { finite.add(number, times: times) }
        widen(to: number)
    }

    mutating func add(_ other: NumberTotals) {
        count += other.count
        finite.add(other.finite)
        for case let end? in [other.least, other.greatest] { widen(to: end) }
    }

    private mutating func widen(to number: NumberParser.Number) {
        if least.map({ number.value < $0.value }) != false { least = number }
        if greatest.map({ number.value > $0.value }) != false { greatest = number }
    }

    private var infinity: String? {
        let ends = Set(
            [least, greatest].compactMap { $0 }.filter(\.value.isInfinite).map(Self.plain))
        return ends.count > 1 ? tr("Undefined") : ends.first
    }
}

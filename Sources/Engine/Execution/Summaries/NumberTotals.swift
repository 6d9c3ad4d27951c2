import RowanTables

/// The sum, mean, minimum and maximum of some numbers. Each is exact, and is spelled plainly, as `-1234.50`.
package struct NumberTotals: Sendable {
    private var total = ExactSum()
    private var least: NumberParser.Number?
    private var greatest: NumberParser.Number?

    package var count: Int { total.count }
    package var sum: String? { total.sum }

    package var mean: String? { total.mean }
    package var minimum: String? { least?.plain }
    package var maximum: String? { greatest?.plain }

    mutating func add(_ number: NumberParser.Number, times: Int = 1) {
        total.add(number, times: times)
        widen(to: number)
    }

    mutating func add(_ other: NumberTotals) {
        total.add(other.total)
        for case let end? in [other.least, other.greatest] { widen(to: end) }
    }

    private mutating func widen(to number: NumberParser.Number) {
        if least.map({ number.value < $0.value }) != false { least = number }
        if greatest.map({ number.value > $0.value }) != false { greatest = number }
    }
}

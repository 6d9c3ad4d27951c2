import CScan
import RowanTables

/// Many exact sums. Each takes 16 bytes for as long as it fits one word, so that hundreds of thousands stay near the processor.
struct SumList: Sendable {
    private struct ShortSum {
        var units = 0
        var count: UInt32 = 0
        var places: Int16 = 0
    }

    private var short: [ShortSum] = []
    /// What the short sums could not take. It is only as long as that has needed.
    private var long: [ExactSum] = []

    var count: Int { short.count }

    subscript(index: Int) -> ExactSum {
        var sum = index < long.count ? long[index] : ExactSum()
        let rest = short[index]
        sum.add(ShortNumber(units: rest.units, places: rest.places), counting: Int(rest.count))
        return sum
    }

    mutating func grow(to count: Int) {
        short += repeatElement(ShortSum(), count: count - short.count)
    }

    @inline(__always)
    func prefetch(_ index: Int) {
        short.withUnsafeBufferPointer { scan_prefetch($0.baseAddress?.advanced(by: index)) }
    }

    /// Adds a number that is the sum of so many.
    @inline(__always)
    mutating func add(_ number: ShortNumber, counting count: Int = 1, to index: Int) {
        let old = short[index]
        let places = max(old.places, number.places)
        guard let own = ShortNumber(units: old.units, places: old.places).units(in: places),
            let more = number.units(in: places),
            case (let units, false) = own.addingReportingOverflow(more),
            let total = UInt32(exactly: Int(old.count) &+ count)
        else { return changeLong(at: index) { $0.add(number, counting: count) } }
        short[index] = ShortSum(units: units, count: total, places: places)
    }

    mutating func add(_ number: NumberParser.Number, to index: Int) {
        changeLong(at: index) { $0.add(number) }
    }

    /// Adds each sum of another list to the one here that `targets` names, or for a negative number to none.
    mutating func add(_ other: SumList, to targets: ArraySlice<Int32>) {
        targets.withUnsafeBufferPointer { targets in
            for index in other.short.indices where targets[index] >= 0 {
                prefetch(Int(max(targets[min(index &+ 12, targets.count &- 1)], 0)))
                let sum = other.short[index]
                add(
                    ShortNumber(units: sum.units, places: sum.places), counting: Int(sum.count),
                    to: Int(targets[index]))
            }
            for (sum, target) in zip(other.long, targets) where target >= 0 {
                changeLong(at: Int(target)) { $0.add(sum) }
            }
        }
    }

    @inline(never)
    private mutating func changeLong(at index: Int, _ change: (inout ExactSum) -> Void) {
        long += repeatElement(ExactSum(), count: max(index + 1 - long.count, 0))
        change(&long[index])
    }
}

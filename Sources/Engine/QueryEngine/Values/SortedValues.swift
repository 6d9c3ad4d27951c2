import CScan
import FileSupport
import TableCore

/// The different texts of a dictionary in their column's order. A text's place in that is its rank.
package struct SortedValues: Sendable {
    /// How a value stands to the one before it.
    enum Step: UInt8 {
        case greater
        /// Another text that sorts alike, such as 1.50 after 1.5.
        case alike
        case same
    }

    let values: ByteStrings
    /// By a value's number.
    private(set) var ranks: [UInt32] = []
    /// For each rank, the number of a value that has it.
    private var holders: [UInt32] = []
    /// For each rank, whether it sorts like the one before.
    private var isTied: [Bool] = []
    /// How many ranks, from the first, go to values that fit the column's type.
    private(set) var typedCount = 0

    init(_ values: ByteStrings, in column: Column, progress: WorkProgress) throws {
        self.values = values
        let sorted = try ValueSort(values, reader: TypedKey.Reader(column), progress: progress)
        let (order, steps) = (sorted.order.values, sorted.steps.values)
        ranks = Array(repeating: 0, count: values.count)
        let count = steps.count { $0 != Step.same.rawValue }
        holders.reserveCapacity(count)
        isTied.reserveCapacity(count)
        for position in order.indices {
            if steps[position] != Step.same.rawValue {
                holders.append(order[position])
                isTied.append(steps[position] == Step.alike.rawValue)
                if position < sorted.typedCount { typedCount += 1 }
            }
            ranks[Int(order[position])] = UInt32(holders.count - 1)
        }
    }

    private init(values: ByteStrings) {
        self.values = values
    }

    package var count: Int { holders.count }
    var hasEmpty: Bool { count > 0 && withValue(count - 1, \.isEmpty) }
    var filledCount: Int { count - (hasEmpty ? 1 : 0) }
    @inline(__always)
    func withValue<Result>(_ rank: Int, _ body: (UnsafeBufferPointer<UInt8>) throws -> Result)
        rethrows -> Result
    {
        try values.withValue(Int(holders[rank]), body)
    }

    /// The values lie in no order. Asking for many at once lets the waits for memory overlap.
    func prefetch(_ ranks: Range<Int>) {
        values.bounds.withUnsafeBufferPointer { bounds in
            for rank in ranks {
                scan_prefetch(bounds.baseAddress?.advanced(by: Int(holders[rank])))
            }
        }
        for rank in ranks { withValue(rank) { scan_prefetch($0.baseAddress) } }
    }

    package func text(_ rank: Int) -> String {
        withValue(rank) { String(decoding: $0, as: UTF8.self) }
    }

    /// Where a rank goes when the order is turned round. Misfits and the empty value stay at the end.
    package func descending(_ rank: Int) -> Int {
        descending(rank, filledCount: filledCount)
    }

    /// By a value's number, what its rows sort by. Texts that sort alike share the rank of the first of
    /// them, and blank ones have `count`.
    func sortRanks(descending isDescending: Bool) -> [UInt32] {
        let filledCount = filledCount
        var first = 0
        var byRank = [UInt32](repeating: UInt32(count), count: count)
        for rank in 0..<filledCount {
            if !isTied[rank] { first = rank }
            // Blanks have the least of all the keys of text.
            if first == typedCount, withValue(rank, \.trimmed.isEmpty) { continue }
            byRank[rank] = UInt32(
                isDescending ? descending(first, filledCount: filledCount) : first)
        }
        return ranks.map { byRank[Int($0)] }
    }

    /// Only some of the ranks. The values that have the others must no longer be asked about.
    func keeping(where isKept: (Int) -> Bool) -> SortedValues {
        var kept = SortedValues(values: values)
        var newRanks = [UInt32](repeating: 0, count: count)
        var isAlike = false
        for rank in 0..<count {
            isAlike = isAlike && isTied[rank]
            guard isKept(rank) else { continue }
            newRanks[rank] = UInt32(kept.count)
            kept.append(holders[rank], isTied: isAlike, isTyped: rank < typedCount)
            isAlike = true
        }
        kept.ranks = ranks.map { newRanks[Int($0)] }
        return kept
    }

    /// For the same dictionary with a few more values at its end, each of which is placed by halving.
    func extended(to all: ByteStrings, in column: Column, progress: WorkProgress) throws
        -> SortedValues
    {
        var newValues = ByteStrings()
        for number in values.count..<all.count { all.withValue(number) { newValues.append($0) } }
        let new = try SortedValues(newValues, in: column, progress: progress)
        let order = ValueOrder(reader: TypedKey.Reader(column))
        var merged = SortedValues(values: all)
        var movedRanks: (old: [UInt32], new: [UInt32]) = ([], [])
        func isLikeLast(_ value: UnsafeBufferPointer<UInt8>) -> Bool {
            merged.count > 0 && merged.withValue(merged.count - 1) { order.compare($0, value) == 0 }
        }
        func takeOld(upTo end: Int) {
            let start = movedRanks.old.count
            for rank in start..<end {
                movedRanks.old.append(UInt32(merged.count))
                merged.append(
                    holders[rank],
                    isTied: rank == start ? withValue(rank, isLikeLast) : isTied[rank],
                    isTyped: rank < typedCount)
            }
        }
        for rank in 0..<new.count {
            try progress.checkCancellation()
            new.withValue(rank) { value in
                takeOld(
                    upTo: (movedRanks.old.count..<count + 1).lastValue { end in
                        withValue(end - 1) { old in
                            let relation = order.compare(old, value)
                            return (relation != 0 ? relation : Composition.compare(old, value)) <= 0
                        }
                    })
                if merged.count == 0
                    || merged.withValue(merged.count - 1, { Composition.compare($0, value) != 0 })
                {
                    merged.append(
                        UInt32(values.count) + new.holders[rank], isTied: isLikeLast(value),
                        isTyped: rank < new.typedCount)
                }
                movedRanks.new.append(UInt32(merged.count - 1))
            }
        }
        takeOld(upTo: count)
        merged.ranks =
            ranks.map { movedRanks.old[Int($0)] } + new.ranks.map { movedRanks.new[Int($0)] }
        return merged
    }

    private mutating func append(_ holder: UInt32, isTied: Bool, isTyped: Bool) {
        holders.append(holder)
        self.isTied.append(isTied)
        if isTyped { typedCount += 1 }
    }

    func descending(_ rank: Int, filledCount: Int) -> Int {
        rank < typedCount
            ? typedCount - 1 - rank
            : rank < filledCount ? typedCount + filledCount - 1 - rank : rank
    }
}

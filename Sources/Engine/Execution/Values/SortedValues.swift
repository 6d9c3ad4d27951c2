import CScan
import RowanSupport
import RowanTables
import Translation

/// The different texts of a dictionary in their column's order. A text's place in that is its rank.
package struct SortedValues: Sendable {
    /// How a value stands to the one before it.
    enum Relation: UInt8 {
        case greater
        /// Another text that sorts alike, such as 1.50 after 1.5.
        case alike
        case same
    }

    let values: ByteStrings
    let reader: CellReader
    /// By a value's number.
    private(set) var ranks: [UInt32] = []
    /// For each rank, the number of a value that has it.
    private var holders: [UInt32] = []
    /// For each rank, whether it sorts like the one before.
    private var isTied: [Bool] = []
    /// How many ranks, from the first, go to values that fit the column's type.
    private(set) var typedCount = 0
    /// Whether they are in the order of the calendar, and not of their column.
    package private(set) var areMonths: Bool = false
    /// Once they are `gathered`, the numbers of the further spellings of the ranks that have any.
    private var otherSpellings: [Int: [UInt32]] = [:]

    init(_ values: ByteStrings, in column: Column, progress: WorkProgress) throws {
        self.values = values
        reader = CellReader(column)
        let sorted = try ValueSort(values, reader: reader, progress: progress)
        let order = sorted.order.values
        let steps = sorted.steps.values
        ranks = Array(repeating: 0, count: values.count)
        let count = steps.count { $0 != Relation.same.rawValue }
        holders.reserveCapacity(count)
        isTied.reserveCapacity(count)
        for position in order.indices {
            if steps[position] != Relation.same.rawValue {
                holders.append(order[position])
                isTied.append(steps[position] == Relation.alike.rawValue)
                if position < sorted.typedCount { typedCount += 1 }
            }
            ranks[Int(order[position])] = UInt32(holders.count - 1)
        }
    }

    private init(values: ByteStrings, reader: CellReader) {
        self.values = values
        self.reader = reader
    }

    package var count: Int { holders.count }
    /// How many ranks, from the first, go to values that have content. The blank and the unavailable follow.
    var filledCount: Int { (typedCount..<count + 1).lastValue { withValue($0 - 1, \.hasContent) } }

    var hasUnavailable: Bool { (filledCount..<count).contains { withValue($0, \.isUnavailable) } }
    @inline(__always)
    package func withValue<Result>(
        _ rank: Int, _ body: (UnsafeBufferPointer<UInt8>) throws -> Result
    )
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

    func texts(at ranks: [Int]) -> ByteStrings {
        var texts = ByteStrings()
        values.visit(ranks.map { Int(holders[$0]) }) { texts.append($1) }
        return texts
    }

    /// A median: the mean of two numbers or durations, and of anything else the first. A number is spelled plainly.
    func middle(of lower: Int, and upper: Int, in column: Column) -> String {
        guard column.type.isNumber || column.addsUp && lower != upper else { return text(lower) }
        var sum = ExactSum()
        for rank in [lower, upper] { withValue(rank, reader.amount).map { sum.add($0) } }
        return sum.mean.map(reader.text(forAmount:)) ?? text(lower)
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

            byRank[rank] = UInt32(
                isDescending ? descending(first, filledCount: filledCount) : first)
        }
        return ranks.map { byRank[Int($0)] }
    }

    /// The values as keys, and the new rank of each rank. The spellings of one key, such as 1.5 and 1.50, share a
    /// rank, and so do all the blanks. Nil if that changes nothing.
    var gathered: (keys: SortedValues, newRanks: [UInt32])? {
        let filledCount = filledCount
        let blanks = (filledCount..<count).filter { withValue($0, \.isBlank) }
        let hasSpaces = blanks.contains { !withValue($0, \.isEmpty) }
        guard hasSpaces || hasUnavailable || isTied[..<typedCount].contains(true) else {
            return nil
        }
        var all = values
        if hasSpaces { all.append("") }
        var keys = SortedValues(values: all, reader: reader)
        var newRanks = [UInt32](repeating: 0, count: count)
        func add(_ rank: Int) {
            newRanks[rank] = UInt32(keys.count)
            keys.append(holders[rank], isTied: false, isTyped: rank < typedCount)
        }
        var start = 0
        while start < typedCount {
            let run = start..<((start + 1..<typedCount).first { !isTied[$0] } ?? typedCount)
            let numbers =
                run.count == 1
                ? [0] : reader.keyNumbers(ofEqual: run.map { withValue($0, Array.init) })
            let first = keys.count
            for (rank, number) in zip(run, numbers) {
                if first + number == keys.count {
                    add(rank)
                } else {
                    newRanks[rank] = UInt32(first + number)
                    keys.otherSpellings[first + number, default: []].append(holders[rank])
                }
            }
            start = run.upperBound
        }
        for rank in typedCount..<count where rank < filledCount || withValue(rank, \.isUnavailable)
        { add(rank) }
        if let first = blanks.first {
            for rank in blanks { newRanks[rank] = UInt32(keys.count) }
            keys.append(
                hasSpaces ? UInt32(values.count) : holders[first], isTied: false, isTyped: false)
        }
        keys.ranks = ranks.map { newRanks[Int($0)] }
        return (keys, newRanks)
    }

    /// The same keys from January on, if all that are filled name months. A pivot's changes and lines follow its keys.
    /// It takes all the values to tell, so a sort, which also merges runs and leaves work to servers, stays with the alphabet.
    var inCalendarOrder: SortedValues? {
        guard case let filledCount = filledCount, (2...48).contains(filledCount),
            otherSpellings.isEmpty
        else { return nil }
        var months: [Int] = []
        for rank in 0..<filledCount {
            guard let month = Timestamp.month(named: text(rank)) else { return nil }
            months.append(month)
        }
        let order = months.indices.sorted { months[$0] < months[$1] } + (filledCount..<count)
        var newRanks = [UInt32](repeating: 0, count: count)
        for (new, old) in order.enumerated() { newRanks[old] = UInt32(new) }
        var sorted = self
        sorted.holders = order.map { holders[$0] }
        sorted.isTied = order.map { _ in false }
        sorted.ranks = ranks.map { newRanks[Int($0)] }
        sorted.areMonths = true
        return sorted
    }

    /// The test that finds the cells that have a key.
    func test(forKey rank: Int) -> Filter.Test {
        guard !withValue(rank, \.isEmpty) else { return .isEmpty(true) }
        let numbers = [holders[rank]] + otherSpellings[rank, default: []]
        return .isAmong(
            Set(numbers.map { values.withValue(Int($0), Array.init) }), isInverted: false)
    }

    /// Says that spellings were gathered, or that a group is of cells whose value is not known.
    func findings(asKeysOf id: ColumnID, in table: any Table) -> [Finding] {
        let name = table.label(of: id)
        var findings: [Finding] = []
        if let first = otherSpellings.min(by: { $0.key < $1.key }) {
            let count = otherSpellings.count
            let other = values.text(Int(first.value[0]))
            let message = trn(
                "In %s, %s value is written in several ways, which are taken as one: “%s” and “%s”",
                "In %s, %s values are written in several ways, which are taken as one, such as “%s” and “%s”",
                count: count, name, count.grouped, text(first.key).excerpt, other.excerpt)
            findings.append(Finding(.gathered, message, column: id, count: count, example: other))
        }
        if let rank = (filledCount..<count).first(where: { withValue($0, \.isUnavailable) }) {
            let message = tr(
                "In %s, the formulas that have no result yet are a group of their own", name)
            var finding = Finding(.unavailable, message, column: id, example: text(rank))
            finding.test = test(forKey: rank)
            findings.append(finding)
        }
        return findings
    }

    /// Only some of the ranks. The values that have the others must no longer be asked about.
    func keeping(where isKept: (Int) -> Bool) -> SortedValues {
        var kept = SortedValues(values: values, reader: reader)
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
        let order = ValueOrder(reader: CellReader(column))
        var merged = SortedValues(values: all, reader: reader)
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

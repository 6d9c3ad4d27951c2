import RowanPlans
import RowanSupport
import RowanTables

/// The subtotals of a minimum, a maximum, a median or a count of distinct values. It lists the group of every
/// cell in the order of the cells' values, so one pass finds the figures of any unions.
struct RankedValues: Subtotals {
    /// The cells that one thread has listed. They are in the order of the values once it is finished.
    private struct CellList {
        var groups: [UInt32] = []
        var codes: [UInt32] = []
        /// How many rows each cell stands for, if an executor has counted them.
        var weights: [Int] = []
        /// What its groups and its codes count from, among those of all the threads.
        var firstGroup = 0
        var firstCode = 0
        /// Where the cells of each rank end.
        var ends: [UInt32] = []

        /// Sorts the cells by counting.
        mutating func sort(by values: SortedValues) {
            var ranks = exchange(&codes, with: [])
            var next = [UInt32](repeating: 0, count: values.count)
            let rankOfCode = values.ranks
            for index in ranks.indices {
                ranks[index] = rankOfCode[firstCode &+ Int(ranks[index])]
                next[Int(ranks[index])] &+= 1
            }
            var start: UInt32 = 0
            for rank in next.indices { start += exchange(&next[rank], with: start) }
            let oldGroups = groups
            let oldWeights = weights
            groups = Array(unsafeUninitializedCapacity: ranks.count) { ordered, count in
                for index in ranks.indices {
                    let position = Int(next[Int(ranks[index])])
                    next[Int(ranks[index])] &+= 1
                    ordered[position] = oldGroups[index]
                    if !oldWeights.isEmpty { weights[position] = oldWeights[index] }
                }
                count = ranks.count
            }
            ends = next
        }
    }

    private(set) var leftOut = CellTally()
    private(set) var units = SeenUnits()
    private let part: BoundPivot.Part
    private let function: Total.Function
    private let reader: CellReader
    private var table = ValueTable()
    /// The dictionaries of the other threads.
    private var others: [ByteStrings] = []
    /// For a minimum or a maximum, each group's best so far. A cell that does not beat it need not be listed.
    private var best: [TypedKey?] = []
    /// For a median, whether each value of `table` fits the column's type.
    private var fits: [Bool] = []
    /// One for each thread.
    private var lists = [CellList()]

    private let weightPlace: Int?
    private(set) var sorted: SortedValues?

    init(of part: BoundPivot.Part, for function: Total.Function, weightPlace: Int?) {
        self.weightPlace = weightPlace
        self.part = part
        self.function = function
        reader = CellReader(part.column)
    }

    mutating func add(_ rows: [Int], to rowGroups: [Int], of groupCount: Int, in cells: BatchCells)
    {
        best += repeatElement(nil, count: groupCount - best.count)
        let place = part.place
        let isTyped = function != .distinct && reader.isTyped
        let isExtreme = isTyped && function != .median
        let isAmount = isTyped && part.column.type.isNumber
        var indices = [Int](counting: rows.indices)
        indices.keep { index in
            let row = rows[index]
            let cell = cells[row, place]
            guard cell.hasContent, !isTyped || cells.kind(row: row, column: place) == .text else {
                if !cell.isBlank { leftOut.add(cell, row: row) }
                return false
            }
            if isAmount { units.add(cell, readBy: reader) }
            return !isExtreme || isBestSoFar(cell, row: row, in: rowGroups[index])
        }
        let listed = indices.count == rows.count ? rows : indices.map { rows[$0] }
        var numbers = table.numbers(of: listed, column: place, in: cells)
        if isTyped, !isExtreme {
            for number in fits.count..<table.values.count {
                fits.append(table.values.withValue(number, reader.key) != nil)
            }
            if !numbers.allSatisfy({ fits[$0] }) {
                for (row, number) in zip(listed, numbers) where !fits[number] {
                    leftOut.add(cells[row, place], row: row)
                }
                indices = zip(indices, numbers).filter { fits[$1] }.map(\.0)
                numbers.keep { fits[$0] }
            }
        }
        lists[0].groups += indices.map { UInt32(truncatingIfNeeded: rowGroups[$0]) }
        lists[0].codes += numbers.map { UInt32(truncatingIfNeeded: $0) }
        guard let weightPlace else { return }
        lists[0].weights += indices.map { cells.count(row: rows[$0], column: weightPlace) ?? 1 }
    }

    @inline(never)
    private mutating func isBestSoFar(_ cell: UnsafeBufferPointer<UInt8>, row: Int, in group: Int)
        -> Bool
    {
        guard let key = reader.key(for: cell) else {
            leftOut.add(cell, row: row)
            return false
        }
        // Of two spellings of one value, the order of the dictionary decides.
        if let old = best[group], function == .min ? old < key : key < old { return false }
        best[group] = key
        return true
    }

    mutating func append(_ other: RankedValues) {
        var list = other.lists[0]
        list.firstGroup = best.count
        list.firstCode = others.reduce(table.values.count) { $0 + $1.count }
        lists.append(list)
        best += other.best
        units.add(other.units)
        others.append(other.table.values)
        leftOut = leftOut.adding(other.leftOut)
    }

    mutating func finish(progress: WorkProgress) throws {
        var parts = [exchange(&table, with: ValueTable()).values] + exchange(&others, with: [])
        let texts = try SortedValues(
            ByteStrings(joining: &parts), in: part.column, progress: progress)
        let values = function == .distinct ? texts.gathered?.keys ?? texts : texts
        let unsorted = exchange(&lists, with: []).map { Locked<CellList?>($0) }
        lists = try WorkPool.share(unsorted.indices, among: unsorted.count) { indices in
            var list = unsorted[indices.lowerBound].withLock { $0.take() }
            list?.sort(by: values)
            return list
        }.compactMap { $0 }
        sorted = values
        best = []
    }

    func figures(of unions: [Int32], count: Int) throws -> ByteStrings {
        var sizes = [Int](repeating: 0, count: count)
        var lastRanks = [Int](repeating: -1, count: count)
        let isDistinct = function == .distinct
        let isMedian = function == .median
        try forEachCell(in: unions) { union, rank, weight in
            if !isDistinct || lastRanks[union] != rank { sizes[union] += weight }
            lastRanks[union] = rank
        }
        guard function != .distinct else {
            return sizes.reduce(into: ByteStrings()) { $0.append(String($1)) }
        }
        var picked = lastRanks.map { (lower: $0, upper: $0) }
        if function != .max {
            var passed = [Int](repeating: 0, count: count)
            try forEachCell(in: unions) { union, rank, weight in
                let size = isMedian ? sizes[union] : 1
                if passed[union] <= (size - 1) / 2 { picked[union].lower = rank }
                if passed[union] <= size / 2 { picked[union].upper = rank }
                passed[union] += weight
            }
        }
        return picked.reduce(into: ByteStrings()) {
            $0.append(
                $1.lower < 0
                    ? "" : sorted?.middle(of: $1.lower, and: $1.upper, in: part.column) ?? "")
        }
    }

    @inline(__always)
    private func forEachCell(
        in unions: [Int32], _ visit: (_ union: Int, _ rank: Int, _ weight: Int) -> Void
    )
        throws
    {
        var starts = lists.map { _ in 0 }
        try lists.withUnsafeBufferPointer { lists in
            for rank in 0..<(sorted?.count ?? 0) {
                if rank & 0xFFF == 0 { try WorkProgress.checkCurrent() }
                for index in lists.indices {
                    let end = Int(lists[index].ends[rank])
                    guard starts[index] < end else { continue }
                    let firstGroup = lists[index].firstGroup
                    let isWeighted = !lists[index].weights.isEmpty
                    lists[index].groups.withUnsafeBufferPointer { groups in
                        for position in starts[index]..<end {
                            let union = Int(unions[firstGroup &+ Int(groups[position])])
                            if union >= 0 {
                                visit(union, rank, isWeighted ? lists[index].weights[position] : 1)
                            }
                        }
                    }
                    starts[index] = end
                }
            }
        }
    }

}

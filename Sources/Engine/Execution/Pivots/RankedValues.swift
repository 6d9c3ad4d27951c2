import RowanPlans
import RowanSupport
import RowanTables

/// The subtotals of a minimum, a maximum, a median or a count of distinct values. It lists the group of every
/// cell in the order of the cells' values, so one pass finds the figures of any unions.
struct RankedValues: Subtotals {
    private(set) var leftOut = CellTally()
    private let part: BoundPivot.Part
    private let function: Total.Function
    private let reader: CellReader
    private var table = ValueTable()
    /// The dictionaries of the other threads.
    private var others: [ByteStrings] = []
    /// For a minimum or a maximum, each group's best so far. A cell that does not beat it need not be listed.
    private var best: [TypedKey?] = []
    /// For each cell that is listed. They are in the order of the values once it is finished.
    private var groups: [UInt32] = []
    private var codes: [UInt32] = []
    /// How many rows each of those cells stands for, if an executor has counted them.
    private var weights: [Int] = []
    private let weightPlace: Int?
    private(set) var sorted: SortedValues?
    /// Where the cells of each rank end.
    private var ends: [UInt32] = []

    init(of part: BoundPivot.Part, for function: Total.Function, weightPlace: Int?) {
        self.weightPlace = weightPlace
        self.part = part
        self.function = function
        reader = CellReader(part.column)
    }

    mutating func add(_ rows: [Int], to rowGroups: [Int], of groupCount: Int, in cells: BatchCells)
    {
        best += repeatElement(nil, count: groupCount - best.count)
        let isTyped = function != .distinct && reader.isTyped
        var listed: [Int] = []
        for (row, group) in zip(rows, rowGroups) {
            let cell = cells[row, part.place]
            guard cell.hasContent else {
                if cell.isUnavailable { leftOut.add(cell, row: row) }
                continue
            }
            if isTyped {
                guard cells.kind(row: row, column: part.place) == .text,
                    let key = reader.key(for: cell)
                else {
                    leftOut.add(cell, row: row)
                    continue
                }
                if function != .median {
                    // Of two spellings of one value, the order of the dictionary decides.
                    if let old = best[group], function == .min ? old < key : key < old { continue }
                    best[group] = key
                }
            }
            listed.append(row)
            groups.append(UInt32(group))
            if let weightPlace {
                weights.append(Int(String(decoding: cells[row, weightPlace], as: UTF8.self)) ?? 1)
            }
        }
        codes += table.numbers(of: listed, column: part.place, in: cells).map { UInt32($0) }
    }

    mutating func append(_ other: RankedValues) {
        let firstGroup = UInt32(best.count)
        if !weights.isEmpty || !other.weights.isEmpty {
            weights += repeatElement(1, count: groups.count - weights.count)
            weights +=
                other.weights + repeatElement(1, count: other.groups.count - other.weights.count)
        }
        let firstCode = UInt32(others.reduce(table.values.count) { $0 + $1.count })
        groups += other.groups.lazy.map { $0 + firstGroup }
        codes += other.codes.lazy.map { $0 + firstCode }
        best += other.best
        others.append(other.table.values)
        leftOut = leftOut.adding(other.leftOut)
    }

    mutating func finish(progress: WorkProgress) throws {
        var parts = [exchange(&table, with: ValueTable()).values] + exchange(&others, with: [])
        let texts = try SortedValues(
            ByteStrings(joining: &parts), in: part.column, progress: progress)
        let values = function == .distinct ? texts.gathered?.keys ?? texts : texts
        var next = [UInt32](repeating: 0, count: values.count)
        for index in codes.indices {
            codes[index] = values.ranks[Int(codes[index])]
            next[Int(codes[index])] += 1
        }
        var start: UInt32 = 0
        for rank in next.indices { start += exchange(&next[rank], with: start) }
        var ordered = [UInt32](repeating: 0, count: groups.count)
        let unordered = weights
        for (index, rank) in exchange(&codes, with: []).enumerated() {
            ordered[Int(next[Int(rank)])] = groups[index]
            if !unordered.isEmpty { weights[Int(next[Int(rank)])] = unordered[index] }
            next[Int(rank)] += 1
        }
        groups = ordered
        ends = next
        sorted = values
        best = []
    }

    func figures(of unions: [Int32], count: Int) throws -> ByteStrings {
        var sizes = [Int](repeating: 0, count: count)
        var lastRanks = [Int](repeating: -1, count: count)
        try forEachCell(in: unions) { union, rank, weight in
            if function != .distinct || lastRanks[union] != rank { sizes[union] += weight }
            lastRanks[union] = rank
        }
        guard function != .distinct else {
            return sizes.reduce(into: ByteStrings()) { $0.append(String($1)) }
        }
        var picked = lastRanks.map { (lower: $0, upper: $0) }
        if function != .max {
            var passed = [Int](repeating: 0, count: count)
            try forEachCell(in: unions) { union, rank, weight in
                let size = function == .median ? sizes[union] : 1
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
        var rank = 0
        for (position, group) in groups.enumerated() where unions[Int(group)] >= 0 {
            if position & 0xFFFF == 0 { try WorkProgress.checkCurrent() }
            while ends[rank] <= position { rank += 1 }
            visit(Int(unions[Int(group)]), rank, weights.isEmpty ? 1 : weights[position])
        }
    }

}

import CScan
import RowanSupport
import RowanTables

/// What one total has gathered for each group. Any union of groups can be given its figure from this, without
/// another scan.
protocol Subtotals: Sendable {
    /// The cells that are filled and could not be taken into account.
    var leftOut: CellTally { get }

    /// `groups` has the number of each row's group, which is below `groupCount`.
    mutating func add(_ rows: [Int], to groups: [Int], of groupCount: Int, in cells: BatchCells)

    /// Takes over the groups of another thread, which are numbered after its own.
    mutating func append(_ other: Self)

    /// Call it once, before asking for figures.
    mutating func finish(progress: WorkProgress) throws

    /// The figures of `count` unions. `unions` says which one each group is in, and is negative for none.
    func figures(of unions: [Int32], count: Int) throws -> ByteStrings
}

extension Subtotals {
    func finish(progress: WorkProgress) {}

    mutating func append(ofSameKind other: any Subtotals) {
        if let other = other as? Self { append(other) }
    }
}

extension BoundPivot.Figure {
    func makeSubtotals() -> any Subtotals {
        guard let part, function != .count else {
            return Counts(place: part?.place, weightPlace: weightPlace)
        }
        return function == .sum || function == .mean
            ? Sums(of: part, isMean: function == .mean, weightPlace: weightPlace)
            : RankedValues(
                of: part, for: function, weightPlace: function == .median ? weightPlace : nil)
    }
}

/// Counts rows, or the filled cells of one column.
private struct Counts: Subtotals {
    let place: Int?
    let weightPlace: Int?
    var leftOut = CellTally()
    var counts: [Int] = []

    mutating func add(_ rows: [Int], to groups: [Int], of groupCount: Int, in cells: BatchCells) {
        counts += repeatElement(0, count: groupCount - counts.count)
        if let weightPlace {
            for (row, group) in zip(rows, groups) {
                counts[group] &+=
                    Int(String(decoding: cells[row, weightPlace], as: UTF8.self)) ?? 0
            }
            return
        }
        for (row, group) in zip(rows, groups) {
            if let cell = place.map({ cells[row, $0] }), !cell.hasContent {
                if cell.isUnavailable { leftOut.add(cell, row: row) }
                continue
            }
            counts[group] &+= 1
        }
    }

    mutating func append(_ other: Counts) {
        counts += other.counts
        leftOut = leftOut.adding(other.leftOut)
    }

    func figures(of unions: [Int32], count: Int) -> ByteStrings {
        var totals = [Int](repeating: 0, count: count)
        for (union, rowCount) in zip(unions, counts) where union >= 0 {
            totals[Int(union)] += rowCount
        }
        return totals.reduce(into: ByteStrings()) { $0.append(String($1)) }
    }
}

private struct Sums: Subtotals {

    private(set) var leftOut = CellTally()
    private let part: BoundPivot.Part
    private let isMean: Bool
    private let weightPlace: Int?
    private var sums: [ExactSum] = []

    init(of part: BoundPivot.Part, isMean: Bool, weightPlace: Int?) {
        self.weightPlace = weightPlace
        self.part = part
        self.isMean = isMean
    }

    mutating func add(_ rows: [Int], to groups: [Int], of groupCount: Int, in cells: BatchCells) {
        sums += repeatElement(ExactSum(), count: groupCount - sums.count)
        let (place, reader) = (part.place, CellReader(part.column))
        let mark: UInt8 = part.column.spelling.hasDecimalComma ? .comma : .period
        let isNumber = part.column.type.isNumber
        var tally = leftOut
        sums.withUnsafeMutableBufferPointer { sums in
            for index in rows.indices {
                let row = rows[index]
                let group = groups[index]
                scan_prefetch(
                    sums.baseAddress?.advanced(by: groups[min(index &+ 12, groups.count &- 1)]))
                let cell = cells[row, place]
                let isText = cells.kinds.isEmpty || cells.kind(row: row, column: place) == .text
                if isText, isNumber, let number = ShortNumber(cell, decimalMark: mark) {
                    sums[group].add(number)
                } else if !cell.isBlank {
                    if isText, let number = reader.amount(in: cell) {
                        sums[group].add(number)
                    } else {
                        tally.add(cell, row: row)
                    }
                }
            }
        }
        leftOut = tally
        guard let weightPlace else { return }
        for (row, group) in zip(rows, groups) where !cells[row, place].isEmpty {
            sums[group].countAsWell(
                (Int(String(decoding: cells[row, weightPlace], as: UTF8.self)) ?? 1) - 1)
        }
    }

    mutating func append(_ other: Sums) {
        sums += other.sums
        leftOut = leftOut.adding(other.leftOut)
    }

    func figures(of unions: [Int32], count: Int) throws -> ByteStrings {
        let totals = sums.withUnsafeBufferPointer { sums in
            var totals = [ExactSum](repeating: ExactSum(), count: count)
            totals.withUnsafeMutableBufferPointer { totals in
                for group in sums.indices where unions[group] >= 0 {
                    scan_prefetch(
                        totals.baseAddress?.advanced(
                            by: Int(max(unions[min(group + 12, sums.count - 1)], 0))))
                    totals[Int(unions[group])].add(sums[group])
                }
            }
            return totals
        }
        let reader = CellReader(part.column)
        var parts = try WorkPool.share(totals.indices, among: WorkPool.cores(for: 10 * count)) {
            [isMean] indices in
            try totals[indices].reduce(into: ByteStrings()) { texts, total in
                if texts.count.isMultiple(of: 4096) { try WorkProgress.checkCurrent() }
                texts.append(
                    (isMean ? total.mean : total.sum).map(
                        reader.text(forAmount:)) ?? "")
            }
        }
        return ByteStrings(joining: &parts)
    }
}

import RowanPlans
import RowanSupport
import RowanTables

/// What one total has gathered for each group. Any union of groups can be given its figure from this, without
/// another scan.
protocol Subtotals: Sendable {
    /// The cells that are filled and could not be taken into account.
    var leftOut: CellTally { get }
    /// Those of the amounts that its figures are made of.
    var units: SeenUnits { get }

    /// `groups` has the number of each row's group, which is below `groupCount`.
    mutating func add(_ rows: [Int], to groups: [Int], of groupCount: Int, in cells: BatchCells)

    /// Takes over the groups of another thread, which are numbered after its own.
    mutating func append(_ other: Self)

    /// Call it once, before asking for figures.
    mutating func finish(progress: WorkProgress) throws

    /// The same subtotals for another function that needs the same, as a mean does of a sum.
    func giving(_ function: Total.Function) -> Self
    /// The figures of `count` unions. `unions` says which one each group is in, and is negative for none.
    func figures(of unions: [Int32], count: Int) throws -> ByteStrings
}

extension Subtotals {
    var units: SeenUnits { SeenUnits() }
    func finish(progress: WorkProgress) {}
    func giving(_ function: Total.Function) -> Self { self }

    mutating func append(ofSameKind other: any Subtotals) {
        if let other = other as? Self { append(other) }
    }
}

extension BoundPivot.Figure {
    func makeSubtotals() -> any Subtotals {
        guard let part, function != .count else {
            return Counts(place: part?.place, weightPlace: weightPlace)
        }
        if isSum { return Sums(of: part, weightPlace: weightPlace) }
        if function == .distinct, isCounted { return Counts(place: nil, weightPlace: part.place) }
        if function == .distinct, !CellReader(part.column).isTyped {
            return DistinctTexts(place: part.place)
        }
        return RankedValues(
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
                counts[group] &+= cells.count(row: row, column: weightPlace) ?? 0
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
    private(set) var units = SeenUnits()
    private let part: BoundPivot.Part
    private var isMean = false
    private let weightPlace: Int?
    private var own = SumList()
    /// Those of the other threads.
    private var others: [SumList] = []

    init(of part: BoundPivot.Part, weightPlace: Int?) {
        self.weightPlace = weightPlace
        self.part = part
    }

    mutating func add(_ rows: [Int], to groups: [Int], of groupCount: Int, in cells: BatchCells) {
        var sums = exchange(&own, with: SumList())
        defer { own = sums }
        sums.grow(to: groupCount)
        let place = part.place
        let reader = CellReader(part.column)
        let mark: UInt8 = part.column.spelling.hasDecimalComma ? .comma : .period
        let isNumber = part.column.type.isNumber
        var plainBits = 0
        defer { if plainBits != 0 { units.addPlainNumber() } }
        for index in rows.indices {
            let row = rows[index]
            if groupCount > 4096 { sums.prefetch(groups[min(index &+ 12, groups.count &- 1)]) }
            let cell = cells[row, place]
            let isText = cells.kinds.isEmpty || cells.kind(row: row, column: place) == .text
            if isText, isNumber, let number = ShortNumber(cell, decimalMark: mark) {
                sums.add(number, to: groups[index])
                plainBits |= number.units
            } else if !cell.isBlank {
                if isText, let number = reader.amount(in: cell) {
                    sums.add(number, to: groups[index])
                    units.add(cell, readBy: reader)
                } else {
                    leftOut.add(cell, row: row)
                }
            }
        }
        guard let weightPlace else { return }
        for (row, group) in zip(rows, groups) where !cells[row, place].isEmpty {
            sums.add(
                ShortNumber(units: 0, places: 0),
                counting: (cells.count(row: row, column: weightPlace) ?? 1) - 1, to: group)
        }
    }

    mutating func append(_ other: Sums) {
        others.append(other.own)
        units.add(other.units)
        leftOut = leftOut.adding(other.leftOut)
    }

    func giving(_ function: Total.Function) -> Sums {
        var sums = self
        sums.isMean = function == .mean
        return sums
    }

    func figures(of unions: [Int32], count: Int) throws -> ByteStrings {
        var totals = SumList()
        totals.grow(to: count)
        var rest = unions[...]
        for sums in [own] + others {
            totals.add(sums, to: rest.prefix(sums.count))
            rest = rest.dropFirst(sums.count)
        }
        var parts = try WorkPool.share(0..<count, among: WorkPool.cores(for: 10 * count)) {
            [totals] indices in
            let reader = CellReader(part.column)
            return try indices.reduce(into: ByteStrings()) { texts, index in
                if index.isMultiple(of: 4096) { try WorkProgress.checkCurrent() }
                let figure = isMean ? totals[index].mean : totals[index].sum
                texts.append(figure.map(reader.text(forAmount:)) ?? "")
            }
        }
        return ByteStrings(joining: &parts)
    }
}

extension BatchCells {
    /// A count in an executor's answer.
    @inline(__always)
    func count(row: Int, column: Int) -> Int? {
        ShortNumber(self[row, column], decimalMark: .period)?.units
    }
}

/// Any set of cells, as bands of neighbouring columns in which the same items are selected.
package struct CellRegion: Equatable, Sendable {
    package struct Band: Equatable, Sendable {
        package fileprivate(set) var columns: Range<Int>
        package let positions: RangeSet<Int>
    }

    /// From left to right. None is empty, and two that touch have different items.
    package private(set) var bands: [Band] = []

    package init() {}

    package init(positions: RangeSet<Int>, columns: Range<Int>) {
        append(positions, in: columns)
    }

    init(positions: RangeSet<Int>, columns: RangeSet<Int>) {
        for range in columns.ranges { append(positions, in: range) }
    }

    package var isEmpty: Bool { bands.isEmpty }
    package var count: Int { bands.reduce(0) { $0 + $1.columns.count * $1.positions.valueCount } }
    package var columns: RangeSet<Int> { RangeSet(bands.map(\.columns)) }

    /// The items that have any of the cells.
    package var positions: RangeSet<Int> { bands.reduce(RangeSet()) { $0.union($1.positions) } }

    package func contains(position: Int, column: Int) -> Bool {
        positions(inColumn: column).contains(position)
    }

    /// Whether an item has a cell in every one of some columns.
    package func contains(position: Int, spanning columns: Range<Int>) -> Bool {
        bands.reduce(0) {
            $0 + ($1.positions.contains(position) ? $1.columns.clamped(to: columns).count : 0)
        } == columns.count
    }

    /// The items that have a cell in every one of some columns.
    package func positions(spanning columns: Range<Int>) -> RangeSet<Int> {
        let crossing = bands.filter { $0.columns.overlaps(columns) }
        guard let first = crossing.first, RangeSet(columns).isSubset(of: self.columns) else {
            return RangeSet()
        }
        return crossing.reduce(first.positions) { $0.intersection($1.positions) }
    }

    func union(_ other: CellRegion) -> CellRegion { combined(with: other) { $0.union($1) } }

    func subtracting(_ other: CellRegion) -> CellRegion {
        combined(with: other) { $0.subtracting($1) }
    }

    /// Gives each band other items.
    func mappingPositions(_ map: (RangeSet<Int>) -> RangeSet<Int>) -> CellRegion {
        var region = CellRegion()
        for band in bands { region.append(map(band.positions), in: band.columns) }
        return region
    }

    /// A column that is mapped to nil is left out.
    func mappingColumns(_ map: (Int) -> Int?) -> CellRegion {
        let moved = bands.flatMap { band in
            band.columns.compactMap(map).map { (column: $0, band: band) }
        }
        var region = CellRegion()
        for (column, band) in moved.sorted(by: { $0.column < $1.column }) {
            region.append(band.positions, in: column..<column + 1)
        }
        return region
    }

    private func positions(inColumn column: Int) -> RangeSet<Int> {
        guard !isEmpty else { return RangeSet() }
        let band = bands[bands.indices.lastValue { bands[$0].columns.lowerBound <= column }]
        return band.columns.contains(column) ? band.positions : RangeSet()
    }

    private func combined(
        with other: CellRegion, _ combine: (RangeSet<Int>, RangeSet<Int>) -> RangeSet<Int>
    ) -> CellRegion {
        let edges = Set(
            (bands + other.bands).flatMap { [$0.columns.lowerBound, $0.columns.upperBound] }
        ).sorted()
        var region = CellRegion()
        for (left, right) in zip(edges, edges.dropFirst()) {
            region.append(
                combine(positions(inColumn: left), other.positions(inColumn: left)),
                in: left..<right)
        }
        return region
    }

    private mutating func append(_ positions: RangeSet<Int>, in columns: Range<Int>) {
        guard !positions.isEmpty, !columns.isEmpty else { return }
        if let last = bands.last, last.columns.upperBound == columns.lowerBound,
            last.positions == positions
        {
            bands[bands.count - 1].columns = last.columns.lowerBound..<columns.upperBound
        } else {
            bands.append(Band(columns: columns, positions: positions))
        }
    }
}

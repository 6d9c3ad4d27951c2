/// Converts between a table's three ways of counting: index paths; *positions*, which count items
/// across all sections; and *rows*, which count what is shown, with headers and footers and without
/// the items of collapsed sections. In a grid, a row holds several items as *tiles*.
package struct RowMap: Sendable {
    package enum Row: Hashable {
        case header(section: Int)
        /// In a grid, the position is that of the row's first tile.
        case item(position: Int)
        case footer(section: Int)
    }

    package let hasHeaders: Bool
    package let hasFooters: Bool
    /// Nil unless the items are laid out as a grid.
    package let tilesPerRow: Int?
    package private(set) var collapsed: RangeSet<Int> = RangeSet()
    private let positionBounds: [Int]
    private(set) var rowBounds: [Int] = [0]

    /// The bounds are each section's first position, and then the count.
    package init(
        positionBounds: [Int] = [0], hasHeaders: Bool = false, hasFooters: Bool = false,
        tilesPerRow: Int? = nil
    ) {
        self.positionBounds = positionBounds
        self.hasHeaders = hasHeaders
        self.hasFooters = hasFooters
        self.tilesPerRow = tilesPerRow
        countRows()
    }

    package var sections: Range<Int> { 0..<positionBounds.count - 1 }
    package var itemCount: Int { positionBounds[positionBounds.count - 1] }
    package var rowCount: Int { rowBounds[rowBounds.count - 1] }
    package var isGrid: Bool { tilesPerRow != nil }

    package mutating func setCollapsed(_ sections: RangeSet<Int>) {
        let old = collapsed
        collapsed = hasHeaders ? sections.intersection(RangeSet(self.sections)) : RangeSet()
        if collapsed != old { countRows() }
    }

    /// This is one pass with no look-ups, because there may be a million sections.
    private mutating func countRows() {
        let ranges = collapsed.ranges
        let extraRows = headerRows + (hasFooters ? 1 : 0)
        let width = itemsPerRow
        rowBounds = positionBounds.withUnsafeBufferPointer { positions in
            [Int](unsafeUninitializedCapacity: positions.count) { rows, count in
                rows[0] = 0
                count = positions.count
                var next = 0
                for hidden in Array(ranges) + [count - 1..<count - 1] {
                    for section in next..<hidden.lowerBound {
                        let items = positions[section + 1] - positions[section]
                        rows[section + 1] =
                            rows[section] + extraRows
                            + (width == 1 ? items : (items + width - 1) / width)
                    }
                    for section in hidden { rows[section + 1] = rows[section] + extraRows }
                    next = hidden.upperBound
                }
            }
        }
    }

    package func positions(inSection section: Int) -> Range<Int> {
        positionBounds[section]..<positionBounds[section + 1]
    }

    package func section(ofRow row: Int) -> Int { sections.lastValue { rowBounds[$0] <= row } }

    package func firstRow(ofSection section: Int) -> Int { rowBounds[section] }

    func headerRow(ofSection section: Int) -> Int? { hasHeaders ? rowBounds[section] : nil }

    func footerRow(ofSection section: Int) -> Int? { hasFooters ? rowBounds[section + 1] - 1 : nil }

    package subscript(row: Int) -> Row {
        let section = section(ofRow: row)
        let offset = row - rowBounds[section] - headerRows
        if offset < 0 { return .header(section: section) }
        if row == footerRow(ofSection: section) { return .footer(section: section) }
        return .item(position: positionBounds[section] + offset * itemsPerRow)
    }

    /// The item in a row, or in a grid the first.
    package func position(ofRow row: Int) -> Int? {
        guard (0..<rowCount).contains(row), case .item(let position) = self[row] else { return nil }
        return position
    }

    /// The item that a column of a row shows. A short row of tiles has none in its last columns.
    package func position(ofRow row: Int, column: Int) -> Int? {
        isGrid ? positions(inRow: row).dropFirst(column).first : position(ofRow: row)
    }

    /// The same, but a short row of tiles gives its last.
    package func position(ofRow row: Int, nearColumn column: Int) -> Int? {
        position(ofRow: row, column: column) ?? positions(inRow: row).last
    }

    package func positions(inRow row: Int) -> Range<Int> {
        guard let first = position(ofRow: row) else { return 0..<0 }
        return
            first..<(isGrid
            ? min(first + itemsPerRow, positionBounds[section(ofRow: row) + 1]) : first + 1)
    }

    /// Nil for an item of a collapsed section.
    package func row(ofPosition position: Int) -> Int? {
        let path = indexPath(ofPosition: position)
        return collapsed.contains(path.section)
            ? nil : rowBounds[path.section] + headerRows + path.row / itemsPerRow
    }

    /// The row whose first item is at a position.
    func row(startingAt position: Int) -> Int? {
        position < itemCount && tile(ofPosition: position) ?? 0 == 0
            ? row(ofPosition: position) : nil
    }

    /// An item's column in a grid.
    package func tile(ofPosition position: Int) -> Int? {
        tilesPerRow.map { indexPath(ofPosition: position).row % $0 }
    }

    /// An item's row, or its section's header if that hides it.
    package func nearestRow(toPosition position: Int) -> Int {
        row(ofPosition: position) ?? rowBounds[indexPath(ofPosition: position).section]
    }

    package func indexPath(ofPosition position: Int) -> IndexPath {
        let section = sections.lastValue { positionBounds[$0] <= position }
        return IndexPath(row: position - positionBounds[section], section: section)
    }

    package func position(of indexPath: IndexPath) -> Int? {
        guard sections.contains(indexPath.section) else { return nil }
        let positions = positions(inSection: indexPath.section)
        return (0..<positions.count).contains(indexPath.row)
            ? positions.lowerBound + indexPath.row : nil
    }

    /// The items that `rows` show.
    package func positions(inRows rows: ClosedRange<Int>) -> RangeSet<Int> {
        shown(
            among: itemCount(beforeRow: rows.lowerBound)..<itemCount(beforeRow: rows.upperBound + 1)
        )
    }

    /// Those of some positions that no collapsed section hides.
    func shown(among positions: Range<Int>) -> RangeSet<Int> {
        let hidden = collapsed.ranges.map {
            positionBounds[$0.lowerBound]..<positionBounds[$0.upperBound]
        }
        return RangeSet(positions).subtracting(RangeSet(hidden))
    }

    func itemCount(beforeRow row: Int) -> Int {
        guard row < rowCount else { return itemCount }
        return switch self[row] {
        case .header(let section): positionBounds[section]
        case .item(let position): position
        case .footer(let section): positionBounds[section + 1]
        }
    }

    private var headerRows: Int { hasHeaders ? 1 : 0 }
    private var itemsPerRow: Int { tilesPerRow ?? 1 }
}

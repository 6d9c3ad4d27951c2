/// Converts between a table's three ways of counting: index paths; *positions*, which count items
/// across all sections; and *rows*, which count what is shown, with headers and without the items
/// of collapsed sections.
package struct RowMap: Sendable {
    package enum Row: Equatable {
        case header(section: Int)
        case item(position: Int)
    }

    package let hasHeaders: Bool
    package private(set) var collapsed: RangeSet<Int> = RangeSet()
    private let positionBounds: [Int]
    private(set) var rowBounds: [Int] = [0]

    /// The bounds are each section's first position, and then the count.
    package init(positionBounds: [Int] = [0], hasHeaders: Bool = false) {
        self.positionBounds = positionBounds
        self.hasHeaders = hasHeaders
        setCollapsed(RangeSet())
    }

    package var sections: Range<Int> { 0..<positionBounds.count - 1 }
    package var itemCount: Int { positionBounds[positionBounds.count - 1] }
    package var rowCount: Int { rowBounds[rowBounds.count - 1] }

    package mutating func setCollapsed(_ sections: RangeSet<Int>) {
        collapsed = hasHeaders ? sections.intersection(RangeSet(self.sections)) : RangeSet()
        // One pass with no look-ups, because there may be a million sections.
        let ranges = collapsed.ranges
        let headerRows = headerRows
        rowBounds = positionBounds.withUnsafeBufferPointer { positions in
            [Int](unsafeUninitializedCapacity: positions.count) { rows, count in
                rows[0] = 0
                count = positions.count
                var next = 0
                for hidden in Array(ranges) + [count - 1..<count - 1] {
                    for section in next..<hidden.lowerBound {
                        rows[section + 1] =
                            rows[section] + headerRows + positions[section + 1] - positions[section]
                    }
                    for section in hidden { rows[section + 1] = rows[section] + headerRows }
                    next = hidden.upperBound
                }
            }
        }
    }

    package func positions(inSection section: Int) -> Range<Int> {
        positionBounds[section]..<positionBounds[section + 1]
    }

    package func shownPositions(inSection section: Int) -> Range<Int> {
        positionBounds[section]..<positionBounds[section] + rowBounds[section + 1]
            - rowBounds[section] - headerRows
    }

    package func section(ofRow row: Int) -> Int { sections.lastValue { rowBounds[$0] <= row } }

    package func firstRow(ofSection section: Int) -> Int { rowBounds[section] }

    package subscript(row: Int) -> Row {
        let section = section(ofRow: row)
        let offset = row - rowBounds[section] - headerRows
        return offset < 0
            ? .header(section: section) : .item(position: positionBounds[section] + offset)
    }

    package func position(ofRow row: Int) -> Int? {
        guard (0..<rowCount).contains(row), case .item(let position) = self[row] else { return nil }
        return position
    }

    /// Nil for an item of a collapsed section.
    package func row(ofPosition position: Int) -> Int? {
        let path = indexPath(ofPosition: position)
        return collapsed.contains(path.section)
            ? nil : rowBounds[path.section] + headerRows + path.row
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
        func itemsBefore(row: Int) -> Int {
            guard row < rowCount else { return itemCount }
            return position(ofRow: row) ?? positionBounds[section(ofRow: row)]
        }
        let all = itemsBefore(row: rows.lowerBound)..<itemsBefore(row: rows.upperBound + 1)
        let hidden = collapsed.ranges.map {
            positionBounds[$0.lowerBound]..<positionBounds[$0.upperBound]
        }
        return RangeSet(all).subtracting(RangeSet(hidden))
    }

    private var headerRows: Int { hasHeaders ? 1 : 0 }
}

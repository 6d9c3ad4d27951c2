/// A drop target in terms of rows.
package enum DropSpot: Equatable {
    case item(position: Int)
    /// The line above a row, or in a grid the one before a tile of that row.
    case gap(row: Int, tile: Int?)
    case table
}

extension TableState {
    /// The targets that a point may mean, the likeliest first. There are none outside the viewport.
    func dropSpots(at point: Point) -> [DropSpot] {
        guard
            Rect(x: 0, y: 0, width: Double(viewport.width), height: Double(viewport.height))
                .contains(point)
        else { return [] }
        guard let row = viewport.row(atY: Int(point.y)) else {
            return [.gap(row: rowMap.rowCount, tile: nil), .table]
        }
        let positions = rowMap.positions(inRow: row)
        let column =
            rowMap.isGrid && !positions.isEmpty
            ? viewport.slot(atX: Int(point.x))?.column ?? positions.count : nil
        guard column ?? -1 < positions.count else {
            return [.gap(row: row, tile: positions.count), .table]
        }
        let frame = viewport.frame(ofRow: row, column: column)
        let share =
            column == nil ? (point.y - frame.y) / frame.height : (point.x - frame.x) / frame.width
        let step = share < 0.5 ? 0 : 1
        let gap = DropSpot.gap(
            row: column == nil ? row + step : row, tile: column.map { $0 + step })
        guard let item = positions.dropFirst(column ?? 0).first.map(DropSpot.item) else {
            return [gap, .table]
        }
        return (0.25...0.75).contains(share) ? [item, gap, .table] : [gap, item, .table]
    }

    /// What to outline for a target. A gap has no thickness.
    package func frame(of spot: DropSpot) -> Rect {
        let whole = Rect(x: 0, y: 0, width: Double(viewport.width), height: Double(viewport.height))
        switch spot {
        case .table: return whole
        case .item(let position):
            return viewport.frame(
                ofRow: rowMap.nearestRow(toPosition: position),
                column: rowMap.tile(ofPosition: position))
        case .gap(let row, nil):
            return Rect(
                x: 0, y: Double(viewport.rows.start(of: row) - viewport.y), width: whole.width,
                height: 0)
        case .gap(let row, let tile?):
            let line = viewport.frame(ofRow: row, column: nil)
            return Rect(
                x: Double(viewport.columns.start(of: tile)), y: line.y, width: 0,
                height: line.height)
        }
    }
}

extension RowMap {
    /// Where an item dropped in a gap goes: after the item above, or first under the header above.
    func indexPath(ofGapAbove row: Int, tile: Int?) -> IndexPath {
        if let tile, let first = position(ofRow: row).map(indexPath) {
            return IndexPath(row: first.row + tile, section: first.section)
        }
        guard row > 0 else { return IndexPath(row: 0) }
        let section = section(ofRow: row - 1)
        let start = positions(inSection: section).lowerBound
        return switch self[row - 1] {
        case .header: IndexPath(row: 0, section: section)
        case .item: IndexPath(row: positions(inRow: row - 1).upperBound - start, section: section)
        case .footer: IndexPath(row: positions(inSection: section).count, section: section)
        }
    }
}

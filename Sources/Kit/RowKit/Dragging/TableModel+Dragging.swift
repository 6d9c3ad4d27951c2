extension TableModel {
    package var letsItemsOut: Bool { dragDelegate != nil }

    package func beginDrag(at position: Int) -> RowDrag? {
        let pressed = track(position)
        let isMovable = canMove(at: position)
        let items = view.selection(of: positions(takenWith: position))
        let content = dragDelegate?.content(forDragging: items)
        return content != nil || isMovable
            ? RowDrag(items, content: content, pressed: pressed, from: self) : nil
    }

    package func spot(for drop: Drop, at point: Point) -> DropSpot? {
        let own = ownPosition(in: drop)
        let revision = state.revision
        return state.dropSpots(at: point).first { spot in
            guard revision == state.revision else { return false }
            switch spot {
            case .gap where own.map(canMove) == true: return true
            case .item(let position)
            where own.map(positions(takenWith:))?.contains(position) == true: return false
            default:
                // Items that no drag delegate has let out are for the editor alone.
                return drop.drag.map { $0.content != nil } != false
                    && dropDelegate?.canDrop(drop, at: target(at: spot)) == true
            }
        }
    }

    package func perform(_ drop: Drop, at spot: DropSpot) {
        let target = target(at: spot)
        if case .before(let gap) = target, let own = ownPosition(in: drop), canMove(at: own) {
            // The program may have selected other items during the drag.
            if positions(takenWith: own).valueCount == drop.drag?.count { move(own, toGap: gap) }
        } else {
            dropDelegate?.perform(drop, at: target)
        }
    }

    /// Where the pressed item is, if the drag began in this table.
    private func ownPosition(in drop: Drop) -> Int? {
        drop.drag?.origin === self ? drop.drag?.pressed.position : nil
    }

    private func target(at spot: DropSpot) -> DropTarget<Item> {
        switch spot {
        case .item(let position): .on(item(at: position))
        case .gap(let row, let tile): .before(state.rowMap.indexPath(ofGapAbove: row, tile: tile))
        case .table: .table
        }
    }
}

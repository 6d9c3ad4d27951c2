/// Where scrolling puts an item.
public enum ScrollPosition: Sendable {
    /// In view, with as little movement as possible.
    case nearest
    case top
    case middle
}

/// The selection, the cursor and the scroll position in terms of items. `TableView` documents each.
extension TableModel {
    package var cursorItem: Item? {
        state.cursorPosition.map(item)
    }

    package var cursorColumn: Int? { state.cursorColumns.isEmpty ? nil : state.cursorColumn }

    package var visibleItems: [Item] {
        state.viewport.visibleRows.flatMap(state.rowMap.positions(inRow:)).map(item)
    }

    package func item(_ distance: Int, after other: Item) -> Item? {
        position(of: other).flatMap {
            (0..<state.rowMap.itemCount).contains($0 + distance) ? item(at: $0 + distance) : nil
        }
    }

    package func select(_ items: some Sequence<Item>) {
        catchUp()
        state.select(RangeSet(values: items.compactMap(position)))
    }

    package func select(positions: RangeSet<Int>, columns: RangeSet<Int>? = nil) {
        state.select(positions.intersection(RangeSet(0..<state.rowMap.itemCount)), columns: columns)
    }

    /// Selects one cell of an item, or the item where rows are selected. Without a column, it is the cursor's.
    package func select(cellOf item: Item, column: Int? = nil) {
        guard let position = position(of: item) else { return }
        state.select(
            RangeSet(value: position), columns: column.map(RangeSet.init(value:)) ?? RangeSet())
        if column != nil { revealCursorColumn() }
    }

    package func clearSelection() { state.select(RangeSet()) }

    package func moveCursor(to item: Item, column: Int? = nil) {
        catchUp()
        guard let position = position(of: item) else { return }
        state.apply(
            .moveCursor, atRow: state.rowMap.nearestRow(toPosition: position),
            column: state.rowMap.tile(ofPosition: position) ?? column)
        if column != nil { revealCursorColumn() }
    }

    package func scroll(to item: Item, at target: ScrollPosition = .nearest) {
        catchUp()
        guard state.hasSize else {
            state.pendingScroll = { [weak self] in self?.scroll(to: item, at: target) }
            return
        }
        guard let position = position(of: item) else { return }
        state.setSection(state.rowMap.indexPath(ofPosition: position).section, collapsed: false)
        let row = state.rowMap.nearestRow(toPosition: position)
        measureRows(around: row)
        switch target {
        case .nearest: break
        case .top: state.viewport.y = state.viewport.rows.start(of: row)
        case .middle: state.viewport.centre(row: row)
        }
        state.reveal(row: row)
    }

    package func setAllSectionsCollapsed(_ areCollapsed: Bool) {
        setCollapsed(areCollapsed ? RangeSet(state.rowMap.sections) : RangeSet())
    }

    private func revealCursorColumn() {
        guard let column = cursorColumn, column < state.viewport.columns.count else { return }
        if state.hasSize {
            state.viewport.reveal(column: column)
        } else {
            state.pendingColumn = ColumnScroll(column: column)
        }
    }
}

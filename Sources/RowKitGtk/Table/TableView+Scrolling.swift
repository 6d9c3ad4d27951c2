import RowKit

/// Where scrolling puts an item.
public enum ScrollPosition: Sendable {
    /// In view, with as little movement as possible.
    case nearest
    case top
    case middle
}

extension TableView {
    /// The items that are at least partly in view.
    public var visibleItems: [Item] {
        state.viewport.visibleRows.compactMap(state.rowMap.position).map(model.item)
    }

    /// Brings an item into view, expanding its section if need be.
    public func scroll(to item: Item, at position: ScrollPosition = .nearest) {
        guard assembly.hasSize else {
            assembly.pendingScroll = { [unowned self] in scroll(to: item, at: position) }
            return
        }
        guard let place = model.position(of: item) else { return }
        state.setSection(state.rowMap.indexPath(ofPosition: place).section, collapsed: false)
        let row = state.rowMap.nearestRow(toPosition: place)
        switch position {
        case .nearest: break
        case .top: state.viewport.y = state.viewport.rows.start(of: row)
        case .middle: state.viewport.centre(row: row)
        }
        state.reveal(row: row)
    }

    /// Shows hidden scrollbars for a moment.
    public func flashScrollbars() {
        assembly.scroller.flash()
    }

    public func isCollapsed(section: Int) -> Bool {
        state.rowMap.collapsed.contains(section)
    }

    public func setCollapsed(_ isCollapsed: Bool, section: Int) {
        state.setSection(section, collapsed: isCollapsed)
    }

    public func setAllSectionsCollapsed(_ areCollapsed: Bool) {
        model.setCollapsed(areCollapsed ? RangeSet(state.rowMap.sections) : RangeSet())
    }
}

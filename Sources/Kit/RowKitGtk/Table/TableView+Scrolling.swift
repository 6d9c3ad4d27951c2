import RowKit

/// Where scrolling puts an item.
public typealias ScrollPosition = RowKit.ScrollPosition

extension TableView {
    /// The items that are at least partly in view.
    public var visibleItems: [Item] { model.visibleItems }

    /// Hears of items that come into view and leave it.
    public var displayDelegate: (any DisplayDelegate<Item>)? {
        get { model.displayDelegate }
        set {
            model.displayDelegate = newValue
            assembly.setNeedsUpdate()
        }
    }

    /// A `PagedDataSource` needs none.
    public var prefetchDelegate: (any PrefetchDelegate)? {
        get { model.prefetchDelegate }
        set {
            model.prefetchDelegate = newValue
            assembly.setNeedsUpdate()
        }
    }

    /// Brings an item into view, expanding its section if need be.
    public func scroll(to item: Item, at position: ScrollPosition = .nearest) {
        model.scroll(to: item, at: position)
    }

    /// Shows hidden scrollbars for a moment.
    public func flashScrollbars() {
        assembly.widgets?.scroller.flash()
    }

    /// Whether a section shows only its header.
    public func isCollapsed(section: Int) -> Bool {
        state.rowMap.collapsed.contains(section)
    }

    /// Hides a section's items, or shows them.
    public func setCollapsed(_ isCollapsed: Bool, section: Int) {
        state.setSection(section, collapsed: isCollapsed)
    }

    /// The same for every section.
    public func setAllSectionsCollapsed(_ areCollapsed: Bool) {
        model.setAllSectionsCollapsed(areCollapsed)
    }
}

/// One item of a table, followed through every change for as long as this is kept.
@MainActor
package final class TrackedItem {
    /// Nil once the item has gone.
    package private(set) var position: Int?
    private let item: Any

    init<Item>(_ item: Item, at position: Int) {
        self.item = item
        self.position = position
    }

    func follow<Item>(_ relocate: Relocation<Item>) {
        if let old = position, let item = item as? Item { position = relocate(old, item) }
    }
}

/// The tracked items of one table.
@MainActor
struct ItemTracker {
    private struct Entry {
        weak var item: TrackedItem?
    }

    private var entries: [Entry] = []

    mutating func track<Item>(_ item: Item, at position: Int) -> TrackedItem {
        let tracked = TrackedItem(item, at: position)
        entries = entries.filter { $0.item != nil } + [Entry(item: tracked)]
        return tracked
    }

    func follow<Item>(_ relocate: Relocation<Item>) {
        for entry in entries { entry.item?.follow(relocate) }
    }
}

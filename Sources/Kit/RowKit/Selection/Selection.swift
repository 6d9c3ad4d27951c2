/// How many items the user can select.
public enum SelectionMode: Sendable {
    case none, single, multiple
}

/// What a click selects, or the pointer highlights.
public enum SelectionUnit: Sendable {
    case row, cell
}

/// Some of a table's items, in the table's order, as they were when the selection was taken.
///
/// It is a snapshot, so the source may change while it is kept or visited. Its `count` is instant at any size.
public struct Selection<Item>: Sequence {
    /// The items' places, counting from 0 across all sections.
    public let positions: RangeSet<Int>
    private let items: SelectedItems<Item>

    /// Makes a selection to hand to a delegate in a test. The items' positions count from 0.
    public init(_ items: [Item] = []) {
        self.init(SelectedItems(at: RangeSet(items.indices)) { items[$0] })
    }

    init(_ items: SelectedItems<Item>) {
        self.items = items
        positions = items.positions
    }

    /// Whether it has no item.
    public var isEmpty: Bool { positions.isEmpty }
    /// How many items it has.
    public var count: Int { positions.valueCount }
    /// The item nearest the top.
    public var first: Item? { positions.ranges.first.flatMap { items.item(0, at: $0.lowerBound) } }

    /// Whether the items could not be kept when their source changed, so that there are none to visit. It
    /// happens only to a very large selection in a source without ``TableDataSource/frozenItems``.
    public var hasExpired: Bool { items.hasExpired }

    public func makeIterator() -> some IteratorProtocol<Item> {
        items.isBeingVisited = true
        var places = positions.ranges.joined().enumerated().makeIterator()
        return AnyIterator { [items] in places.next().flatMap(items.item) }
    }
}

extension Selection: ExpressibleByArrayLiteral {
    /// The same as making it from an array.
    public init(arrayLiteral items: Item...) { self.init(items) }
}

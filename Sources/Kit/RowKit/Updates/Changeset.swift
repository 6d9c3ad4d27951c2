/// The difference between two snapshots of a list. Positions count from 0 across all sections.
public struct Changeset: Equatable, Sendable {
    /// Old positions of the items that went.
    public private(set) var removed: [Int] = []
    /// New positions of the items that came.
    public private(set) var inserted: [Int] = []
    /// New positions of the items that stayed and whose content changed.
    public private(set) var updated: [Int] = []
    /// Whether the items that stayed changed their order.
    public private(set) var isReordered: Bool = false
    private var newPositions: [Int]
    private static let gone = -1

    /// Compares two snapshots in linear time. Items that share an identity are paired in order.
    @inlinable
    public init<Item, ID: Hashable>(
        from old: [Item], to new: [Item], id: (Item) -> ID, hasSameContent: (Item, Item) -> Bool
    ) {
        let oldPositions = Self.match(old, with: new, id: id)
        var updated: [Int] = []
        for (position, oldPosition) in oldPositions.enumerated()
        where oldPosition >= 0 && !hasSameContent(old[oldPosition], new[position]) {
            updated.append(position)
        }
        self.init(oldCount: old.count, oldPositions: oldPositions, updated: updated)
    }

    @usableFromInline
    init(oldCount: Int, oldPositions: [Int], updated: [Int]) {
        self.updated = updated
        newPositions = Array(repeating: Self.gone, count: oldCount)
        var latest = Self.gone
        for (position, oldPosition) in oldPositions.enumerated() {
            guard oldPosition >= 0 else {
                inserted.append(position)
                continue
            }
            newPositions[oldPosition] = position
            if oldPosition < latest { isReordered = true }
            latest = oldPosition
        }
        removed = newPositions.indices.filter { newPositions[$0] == Self.gone }
    }

    public var isEmpty: Bool {
        removed.isEmpty && inserted.isEmpty && updated.isEmpty && !isReordered
    }

    /// Where the item that was at `oldPosition` is now, unless it was removed.
    public func newPosition(of oldPosition: Int) -> Int? {
        newPositions[oldPosition] == Self.gone ? nil : newPositions[oldPosition]
    }

    /// For each new item its old position, or -1.
    @inlinable
    static func match<Item, ID: Hashable>(_ old: [Item], with new: [Item], id: (Item) -> ID)
        -> [Int]
    {
        var firstUnmatched = [ID: Int](minimumCapacity: old.count)
        var nextWithSameID = [Int](repeating: -1, count: old.count)
        for position in old.indices.reversed() {
            if let later = firstUnmatched.updateValue(position, forKey: id(old[position])) {
                nextWithSameID[position] = later
            }
        }
        return new.map { item in
            guard let entry = firstUnmatched.index(forKey: id(item)) else { return -1 }
            let position = firstUnmatched.values[entry]
            if position >= 0 { firstUnmatched.values[entry] = nextWithSameID[position] }
            return position
        }
    }
}

extension Changeset {
    /// Compares two snapshots in linear time. Items that share an identity are paired one to one.
    @inlinable
    public init<Item, ID: Hashable>(
        from old: [Item], to new: [Item], id: (Item) -> ID, hasSameContent: (Item, Item) -> Bool
    ) {
        // Most changes leave both ends alone, and those need no hashing.
        var start = 0
        var oldEnd = old.count
        var newEnd = new.count
        var updated: [Int] = []
        while start < min(oldEnd, newEnd), id(old[start]) == id(new[start]) {
            if !hasSameContent(old[start], new[start]) { updated.append(start) }
            start += 1
        }
        while start < min(oldEnd, newEnd), id(old[oldEnd - 1]) == id(new[newEnd - 1]) {
            oldEnd -= 1
            newEnd -= 1
            if !hasSameContent(old[oldEnd], new[newEnd]) { updated.append(newEnd) }
        }
        let oldPositions = Self.match(old[start..<oldEnd], with: new[start..<newEnd], id: id)
        for (position, oldPosition) in zip(start..., oldPositions)
        where oldPosition >= 0 && !hasSameContent(old[oldPosition], new[position]) {
            updated.append(position)
        }
        self.init(from: start, oldPositions: oldPositions, oldEnd: oldEnd, updated: updated)
    }

    /// For each new item its old position, or -1.
    @inlinable
    static func match<Item, ID: Hashable>(
        _ old: ArraySlice<Item>, with new: ArraySlice<Item>, id: (Item) -> ID
    ) -> [Int] {
        var firstUnmatched = [ID: Int](minimumCapacity: old.count)
        var nextWithSameID = [Int](repeating: -1, count: old.count)
        for position in old.indices.reversed() {
            if let later = firstUnmatched.updateValue(position, forKey: id(old[position])) {
                nextWithSameID[position - old.startIndex] = later
            }
        }
        return new.map { item in
            guard let entry = firstUnmatched.index(forKey: id(item)) else { return -1 }
            let position = firstUnmatched.values[entry]
            if position >= 0 {
                firstUnmatched.values[entry] = nextWithSameID[position - old.startIndex]
            }
            return position
        }
    }
}

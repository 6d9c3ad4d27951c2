/// An expanded item of an outline, or its root. It keeps only a way to its children and those of
/// them that are expanded too, so a million closed children cost nothing.
final class Branch<Item> {
    /// Nil for the root.
    let item: Item?
    let children: Children<Item>
    /// That of its children, which is 0 under the root.
    let depth: Int
    /// Its place among its parent's children.
    let index: Int
    private(set) weak var parent: Branch?
    /// In the order of their indices.
    private(set) var expanded: [Branch] = []
    /// For each expanded child, how many of this branch's rows come before it. Nil when it is out of date.
    private var starts: [Int]?
    private var countedRows = 0

    init(item: Item? = nil, children: Children<Item>, index: Int = 0, in parent: Branch? = nil) {
        self.item = item
        self.children = children
        self.index = index
        self.parent = parent
        depth = parent.map { $0.depth + 1 } ?? 0
    }

    var childCount: Int { children.count }
    /// This branch, and then each that it is under.
    var ancestry: some Sequence<Branch> { sequence(first: self, next: \.parent) }

    /// The number of rows under it, at all depths.
    var rowCount: Int {
        _ = currentStarts()
        return countedRows
    }

    /// The positions of the rows under it.
    var positions: Range<Int> {
        let start = parent.map { $0.position(ofChild: index) + 1 } ?? 0
        return start..<start + rowCount
    }

    func expandedChild(at index: Int) -> Branch? {
        slot(atOrBefore: index).flatMap { expanded[$0].index == index ? expanded[$0] : nil }
    }

    func expand(_ child: Item, at index: Int, children: Children<Item>) -> Branch {
        let branch = Branch(item: child, children: children, index: index, in: self)
        expanded.insert(branch, at: slot(atOrBefore: index).map { $0 + 1 } ?? 0)
        invalidate()
        return branch
    }

    func collapse(where isUnwanted: (Branch) -> Bool) {
        expanded.removeAll(where: isUnwanted)
        invalidate()
    }

    func position(ofChild index: Int) -> Int {
        var position = -1
        var index = index
        for branch in ancestry {
            position += branch.offset(ofChild: index) + 1
            index = branch.index
        }
        return position
    }

    /// Which child of which branch is at a position. Ask it of the root.
    func child(at position: Int) -> (parent: Branch, index: Int) {
        var branch = self
        var offset = position
        while case let starts = branch.currentStarts(), let first = starts.first, first <= offset {
            let slot = starts.indices.lastValue { starts[$0] <= offset }
            let child = branch.expanded[slot]
            let distance = offset - starts[slot]
            if distance == 0 { return (branch, child.index) }
            if distance > child.rowCount {
                return (branch, child.index + distance - child.rowCount)
            }
            branch = child
            offset = distance - 1
        }
        return (branch, offset)
    }

    private func offset(ofChild index: Int) -> Int {
        guard let slot = slot(atOrBefore: index - 1) else { return index }
        return currentStarts()[slot] + expanded[slot].rowCount + index - expanded[slot].index
    }

    private func slot(atOrBefore index: Int) -> Int? {
        guard let first = expanded.first, first.index <= index else { return nil }
        return expanded.indices.lastValue { expanded[$0].index <= index }
    }

    private func currentStarts() -> [Int] {
        if let starts { return starts }
        var nested = 0
        let counted = expanded.map { child in
            defer { nested += child.rowCount }
            return child.index + nested
        }
        countedRows = childCount + nested
        starts = counted
        return counted
    }

    private func invalidate() {
        for branch in ancestry { branch.starts = nil }
    }
}

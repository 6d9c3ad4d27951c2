/// The children of one item, or the top level.
struct Children<Item> {
    let count: Int
    let item: (_ index: Int) -> Item
}

/// How an outline gets at its model. A parent of nil stands for the top level.
struct Tree<Item> {
    /// How an item is found again.
    enum Finder {
        /// The model knows where it is.
        case place((Item) -> (parent: Item?, index: Int)?)
        case identity(BranchIndex<Item>)
    }

    let hasChildren: (Item) -> Bool
    let children: (_ parent: Item?) -> Children<Item>
    let finder: Finder

    /// Nil unless items are found by their identities.
    var index: BranchIndex<Item>? { if case .identity(let index) = finder { index } else { nil } }

    func makeRoot() -> Branch<Item> {
        let root = Branch(children: children(nil))
        index?.start(from: root)
        return root
    }

    /// Nil for a child that has no children of its own, or is expanded already.
    func expandChild(at index: Int, of parent: Branch<Item>) -> Branch<Item>? {
        let item = parent.children.item(index)
        guard hasChildren(item), parent.expandedChild(at: index) == nil else { return nil }
        let branch = parent.expand(item, at: index, children: children(item))
        self.index?.add(branch)
        return branch
    }

    /// The indices that lead from the root to an item that may be hidden.
    func path(to item: Item, from root: Branch<Item>) -> [Int]? {
        switch finder {
        case .identity(let index): return search(for: item, from: root, with: index)
        case .place(let place):
            guard let (parent, index) = place(item) else { return nil }
            return (parent.map { path(to: $0, from: root) } ?? [])?.appending(index)
        }
    }

    /// It goes level by level, through at most 100,000 items.
    private func search(for item: Item, from root: Branch<Item>, with index: BranchIndex<Item>)
        -> [Int]?
    {
        let id = index.id(item)
        var queue = [(path: [Int](), children: root.children)][...]
        var namesake: [Int]?
        var budget = 100_000
        while budget > 0, let (path, siblings) = queue.popFirst() {
            for place in 0..<siblings.count {
                let child = siblings.item(place)
                if index.id(child) == id {
                    guard index.differ(child, item) else { return path.appending(place) }
                    namesake = namesake ?? path.appending(place)
                }
                budget -= 1
                if budget > 0, hasChildren(child) {
                    queue.append((path.appending(place), children(child)))
                }
            }
        }
        return namesake
    }
}

extension Tree where Item: Identifiable {
    init(hasChildren: ((Item) -> Bool)?, children: @escaping (Item?) -> [Item]) {
        self.init(
            hasChildren: hasChildren ?? { !children($0).isEmpty },
            children: { parent in
                let array = children(parent)
                return Children(count: array.count) { array[$0] }
            }, finder: .identity(BranchIndex(id: { $0.id })))
    }
}

extension [Int] {
    fileprivate func appending(_ last: Int) -> [Int] { self + [last] }
}

/// How an outline gets at its model. A parent of nil stands for the top level.
struct Tree<Item> {
    let hasChildren: (Item) -> Bool
    let childCount: (_ parent: Item?) -> Int
    let child: (_ index: Int, _ parent: Item?) -> Item
    let place: (Item) -> (parent: Item?, index: Int)?
    /// Reads parts of the model that have not been shown, until `place` can find an item.
    var search: (Item) -> Void = { _ in }
    /// Drops whatever has been kept of the model.
    var forget: () -> Void = {}
    /// Nil if items cannot be compared.
    var compare: ((_ old: [Item], _ new: [Item]) -> Changeset)?
}

/// Keeps each array of children that an outline has asked for, and finds items among them.
private final class ChildArrays<Item: Identifiable> {
    private static var searchLimit: Int { 100_000 }

    private let load: (Item?) -> [Item]
    private var arrays: [Item.ID?: [Item]] = [:]
    private var places: [Item.ID: (parent: Item?, index: Int)] = [:]
    /// The parents whose children have yet to go into `places`. Most outlines never look an item up.
    private var unindexed: [Item?] = []

    init(load: @escaping (Item?) -> [Item]) { self.load = load }

    func children(of parent: Item?) -> [Item] {
        if let known = arrays[parent?.id] { return known }
        let children = load(parent)
        arrays[parent?.id] = children
        unindexed.append(parent)
        return children
    }

    func place(of item: Item) -> (parent: Item?, index: Int)? {
        while places[item.id] == nil, let parent = unindexed.popLast() {
            for (index, child) in children(of: parent).enumerated() {
                places[child.id] = (parent, index)
            }
        }
        return places[item.id]
    }

    func search(for item: Item, hasChildren: (Item) -> Bool) {
        guard place(of: item) == nil else { return }
        var queue = children(of: nil)
        var next = 0
        while next < min(queue.count, Self.searchLimit), place(of: item) == nil {
            if hasChildren(queue[next]) { queue += children(of: queue[next]) }
            next += 1
        }
    }

    func forget() {
        arrays = [:]
        places = [:]
        unindexed = []
    }
}

extension Tree where Item: Identifiable {
    init(hasChildren: ((Item) -> Bool)?, children: @escaping (Item?) -> [Item]) {
        let arrays = ChildArrays(load: children)
        let hasChildren = hasChildren ?? { !children($0).isEmpty }
        self.init(
            hasChildren: hasChildren,
            childCount: { arrays.children(of: $0).count },
            child: { arrays.children(of: $1)[$0] }, place: arrays.place,
            search: { arrays.search(for: $0, hasChildren: hasChildren) }, forget: arrays.forget,
            // An item may have gained or lost its children, so each counts as changed.
            compare: { Changeset(from: $0, to: $1, id: \.id) { _, _ in false } })
    }
}

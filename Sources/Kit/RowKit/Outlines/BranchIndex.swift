/// Finds the shown items of an outline by their identities, which need be unique only among siblings.
final class BranchIndex<Item> {
    /// A child of a branch.
    typealias Place = (parent: Branch<Item>, index: Int)

    let id: (Item) -> AnyHashable
    private weak var root: Branch<Item>?
    private var places: [AnyHashable: [Place]] = [:]
    /// The branches whose children have yet to go into `places`. Most outlines never look an item up.
    private var unindexed: [Branch<Item>] = []

    init(id: @escaping (Item) -> AnyHashable) { self.id = id }

    func start(from root: Branch<Item>) {
        self.root = root
        places = [:]
        unindexed = [root]
    }

    func add(_ branch: Branch<Item>) { unindexed.append(branch) }

    /// Of several with the item's identity, it is the first that is equal to it, or else the first.
    func place(of item: Item) -> Place? {
        let found = places(withID: id(item))
        return found.count == 1
            ? found[0]
            : found.first { !differ($0.parent.children.item($0.index), item) } ?? found.first
    }

    /// The child of one branch that has the item's identity.
    func index(of item: Item, in parent: Branch<Item>) -> Int? {
        indexNewBranches()
        return places[id(item)]?.first { $0.parent === parent }?.index
    }

    /// Whether two items are known to have different content.
    func differ(_ left: Item, _ right: Item) -> Bool {
        func differs<Value: Equatable>(_ value: Value) -> Bool { value != right as? Value }
        return (left as? any Equatable).map { differs($0) } ?? false
    }

    /// What tells each of some rows from the others, before and after a reload. That is its identity, so that it is followed
    /// to another parent. Where that repeats, it is the identities of its ancestors too.
    func changeset(from old: [Place], to new: [Place]) -> Changeset {
        let ids = [old, new].map { $0.map { id($0.parent.children.item($0.index)) } }
        let repeated = Set(
            ids.flatMap { Dictionary(grouping: $0, by: \.self).filter { $0.value.count > 1 }.keys })
        let keys = zip([old, new], ids).map { places, ids in
            zip(places, ids).map { place, own in
                [own]
                    + (repeated.contains(own)
                        ? place.parent.ancestry.compactMap(\.item).map(id) : [])
            }
        }
        // An item may have gained or lost its children, so each counts as changed.
        return Changeset(from: keys[0], to: keys[1], id: \.self) { _, _ in false }
    }

    private func places(withID id: AnyHashable) -> [Place] {
        indexNewBranches()
        places[id]?.removeAll { !isShown($0.parent) }
        return places[id] ?? []
    }

    private func indexNewBranches() {
        for branch in unindexed where isShown(branch) {
            for index in 0..<branch.childCount {
                places[id(branch.children.item(index)), default: []].append((branch, index))
            }
        }
        unindexed = []
    }

    private func isShown(_ branch: Branch<Item>) -> Bool {
        branch.ancestry.allSatisfy { $0 === root || $0.parent?.expandedChild(at: $0.index) === $0 }
    }
}

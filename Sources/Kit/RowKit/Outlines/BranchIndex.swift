/// Finds the shown items of an outline by their identities, which need be unique only among siblings.
final class BranchIndex<Item> {
    /// A child of a branch.
    typealias Place = (parent: Branch<Item>, index: Int)

    let id: (Item) -> AnyHashable
    private weak var root: Branch<Item>?
    private var places: [AnyHashable: [Place]] = [:]
    /// The branches whose children have yet to go into `places`. Most outlines never look an item up.
    private var unindexed: [() -> Branch<Item>?] = []

    init(id: @escaping (Item) -> AnyHashable) { self.id = id }

    func start(from root: Branch<Item>) {
        self.root = root
        places = [:]
        unindexed = []
        add(root)
    }

    func add(_ branch: Branch<Item>) { unindexed.append { [weak branch] in branch } }

    /// Of several with the item's identity, it is the one that the item is a copy of, or else the first that may be equal to it.
    func place(of item: Item) -> Place? {
        let found = places(withID: id(item))
        guard found.count > 1 else { return found.first }
        return found.first { Self.isCopy($0.parent.children.item($0.index), of: item) }
            ?? found.first { !differ($0.parent.children.item($0.index), item) } ?? found.first
    }

    /// The indices of a branch's children, by their identities.
    func indices(in parent: Branch<Item>) -> [AnyHashable: Int] {
        Dictionary((0..<parent.childCount).lazy.map { (self.id(parent.children.item($0)), $0) }) {
            first, _ in first
        }
    }

    /// The identities that several children of some branches have.
    func repeatedIDs(under branches: [Branch<Item>]) -> Set<AnyHashable> {
        var seen = Set<AnyHashable>()
        return Set(branches.flatMap { indices(in: $0).keys }.filter { !seen.insert($0).inserted })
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

    /// This tells apart items that are not `Equatable`: a copy has the same bytes, since it shares its arrays and strings.
    private static func isCopy(_ left: Item, of right: Item) -> Bool {
        withUnsafeBytes(of: left) { bytes in withUnsafeBytes(of: right) { bytes.elementsEqual($0) }
        }
    }

    private func places(withID id: AnyHashable) -> [Place] {
        indexNewBranches()
        places[id]?.removeAll { !isShown($0.parent) }
        return places[id] ?? []
    }

    private func indexNewBranches() {
        for branch in unindexed.compactMap({ $0() }) where isShown(branch) {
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

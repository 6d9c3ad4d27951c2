/// Expands all the descendants of a branch, from top to bottom and a few milliseconds at a time.
struct ExpansionWalk<Item> {
    // A model whose links form a loop has no end.
    private static var depthLimit: Int { 100 }
    private static var branchLimit: Int { 1_000_000 }

    private let tree: Tree<Item>
    /// The branches that the walk is inside, each with the child that it visits next.
    private var path: [(branch: Branch<Item>, next: Int)]
    private var branchCount = 0

    init(from branch: Branch<Item>, in tree: Tree<Item>) {
        self.tree = tree
        path = [(branch, 0)]
    }

    var isDone: Bool { path.isEmpty || branchCount >= Self.branchLimit }

    mutating func advance() -> Changeset {
        let deadline = ContinuousClock.now + .milliseconds(20)
        var opened: [Branch<Item>] = []
        while !isDone, let (branch, index) = path.popLast() {
            guard index < branch.childCount, branch.depth < Self.depthLimit else { continue }
            path.append((branch, index + 1))
            if let child = branch.expandedChild(at: index) {
                path.append((child, 0))
            } else if let child = tree.expandChild(at: index, of: branch) {
                opened.append(child)
                branchCount += 1
                path.append((child, 0))
            }
            if ContinuousClock.now > deadline { break }
        }
        return Changeset(expanding: opened)
    }
}

extension Changeset {
    /// The rows that came when these branches were expanded.
    init<Item>(expanding branches: [Branch<Item>]) {
        let ranges = branches.map(\.positions)
        let inserted = RangeSet(ranges)
        self.init(
            inserted: inserted,
            updated: RangeSet(values: ranges.map { $0.lowerBound - 1 }).subtracting(inserted))
    }
}

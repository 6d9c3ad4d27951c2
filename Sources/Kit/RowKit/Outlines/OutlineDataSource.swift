/// A tree of items, of which a table shows those whose ancestors are all expanded.
///
/// An item's children are asked for only when it is expanded. A table indents its first column, draws the
/// disclosure arrows, and answers Left and Right.
@MainActor
public final class OutlineDataSource<Item>: TableDataSource {
    /// Up to so many rows are compared on a reload, so that it can be animated.
    private static var comparisonLimit: Int { 10_000 }

    public let changes: ChangeNotifier = ChangeNotifier()
    public var editor: (any ItemEditor<Item>)?

    private let tree: Tree<Item>
    private var root: Branch<Item>
    private var expansion: Task<Void, Never>?

    /// An outline whose children come as arrays.
    /// - Parameters:
    ///   - hasChildren: Whether an item gets a disclosure arrow. Without it, `children` is asked about every
    ///     item in view.
    ///   - children: An item's children, or for nil the top level. Identities must be unique among siblings. Where one
    ///     repeats elsewhere in the tree, a call that takes an item finds the first that is equal to it.
    public convenience init(
        hasChildren: ((Item) -> Bool)? = nil, children: @escaping (Item?) -> [Item]
    )
    where Item: Identifiable {
        self.init(Tree(hasChildren: hasChildren, children: children))
    }

    /// An outline of any size, whose items are made only when they are shown. A parent of nil is the top level.
    /// - Parameters:
    ///   - childCount: How many children an item has.
    ///   - child: Makes one of them.
    ///   - place: Finds an item, so that it can be expanded, selected and followed across a reload.
    public convenience init(
        childCount: @escaping (_ parent: Item?) -> Int,
        child: @escaping (_ index: Int, _ parent: Item?) -> Item,
        place: @escaping (Item) -> (parent: Item?, index: Int)?
    ) {
        self.init(
            Tree(
                hasChildren: { childCount($0) > 0 },
                children: { parent in Children(count: childCount(parent)) { child($0, parent) } },
                finder: .place(place)))
    }

    private init(_ tree: Tree<Item>) {
        self.tree = tree
        root = tree.makeRoot()
    }

    deinit { expansion?.cancel() }

    /// Whether expanding a large tree is still going on, a little in each turn of the main loop.
    public var isExpanding: Bool { expansion != nil }

    /// Whether the item is shown with its children.
    public func isExpanded(_ item: Item) -> Bool { branch(of: item) != nil }

    /// Expands an item and its ancestors. With `recursively` its descendants follow, as in ``expandAll()``.
    /// Arrays that have not been shown yet are searched for it, as far as 100,000 items.
    public func expand(_ item: Item, recursively: Bool = false) {
        if let position = indexPath(of: item)?.row, isShown(item, at: position) {
            return expand(at: position, recursively: recursively)
        }
        guard let path = tree.path(to: item, from: root) else { return }
        var parent = root
        for (depth, index) in path.enumerated() {
            guard (0..<parent.childCount).contains(index) else { return }
            expand(
                at: parent.position(ofChild: index),
                recursively: recursively && depth == path.count - 1)
            guard let next = parent.expandedChild(at: index) else { return }
            parent = next
        }
    }

    /// Hides an item's descendants.
    public func collapse(_ item: Item) {
        if let position = indexPath(of: item)?.row { collapse(at: position) }
    }

    /// Expands every item, to a depth of 100 and up to a million of them. Collapsing any item stops it.
    public func expandAll() { expandDescendants(of: root) }

    /// Leaves only the top level.
    public func collapseAll() { collapse(root.expanded, in: root) { _ in true } }

    /// Runs `change`, which changes the model, and asks for the children again. Items stay expanded and selected.
    /// Arrays are kept until now, so a model that gives them may also be changed beforehand.
    public func reload(_ change: () -> Void = {}) {
        stopExpanding()
        guard let index = tree.index, root.rowCount <= Self.comparisonLimit else {
            return changes.reload { rebuild(after: change) }
        }
        changes.update {
            let oldRoot = root
            let old = (0..<root.rowCount).map(root.child(at:))
            rebuild(after: change)
            return withExtendedLifetime(oldRoot) {
                index.changeset(from: old, to: (0..<root.rowCount).map(root.child(at:)))
            }
        }
    }

    public var isLazy: Bool { true }

    public func itemCount(inSection section: Int) -> Int { root.rowCount }

    public func item(at indexPath: IndexPath) -> Item { item(at: indexPath.row) }

    /// Nil for an item under one that is collapsed.
    public func indexPath(of item: Item) -> IndexPath? {
        shownPlace(of: item).map { IndexPath(row: $0.parent.position(ofChild: $0.index)) }
    }

    /// The place in the tree that a drop or a move to this index path means: in front of the item that is there,
    /// or at the end of the top level.
    public func place(before indexPath: IndexPath) -> (parent: Item?, index: Int) {
        guard (0..<root.rowCount).contains(indexPath.row) else { return (nil, root.childCount) }
        let (parent, index) = root.child(at: indexPath.row)
        return (parent.item, index)
    }

    private func item(at position: Int) -> Item {
        let (parent, index) = root.child(at: position)
        return parent.children.item(index)
    }

    /// False if the row only shares its identity with the item.
    private func isShown(_ item: Item, at position: Int) -> Bool {
        tree.index?.differ(self.item(at: position), item) != true
    }

    private func shownPlace(of item: Item) -> (parent: Branch<Item>, index: Int)? {
        guard case .place(let find) = tree.finder else { return tree.index?.place(of: item) }
        guard let place = find(item), let parent = place.parent.map(branch) ?? root,
            (0..<parent.childCount).contains(place.index)
        else { return nil }
        return (parent, place.index)
    }

    private func branch(of item: Item) -> Branch<Item>? {
        shownPlace(of: item).flatMap { $0.parent.expandedChild(at: $0.index) }
    }

    private func branch(at position: Int) -> Branch<Item>? {
        let (parent, index) = root.child(at: position)
        return parent.expandedChild(at: index)
    }

    private func rebuild(after change: () -> Void) {
        change()
        var parents: [(old: Branch<Item>, new: Branch<Item>?)] = [
            (exchange(&root, with: tree.makeRoot()), root)
        ]
        var waiting: [Item] = []
        var next = 0
        // Each is first looked for under the parent that it had.
        while next < parents.count {
            let (old, new) = parents[next]
            let indices = old.expanded.isEmpty ? nil : new.flatMap { tree.index?.indices(in: $0) }
            for branch in old.expanded {
                guard let item = branch.item else { continue }
                let index = tree.index.flatMap { indices?[$0.id(item)] }
                let found = new.flatMap { parent in
                    index.flatMap { tree.expandChild(at: $0, of: parent) }
                }
                if found == nil { waiting.append(item) }
                parents.append((branch, found))
            }
            next += 1
        }
        // Another item with the same identity is not the one that has gone.
        if let index = tree.index, !waiting.isEmpty {
            let repeated = index.repeatedIDs(under: parents.map(\.old))
            waiting.removeAll { repeated.contains(index.id($0)) }
        }
        // An item may have moved under one that is expanded after it, and is then found in the next round.

        var countBefore = Int.max
        while waiting.count < countBefore {
            countBefore = waiting.count
            waiting.removeAll { item in
                guard let (parent, index) = shownPlace(of: item) else { return false }
                _ = tree.expandChild(at: index, of: parent)
                return true
            }
        }
    }

    private func collapse(
        _ branches: [Branch<Item>], in parent: Branch<Item>,
        where isAmongThem: (Branch<Item>) -> Bool
    ) {
        stopExpanding()
        changes.update {
            let removed = RangeSet(branches.map(\.positions))
            parent.collapse(where: isAmongThem)
            return Changeset(
                removed: removed,
                updated: RangeSet(values: branches.map { parent.position(ofChild: $0.index) }))
        }
    }

    private func expandDescendants(of branch: Branch<Item>) {
        stopExpanding()
        var walk = ExpansionWalk(from: branch, in: tree)
        changes.update { walk.advance() }
        guard !walk.isDone else { return }
        expansion = Task { [weak self] in
            while !walk.isDone {
                // The pause leaves room for input and drawing.
                guard (try? await Task.sleep(for: .milliseconds(5))) != nil, !Task.isCancelled
                else { return }
                guard let changes = self?.changes else { return }
                changes.update { walk.advance() }
            }
            if !Task.isCancelled { self?.expansion = nil }
        }
    }

    private func stopExpanding() {
        expansion?.cancel()
        expansion = nil
    }
}

extension OutlineDataSource: OutlineRows {
    package func level(at position: Int) -> OutlineLevel {
        let (parent, index) = root.child(at: position)
        let isExpanded = parent.expandedChild(at: index) != nil
        return OutlineLevel(
            depth: parent.depth,
            hasChildren: isExpanded || tree.hasChildren(parent.children.item(index)),
            isExpanded: isExpanded)
    }

    package func positionOfParent(ofItemAt position: Int) -> Int? {
        let parent = root.child(at: position).parent
        return parent.parent?.position(ofChild: parent.index)
    }

    package func positionsOfDescendants(ofItemAt position: Int) -> Range<Int> {
        branch(at: position)?.positions ?? 0..<0
    }

    package func expand(at position: Int, recursively: Bool) {
        let (parent, index) = root.child(at: position)
        if parent.expandedChild(at: index) == nil {
            changes.update {
                Changeset(expanding: [tree.expandChild(at: index, of: parent)].compactMap { $0 })
            }
        }
        if recursively, let branch = parent.expandedChild(at: index) {
            expandDescendants(of: branch)
        }
    }

    package func collapse(at position: Int) {
        guard let branch = branch(at: position), let parent = branch.parent else { return }
        collapse([branch], in: parent) { $0 === branch }
    }
}

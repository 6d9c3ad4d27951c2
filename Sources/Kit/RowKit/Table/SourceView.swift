/// Where an item is after a change, given where it was.
typealias Relocation<Item> = (_ oldPosition: Int, Item) -> Int?

/// What a section is known by, and what it is called.
typealias SectionName = (identity: AnyHashable?, title: String?)

/// A data source seen through a row map: its items by position, and positions by item.
@MainActor
struct SourceView<Item> {
    /// Beyond this many sections, they are not told apart by their identities.
    private static var sectionLimit: Int { 10_000 }

    let source: any TableDataSource<Item>
    let map: RowMap

    func item(at position: Int) -> Item { source.item(at: map.indexPath(ofPosition: position)) }

    func position(of item: Item) -> Int? { source.indexPath(of: item).flatMap(map.position(of:)) }

    /// False if the source has gained or lost items since the map was made.
    var hasSameCounts: Bool {
        guard source.sectionCount == map.sections.count else { return false }
        // A closure would check its actor for each of a million sections.
        for section in map.sections
        where source.itemCount(inSection: section) != map.positions(inSection: section).count {
            return false
        }
        return true
    }

    var sections: [SectionName] {
        guard map.hasHeaders || map.hasFooters, map.sections.count <= Self.sectionLimit else {
            return []
        }
        return map.sections.map { (source.identity(ofSection: $0), source.title(ofSection: $0)) }
    }

    /// Goes by the changeset if there is one, and otherwise asks the source.
    func relocation(by changeset: Changeset?) -> Relocation<Item> {
        guard let changeset else { return { position(of: $1) } }
        return { old, _ in changeset.newPosition(of: old).flatMap { $0 < map.itemCount ? $0 : nil }
        }
    }

    func selection(of positions: RangeSet<Int>) -> Selection<Item> {
        if let frozen = source.frozenItems {
            return Selection(
                SelectedItems(at: positions) { [map] in frozen(map.indexPath(ofPosition: $0)) })
        }
        let items = SelectedItems(at: positions) { item(at: $0) }

        if positions.valueCount <= SelectedItems<Item>.eagerLimit {
            items.sourceWillChange()
        } else {
            items.isSourceIntact = { hasSameCounts }
            source.changes.add(items)
        }
        return Selection(items)
    }
}

extension SourceView {
    init(counting source: any TableDataSource<Item>, tilesPerRow: Int?) {
        let sections = 0..<source.sectionCount
        // A closure would check its actor for each of a million sections.
        var bounds = [Int](repeating: 0, count: sections.count + 1)
        for section in sections {
            bounds[section + 1] = bounds[section] + source.itemCount(inSection: section)
        }
        let map = RowMap(
            positionBounds: bounds,
            hasHeaders: !sections.isEmpty && source.title(ofSection: 0) != nil,
            hasFooters: !sections.isEmpty && source.footer(ofSection: 0) != nil,
            tilesPerRow: tilesPerRow)
        self.init(source: source, map: map)
    }
}

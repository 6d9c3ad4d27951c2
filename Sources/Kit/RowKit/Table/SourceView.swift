/// A data source seen through a row map: its items by position, and positions by item.
@MainActor
struct SourceView<Item> {
    /// Beyond this many sections, they are not told apart by their titles.
    private static var sectionLimit: Int { 10_000 }

    let source: any TableDataSource<Item>
    let map: RowMap

    func item(at position: Int) -> Item { source.item(at: map.indexPath(ofPosition: position)) }

    func position(of item: Item) -> Int? { source.indexPath(of: item).flatMap(map.position(of:)) }

    var sectionTitles: [String?] {
        map.hasHeaders && map.sections.count <= Self.sectionLimit
            ? map.sections.map(source.title) : []
    }
}

extension SourceView {
    init(counting source: any TableDataSource<Item>) {
        let sections = 0..<source.sectionCount
        // A closure would check its actor for each of a million sections.
        var bounds = [Int](repeating: 0, count: sections.count + 1)
        for section in sections {
            bounds[section + 1] = bounds[section] + source.itemCount(inSection: section)
        }
        let map = RowMap(
            positionBounds: bounds,
            hasHeaders: !sections.isEmpty && source.title(ofSection: 0) != nil)
        self.init(source: source, map: map)
    }
}

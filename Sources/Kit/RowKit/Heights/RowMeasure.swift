/// How tall a table's rows are.
@MainActor
package struct RowMeasure<Item> {
    /// Whether the first item, header and footer speak for all. If not, they serve as estimates.
    package var isUniform: Bool
    package var item: (Item, _ position: Int) -> Int
    package var header: (_ section: Int) -> Int
    package var footer: (_ section: Int) -> Int
    /// What to assume of an item in place of the first one's height.
    package var estimate: Int?

    package init(
        isUniform: Bool, item: @escaping (Item, Int) -> Int, header: @escaping (Int) -> Int,
        footer: @escaping (Int) -> Int = { _ in 1 }
    ) {
        self.isUniform = isUniform
        self.item = item
        self.header = header
        self.footer = footer
    }

    func estimatedAxis(for view: SourceView<Item>) -> Axis {
        let map = view.map
        return Axis(
            sectionBounds: map.rowBounds, header: map.hasHeaders ? header(0) : nil,
            row: estimate ?? (map.itemCount > 0 ? item(view.item(at: 0), 0) : 1),
            footer: map.hasFooters ? footer(0) : nil)
    }

    func height(ofRow row: Int, in view: SourceView<Item>) -> Int {
        let height =
            switch view.map[row] {
            case .item(let position): item(view.item(at: position), position)
            case .header(let section): header(section)
            case .footer(let section): footer(section)
            }
        return max(height, 1)
    }
}

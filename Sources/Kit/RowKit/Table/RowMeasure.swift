/// How tall a table's rows are.
@MainActor
package struct RowMeasure<Item> {
    package var item: (Item) -> Int
    package var header: (_ section: Int) -> Int
    /// Whether the first item can speak for all.
    package var isUniform: Bool

    package init(isUniform: Bool, item: @escaping (Item) -> Int, header: @escaping (Int) -> Int) {
        self.isUniform = isUniform
        self.item = item
        self.header = header
    }

    func axis(for view: SourceView<Item>) -> Axis {
        let map = view.map
        let sharesHeights = isUniform || view.source.isLazy
        let itemHeight = sharesHeights && map.itemCount > 0 ? item(view.item(at: 0)) : nil
        let headerHeight = sharesHeights && map.hasHeaders ? header(0) : nil
        if let itemHeight, let headerHeight {
            return Axis(sectionBounds: map.rowBounds, header: headerHeight, row: itemHeight)
        }
        var axis = Axis()
        for section in map.sections {
            if map.hasHeaders { axis.append(extent: headerHeight ?? header(section)) }
            let positions = map.shownPositions(inSection: section)
            if let itemHeight {
                axis.append(extent: itemHeight, count: positions.count)
            } else {
                for position in positions { axis.append(extent: item(view.item(at: position))) }
            }
        }
        return axis
    }
}

/// A rectangle of cells.
public struct CellBlock: Hashable, Sendable {
    /// The items' places, counting from 0 across all sections.
    public var positions: Range<Int>
    /// The columns' numbers.
    public var columns: Range<Int>

    /// The cells where some items cross some columns.
    public init(positions: Range<Int>, columns: Range<Int>) {
        self.positions = positions
        self.columns = columns
    }
}

/// Some of a table's cells, as they were when the selection was taken. They are visited row by row.
public struct CellSelection<Item>: Sequence {
    /// The items that have any of the cells.
    public let items: Selection<Item>
    private let region: CellRegion
    /// The same cells by their columns' places in the view, which the user may have changed.
    private let shown: CellRegion
    /// All the cells that could be selected.
    private let bounds: CellBlock

    /// Makes a selection to hand to a delegate in a test: some columns of some items.
    public init(_ items: [Item], columns: Range<Int>) {
        self.init(
            CellRegion(positions: RangeSet(items.indices), columns: columns), of: Selection(items),
            within: CellBlock(positions: items.indices, columns: columns))
    }

    init(
        _ region: CellRegion, of items: Selection<Item>, within bounds: CellBlock,
        numberedAs numbers: [Int]? = nil
    ) {
        self.region =
            numbers.map { numbers in region.mappingColumns { numbers.dropFirst($0).first } }
            ?? region
        shown = region
        self.items = items
        self.bounds = bounds
    }

    /// Whether it has no cell.
    public var isEmpty: Bool { region.isEmpty }
    /// How many cells it has.
    public var count: Int { region.count }

    /// The columns that have any of the cells.
    public var columns: RangeSet<Int> { region.columns }

    /// The cells as rectangles that do not overlap.
    public var blocks: [CellBlock] {
        region.bands.flatMap { band in
            band.positions.ranges.map { CellBlock(positions: $0, columns: band.columns) }
        }
    }

    /// The positions of the items of which every cell is selected.
    public var wholeRows: RangeSet<Int> { shown.positions(spanning: bounds.columns) }

    /// The columns of which every cell is selected.
    public var wholeColumns: RangeSet<Int> {
        RangeSet(region.bands.filter { $0.positions == RangeSet(bounds.positions) }.map(\.columns))
    }

    /// Whether it has the cell of an item's position and a column's number.
    public func contains(position: Int, column: Int) -> Bool {
        region.contains(position: position, column: column)
    }

    public func makeIterator() -> some IteratorProtocol<(item: Item, column: Int)> {
        zip(items.positions.ranges.joined(), items).lazy.flatMap { [region] position, item in
            region.bands.filter { $0.positions.contains(position) }.flatMap(\.columns).map {
                (item: item, column: $0)
            }
        }.makeIterator()
    }
}

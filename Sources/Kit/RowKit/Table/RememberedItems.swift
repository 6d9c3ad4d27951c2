/// Some items of a table, in a form that can be found again after a reload.
@MainActor
enum RememberedItems<Item> {
    case items([Item])
    case numbers(RangeSet<Int>)
    /// All of so many.
    case all(count: Int)
    case tooMany

    /// The most items that are looked up one by one in a lazy source.
    private static var lookUpLimit: Int { 100_000 }

    init(_ positions: RangeSet<Int>, in view: SourceView<Item>) {
        let count = positions.valueCount
        let numbered = view.source as? any NumberedDataSource
        if !view.source.isLazy || count <= (numbered == nil ? Self.lookUpLimit : 100) {
            self = .items(positions.ranges.joined().map(view.item))
        } else if let numbered {
            self = .numbers(numbered.numbers(at: positions))
        } else {
            self = count == view.map.itemCount ? .all(count: count) : .tooMany
        }
    }

    /// Nil if they cannot be told.
    func positions(in view: SourceView<Item>) -> RangeSet<Int>? {
        switch self {
        case .items(let items): RangeSet(values: items.compactMap(view.position))
        case .numbers(let numbers): (view.source as? any NumberedDataSource)?.positions(of: numbers)
        case .all(let count): view.map.itemCount <= count ? RangeSet(0..<view.map.itemCount) : nil
        case .tooMany: nil
        }
    }
}

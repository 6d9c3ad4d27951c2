/// How many items the user can select.
public enum SelectionMode: Sendable {
    case none, single, multiple
}

/// Some of a table's items, in the table's order. They are kept as ranges and fetched only when
/// visited, so `count` is instant at any size. It is valid until the data source changes.
public struct Selection<Item>: Sequence {
    /// The items' places, counting from 0 across all sections.
    public let positions: RangeSet<Int>
    private let item: (Int) -> Item

    package init(positions: RangeSet<Int>, item: @escaping (Int) -> Item) {
        self.positions = positions
        self.item = item
    }

    public var isEmpty: Bool { positions.isEmpty }
    public var count: Int { positions.valueCount }
    public var first: Item? { positions.ranges.first.map { item($0.lowerBound) } }

    public func makeIterator() -> some IteratorProtocol<Item> {
        positions.ranges.joined().lazy.map(item).makeIterator()
    }
}

extension RangeSet<Int> {
    package var valueCount: Int { ranges.reduce(0) { $0 + $1.count } }

    package init(values: some Sequence<Int>) {
        var runs: [Range<Int>] = []
        for value in values.sorted() {
            if let last = runs.last, last.upperBound >= value {
                runs[runs.count - 1] = last.lowerBound..<value + 1
            } else {
                runs.append(value..<value + 1)
            }
        }
        self.init(runs)
    }
}

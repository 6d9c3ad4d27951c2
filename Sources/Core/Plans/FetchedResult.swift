import RowanTables

/// What a server has given for a query so far, less the records that edits have deleted and with those that they have added.
package struct FetchedResult: QueryResult {
    /// It ends the order, which cannot be empty.
    private static let end = -1..<0

    package let query: Query
    package private(set) var count: Int
    package private(set) var sectionBounds: [Int] = []
    /// False if some of the records came after the table's snapshot was taken, and have been left out.
    package let isHeld: Bool
    package let isFullyFetched: Bool?

    private var order: IdentityOrder
    private let tableOrder: IdentityOrder
    private var sections: [(start: Int, title: String, unfetched: Int)]

    /// The server cannot say whether a new record passes a filter, so of those only the `kept` are shown under one.
    package init(
        _ fetched: FetchedRows, of query: Query, in table: any Table,
        keeping kept: RangeSet<Int> = RangeSet()
    ) {
        self.query = query
        tableOrder = table.order
        order = IdentityOrder(fetched.runs + [Self.end])
        let listed = order.allNumbers.subtracting(RangeSet(Self.end))
        let unheld = RangeSet(table.rowCount - tableOrder.count(stored: 0)..<RecordID.storedLimit)
        let present = tableOrder.allNumbers.subtracting(unheld)
        isHeld = listed.isDisjoint(unheld)
        isFullyFetched = fetched.isComplete && isHeld
        count = fetched.count
        sections = zip(
            fetched.sections, fetched.sections.dropFirst().map(\.start) + [fetched.count]
        ).map {
            ($0.start, $0.title, max($0.rowCount - ($1 - $0.start), 0))
        }
        if case let gone = listed.subtracting(present), !gone.isEmpty { remove(gone) }
        let added = present.subtracting(RangeSet(0..<RecordID.storedLimit)).subtracting(listed)
        for placement in tableOrder.placements(
            of: query.isNarrowing ? added.intersection(kept) : added)
        {
            insert(placement)
        }
        sections = zip(sections, sections.dropFirst().map(\.start) + [count]).filter {
            $0.start < $1
        }.map(\.0)
        sectionBounds =
            (sections.isEmpty && (query.group == nil || count > 0) ? [0] : sections.map(\.start))
            + [count]
    }

    package func record(at position: Int) -> RecordID {
        RecordID(number: order.number(at: position))
    }

    package func position(of record: RecordID) -> Int? { order.position(of: record.number) }

    package func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> {
        order.numbers(at: positions)
    }

    package func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> {
        order.positions(of: numbers)
    }

    package func title(ofSection section: Int) -> String? {
        section < sections.count ? sections[section].title : nil
    }

    package func unfetchedCount(inSection section: Int) -> Int {
        section < sections.count ? sections[section].unfetched : 0
    }

    package func extends(_ other: any QueryResult) -> Bool {
        guard let other = other as? FetchedResult, query == other.query, query.group == nil,
            count >= other.count
        else { return false }
        return order.runs(at: 0..<other.count) == other.order.runs(at: 0..<other.count)
    }

    package func rows(at positions: RangeSet<Int>?, from current: any Table) -> RowSubset {
        var placements: [IdentityOrder.Placement] = []
        for run in (positions ?? RangeSet(0..<count)).ranges.flatMap(order.runs(at:)) {
            tableOrder.addPlacements(of: run, to: &placements)
        }
        return RowSubset(
            current.reordered(tableOrder),
            rows: placements.count == 1
                ? .range(placements[0].positions)
                : .list(placements.flatMap { $0.positions.map { UInt32($0) } }))
    }

    private mutating func remove(_ numbers: RangeSet<Int>) {
        var removed = order.remove(numbers).flatMap(\.positions)[...]
        count -= removed.count
        for index in sections.indices {
            removed = removed.drop { $0 < sections[index].start }
            sections[index].start -= removed.startIndex
        }
    }

    /// New records go after the one that they follow in the table, or else to the top.
    private mutating func insert(_ placement: IdentityOrder.Placement) {
        let previous =
            placement.position == 0
            ? nil : order.position(of: tableOrder.number(at: placement.position - 1))
        let position = previous.map { $0 + 1 } ?? 0
        order.insert([.init(position: position, numbers: placement.numbers)])
        count += placement.numbers.count
        for index in sections.indices.dropFirst() where sections[index].start >= position {
            sections[index].start += placement.numbers.count
        }
    }
}

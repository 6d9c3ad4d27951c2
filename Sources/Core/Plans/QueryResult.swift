import RowanTables

/// The records that a query shows, in its order, at one moment. Positions count them from 0.
///
/// The engine's own result holds a permutation of the rows. A server's holds the records that have been fetched.
package protocol QueryResult: Sendable {
    var query: Query { get }
    var count: Int { get }

    func record(at position: Int) -> RecordID
    func position(of record: RecordID) -> Int?

    /// The records at `positions`, or all of them for nil, as a table. `current` is the latest snapshot of
    /// the table that was queried, whose cells may have been edited since.
    func rows(at positions: RangeSet<Int>?, from current: any Table) -> RowSubset

    // The members below have defaults.

    /// How many records passed the search and the filters, before any offset or limit.
    var matchCount: Int { get }
    /// What the filters and the order could not take into account.
    var findings: [Finding] { get }
    /// Each section's first position, followed by the count.
    var sectionBounds: [Int] { get }
    /// Whether neighbouring positions are neighbouring rows, which makes converting many of them instant.
    var isContiguous: Bool { get }

    /// For a result that comes in pages, whether the last has come. Nil if it has all that its table has.
    var isFullyFetched: Bool? { get }

    /// How many of a section's records have not been fetched.
    func unfetchedCount(inSection section: Int) -> Int
    /// The value that a section's records share.
    func title(ofSection section: Int) -> String?
    /// The numbers of the records at these positions.
    func numbers(at positions: RangeSet<Int>) -> RangeSet<Int>
    func positions(of numbers: RangeSet<Int>) -> RangeSet<Int>
    /// Whether this has all of `other`'s records at the same positions, and perhaps more after them.
    func extends(_ other: any QueryResult) -> Bool
}

extension QueryResult {
    package var matchCount: Int { count }
    package var findings: [Finding] { [] }
    package var sectionBounds: [Int] { [0, count] }
    package var isContiguous: Bool { false }
    package var isFullyFetched: Bool? { nil }
    package func unfetchedCount(inSection section: Int) -> Int { 0 }

    package func title(ofSection section: Int) -> String? { nil }

    package func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> {
        RangeSet(positions.ranges.joined().map { record(at: $0).number }.map { $0..<$0 + 1 })
    }

    package func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> {
        let found = numbers.ranges.joined().compactMap { position(of: RecordID(number: $0)) }
        return RangeSet(found.map { $0..<$0 + 1 })
    }

    package func extends(_ other: any QueryResult) -> Bool { false }

    package var sectionCount: Int { sectionBounds.count - 1 }

    package func section(ofPosition position: Int) -> Int {
        let bounds = sectionBounds
        return (0..<bounds.count - 1).lastValue { bounds[$0] <= position }
    }
}

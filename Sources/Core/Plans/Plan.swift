/// A question about a table: the rows that a query shows, or an aggregate of them.
package struct Plan: Codable, Equatable, Sendable {
    package enum Aggregate: Codable, Equatable, Sendable {
        /// The number of matches, or with a group in the query that of each of its values.
        case count
        case pivot(Pivot)
    }

    package var query: Query
    package var aggregate: Aggregate?

    package init(_ query: Query = Query(), aggregate: Aggregate? = nil) {
        self.query = query
        self.aggregate = aggregate
    }
}

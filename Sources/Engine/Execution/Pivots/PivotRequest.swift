import RowanPlans
import RowanTables

/// A pivot as the command line words it, with its columns by name.
package struct PivotRequest: Sendable {
    package struct NamedTotal: Sendable {
        let function: Total.Function
        let column: String?

        /// Reads `FUNC:COL`, or `count` alone.
        package init?(_ text: String) {
            let parts = text.unicodeScalars.split(separator: ":", maxSplits: 1).map(String.init)
            guard let function = parts.first.flatMap({ Total.Function(rawValue: $0.lowercased()) }),
                parts.count == 2 || function == .count
            else { return nil }
            self.function = function
            column = parts.dropFirst().first
        }
    }

    private let keys: [String]
    private let across: String?
    private let totals: [NamedTotal]

    /// A key is `COL`, which `:day`, `:month` or `:year` may follow.
    package init(keys: [String], across: String?, totals: [NamedTotal]) {
        self.keys = keys
        self.across = across
        self.totals = totals
    }

    /// `all` are the columns of a table without edits.
    package func pivot(among all: [Column]) throws -> Pivot {
        Pivot(
            keys: try keys.map { try QueryRequest.key(for: $0, among: all) },
            across: try across.map { try QueryRequest.key(for: $0, among: all) },
            totals: try totals.map { total in
                Total(
                    total.function,
                    of: try total.column.map { ColumnID(place: try all.index(of: $0)) })
            })
    }
}

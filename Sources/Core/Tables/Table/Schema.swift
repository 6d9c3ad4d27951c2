/// A table's columns, from left to right, with their identities.
package struct Schema: Sendable {
    package let columns: [Column]
    package let ids: [ColumnID]
    /// False if the source has no names for its columns, so that an export writes none.
    package let hasHeader: Bool
    /// The name of the encoding that the cells were read in, for messages about bytes that do not fit it.
    package let encoding: String
    private let order: IdentityOrder

    /// By default the columns' identities are their places.
    package init(
        _ columns: [Column], order: IdentityOrder = .unchanged, hasHeader: Bool = true,
        encoding: String = "UTF-8"
    ) {
        self.columns = columns
        self.order = order
        self.hasHeader = hasHeader
        self.encoding = encoding
        ids = order.runs(at: columns.indices).joined().map(ColumnID.init(number:))
    }

    package func place(of column: ColumnID) -> Int? {
        order.position(of: column.number).flatMap { $0 < columns.count ? $0 : nil }
    }
}

/// A type, and perhaps a spelling, that the user gives a column.
package struct TypeChoice: Equatable, Sendable {
    /// The column's name, or `#N` for its place.
    package let column: String
    package let type: ColumnType
    package let text: String
    package var hasDecimalComma: Bool?
    package var dateOrder: Spelling.DateOrder?

    /// `text` is a type's name, which `:dmy`, `:mdy` or `:ymd` may follow for dates, and `:point` or `:comma` for numbers.
    package init?(column: String, text: String) {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false)
        guard let type = ColumnType(rawValue: String(parts[0])), parts.count <= 2 else {
            return nil
        }
        self.column = column
        self.type = type
        self.text = text
        switch (type, parts.dropFirst().first) {
        case (_, nil): break
        case (.date, let order?), (.datetime, let order?):
            guard let order = Spelling.DateOrder(rawValue: String(order)) else { return nil }
            dateOrder = order
        case (.integer, "point"), (.decimal, "point"): hasDecimalComma = false
        case (.integer, "comma"), (.decimal, "comma"): hasDecimalComma = true
        default: return nil
        }
    }
}

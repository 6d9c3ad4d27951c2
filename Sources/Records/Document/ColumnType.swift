/// What a column holds. It steers how cells are shown, and never changes their text.
package enum ColumnType: String, CaseIterable, Sendable {
    case text, integer, decimal, toggle, date, datetime, rating, link, image, colour, nested
}

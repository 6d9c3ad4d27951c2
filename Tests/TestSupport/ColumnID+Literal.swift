import RowanTables

/// Lets a test name a stored column by its place.
extension ColumnID: ExpressibleByIntegerLiteral {
    package init(integerLiteral place: Int) { self.init(place: place) }
}

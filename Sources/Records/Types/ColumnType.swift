/// What a column holds. It steers how cells are shown, and never changes their text.
package enum ColumnType: String, CaseIterable, Sendable {
    case text, integer, decimal, toggle, date, datetime, rating, link, image, colour, nested

    package var isNumber: Bool { self == .integer || self == .decimal || self == .rating }
    package var isDate: Bool { self == .date || self == .datetime }
}

/// How a column writes its numbers and dates. One column has one spelling.
package struct Spelling: Equatable, Sendable {
    package enum DateOrder: Sendable {
        case dayFirst, monthFirst
    }

    package var hasDecimalComma: Bool = false
    /// For dates that do not start with the year or name their month.
    package var dateOrder: DateOrder = .dayFirst

    package init(hasDecimalComma: Bool = false, dateOrder: DateOrder = .dayFirst) {
        self.hasDecimalComma = hasDecimalComma
        self.dateOrder = dateOrder
    }
}

/// What a sample of a column's cells looked like, for guessing what the column is for.
package struct ColumnProfile: Equatable, Sendable {
    /// With more values than this, a column is not a set of categories.
    package static let categoryLimit: Int = 60

    package var sampledCount: Int = 0
    package var filledCount: Int = 0
    package var distinctCount: Int = 0
    /// How many cells have the commonest value.
    package var commonestCount: Int = 0
    /// In bytes, over the cells that are filled.
    package var meanLength: Int = 0
    /// The share of the filled cells that have no digit.
    package var wordShare: Double = 0
    /// The values in the order first seen, if there are few enough.
    package var categories: [String] = []
    /// A few short values, as models for writing others.
    var examples: [String] = []
}

import Translation

/// What a column holds. It steers how cells are shown, and never changes their text.
package enum ColumnType: String, Codable, CaseIterable, Sendable {
    case text, integer, decimal, toggle, date, datetime, time, duration, rating, link, image,
        colour, nested

    package var isNumber: Bool { self == .integer || self == .decimal || self == .rating }
    /// Whether its values are compared by size, and not as text.
    package var isMeasured: Bool { isNumber || isDate || isClock }

    /// Whether its cells are hours and minutes with no date.
    package var isClock: Bool { self == .time || self == .duration }
    package var isDate: Bool { self == .date || self == .datetime }

    package var title: String {
        switch self {
        case .text: tr("Text")
        case .integer: tr("Integer")
        case .decimal: tr("Decimal")
        case .toggle: tr("Yes/No")
        case .date: tr("Date")
        case .datetime: tr("Date and time")
        case .time: tr("Time")
        case .duration: tr("Duration")
        case .rating: tr("Rating")
        case .link: tr("Link")
        case .image: tr("Picture")
        case .colour: tr("Colour")
        case .nested: tr("Nested")
        }
    }

    /// Whether both are numbers, both dates, or both times and durations.
    package func isOfSameKind(as other: ColumnType) -> Bool {
        isNumber && other.isNumber || isDate && other.isDate || isClock && other.isClock
    }
}

/// How a column writes its numbers and dates. One column has one spelling.
package struct Spelling: Equatable, Sendable {
    /// The raw values are as `--type` spells them.
    package enum DateOrder: String, Codable, CaseIterable, Sendable {
        case dayFirst = "dmy"
        case monthFirst = "mdy"
        case yearFirst = "ymd"
    }

    package var hasDecimalComma: Bool = false
    /// For dates that do not start with a year of four digits or name their month.
    package var dateOrder: DateOrder = .dayFirst
    /// What follows each number, such as "°C". It is empty if nothing does, or only a currency.
    var unit: String = ""
    /// The language of the months' names, unless that is English.
    var monthLanguage: String?
    /// Nil unless a sheet's own numbers stand beside typed amounts. Either decimal mark is then read, and
    /// `hasDecimalComma` decides only where both fit.
    var thousandths: Thousandths?
    /// Whether times or durations are written as hours and minutes alone.
    package var omitsSeconds: Bool = false
    /// Whether some of the times can only be times of day, as those with AM or PM.
    package var isOfDayOnly: Bool = false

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
    /// A few short values of the commonest form, as models for writing others.
    package var examples: [String] = []
    /// Whether it has nulls, and no empty texts.
    package var prefersNull: Bool = false
    /// In a column of text, the type that many of the cells look like.
    package var lookalike: ColumnType?
    /// See `ColumnGuess`.
    package var isMeantAsText: Bool = false
    /// Whether it is known to write numbers with zeros before them, so that 007 is no code there.
    package var padsNumbers: Bool = false
    package var exponentCodes: ExponentCodes = .unusual
    /// What the user has been told, if the cells leave open how they are to be read.
    package var doubt: String?
    /// Whether some cell shows which the decimal mark is, or whether the day or the month comes first.
    package var provesSpelling: Bool = false
    /// The numbers of the first day and the last, among some of its dates.
    package var days: ClosedRange<Int>?
}

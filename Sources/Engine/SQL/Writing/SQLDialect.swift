import RowanSupport
import RowanTables
import Translation

/// The parts of SQL that each engine spells in its own way.
package protocol SQLDialect: Sendable {
    /// What stands for the value with this number, from 1. Nil if values have to be written as constants.
    func placeholder(_ number: Int) -> String?
    /// Reads `constant`, which stands for `text`, as a value that the column can be compared with.
    func value(_ constant: String, spelled text: String, for column: SQLColumn) -> String
    /// Compares the day and time that a column shows with `value`, which has no zone.
    func clockComparison(of column: SQLColumn, _ kind: Filter.Comparison, _ value: String)
        -> String
    /// The condition that a text has a character other than these. It is null if the text is.
    func holdsMore(_ text: String, than characters: [Unicode.Scalar]) -> String
    func match(_ text: String, pattern: String) -> String
    func sum(of expression: String, in column: SQLColumn) -> String

    // The members below have defaults.

    var hasMedian: Bool { get }
    /// Whether a column of text may be totalled as the numbers or the dates that it holds.
    var convertsTexts: Bool { get }
    func identifier(_ name: String) -> String
    /// What a cell is compared with to find its like.
    func spelling(ofCell text: String, in column: Column) throws -> String
    /// The day that a date or a time is on.
    func day(of column: SQLColumn) -> String
    /// A period as a pivot shows it. By default it is given by its first day.
    func title(of period: DatePeriod, holding expression: String) -> String?
    /// The condition that any column's text passes a test. By default each column is named.
    func anyColumn(passes test: (String) -> String) -> String?
}

extension SQLDialect {
    package var hasMedian: Bool { false }
    package var convertsTexts: Bool { false }
    package func identifier(_ name: String) -> String { name.asIdentifier }
    package func spelling(ofCell text: String, in column: Column) -> String { text }
    package func day(of column: SQLColumn) -> String { "CAST(\(column.expression) AS date)" }
    package func title(of period: DatePeriod, holding expression: String) -> String? { nil }
    package func anyColumn(passes test: (String) -> String) -> String? { nil }
}

/// A table that has an SQL of its own, in which its views are to be shown to the user.
package protocol SQLSpeaking: Sendable {
    func shownWriter() throws -> SQLWriter
}

extension DataError {
    static func notInSQL(_ what: String) -> DataError {
        .refused(tr("%s cannot be written as SQL", what))
    }
}

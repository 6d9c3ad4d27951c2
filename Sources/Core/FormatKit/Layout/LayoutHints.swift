/// A reader of a table that people lay out by hand, so that not every row need be a record.
package protocol LaidOut: Sendable {
    /// They are complete once all the rows are counted.
    var layoutHints: LayoutHints { get }

    /// What `ReadOptions.skippedLines` has to be for the table to start at one of its rows.
    func lineCount(above row: Int) throws -> Int
    /// What `ReadOptions.footerLines` has to be for the table to end with one of its rows. It must have been counted.
    func lineCount(below row: Int) throws -> Int
}

/// What a reader has seen that helps to tell the records from the other rows. Its rows are the table's, from 0.
package struct LayoutHints: Sendable {
    /// The rows above a table or below it, which are no part of it.
    package struct Margin: Equatable, Sendable {
        package private(set) var count: Int = 0
        package private(set) var example: String?
        /// Whether any of them might be a record after all.
        package var isDoubtful: Bool = false

        package init() {}

        /// Empty rows do not count.
        package init(_ rows: some Collection<SampleRow>) {
            let filled = rows.filter { $0.filledCount > 0 && !$0.isRule }
            count = filled.count
            example = filled.first?.excerpt
            isDoubtful = filled.contains { !$0.isComment && $0.filledCount > 1 }
        }

        /// For rows that were too many to look at.
        package mutating func add(uncounted more: Int) { count += more }
    }

    package var titles: Margin = Margin()
    package var footer: Margin = Margin()
    /// The texts of each of the header's rows.
    package var header: [[String]] = []
    /// The only rows that may be empty or repeat the header, in rising order. Nil if any may.
    package var suspects: [Range<Int>]?
    /// The rows with an empty line above them, in a format where that is no row.
    package var rowsAfterGaps: Set<Int> = []
    /// The rows that the file itself calls totals, or works out from the rows beside them.
    package var declaredTotals: Set<Int> = []
    /// The rows with a formula of their own that may add up other rows.
    package var rowsWithResults: Set<Int> = []

    package init() {}
}

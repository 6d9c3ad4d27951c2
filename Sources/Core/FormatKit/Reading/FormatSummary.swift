/// How one source is written, as its reader has found it.
package struct FormatSummary: Equatable, Sendable {
    /// What `rowan info` prints as the format, and the extension that a new file of it gets.
    package let identifier: String
    /// What the user is shown as the format.
    package let title: String
    package var encoding: String = "UTF-8"
    package var delimiter: Character?
    package var quote: Character?
    package var headerRows: Int = 1
    package var skippedLines: Int = 0
    package var footerLines: Int = 0
    /// Whether people lay the table out by hand, so that a row may be no record.
    package var isFreeForm: Bool = false
    /// Whether its records are lines of text, between which others can be put.
    package var hasLines: Bool = false
    /// Whether its cells have a `Notation`, which tells a string from a number, and a null from a missing member.
    package var hasNotations: Bool = false
    /// Whether each jump to another part of the table takes long enough to be noticed.
    package var isSlowToSeek: Bool = false
    /// The table that is open, in a source that has tables.
    package var table: String?
    /// The sheet that the table is on, which may have others too.
    package var container: String?
    /// Further names that `ReadOptions.table` takes, which are not tables of the source, with their titles.
    package var pseudoTables: [String: String] = [:]
    package var details: ReadOptions.Details = ReadOptions.Details()

    package init(identifier: String, title: String) {
        self.identifier = identifier
        self.title = title
    }

    package var hasHeader: Bool { headerRows > 0 }
}

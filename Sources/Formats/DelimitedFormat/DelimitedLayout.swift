import FileSupport
import TableCore

/// Where a file's records are, and how they are written.
struct DelimitedLayout: Equatable, Sendable {
    /// What the first rows have left open, and the whole file has to settle.
    struct OpenQuestions: OptionSet {
        let rawValue: UInt8

        static let quotesAreText = OpenQuestions(rawValue: 1)
        static let backslashEscapes = OpenQuestions(rawValue: 2)
        static let footer = OpenQuestions(rawValue: 4)
    }

    var dialect: Dialect
    var columns: [Column]
    /// Where the first record starts.
    var start: Int
    /// Where the header starts, or the first record if there is none.
    var tableStart: Int = 0
    /// Where the footer starts, if there is one.
    var end: Int?
    var header = Header()
    var skippedLines: Int = 0
    var footerLines: Int = 0
    /// The columns that hold numbers or dates in the first rows.
    var valueColumns: [Int] = []
    var openQuestions: OpenQuestions = []
    var warnings: [Finding] = []

    var hasHeader: Bool { header.rowCount > 0 }
}

import RowanFiles
import RowanFormatKit
import RowanTables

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
    /// Which of the columns are the table's, and whether another is beside it. Its positions are not used.
    var region = TableRegion(start: 0)
    var header = Header()
    /// The texts of the header's rows, in the table's columns.
    var headerTexts: [[String]] = []
    /// The first bytes of the header's first line, as they are written.
    var headerStart: [UInt8] = []
    var titles = LayoutHints.Margin()
    var footer = LayoutHints.Margin()
    var skippedLines: Int = 0
    var footerLines: Int = 0
    /// The columns that hold numbers or dates in the first rows.
    var valueColumns: [Int] = []
    var openQuestions: OpenQuestions = []
    var warnings: [Finding] = []

    var hasHeader: Bool { header.rowCount > 0 }
    var isCropped: Bool { region.columns != TableRegion.allColumns }
    /// How many cells the kernels should find in each row.
    var scannedWidth: Int { dialect.alignment == nil ? columns.count : 1 }

    /// Leaves out all that is from an offset on.
    mutating func end(at offset: Int, of source: any ByteSource) throws {
        end = offset
        footerLines = try source.lineCount(from: offset)
    }
}

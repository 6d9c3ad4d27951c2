import RowanTables

/// What the user says about how to read a file. Whatever is nil is detected.
package struct ReadOptions: Equatable, Sendable {
    package enum Quote: Equatable, Sendable {
        case unquoted
        case character(UInt8)

        package var byte: UInt8? {
            if case .character(let byte) = self { byte } else { nil }
        }
    }

    /// What the user cannot choose, and a journal has to pin so that its records keep their numbers.
    package struct Details: Codable, Equatable, Sendable {
        package var isOneColumn: Bool?
        package var hasBackslashEscapes: Bool?
        package var skipsLeadingSpaces: Bool?
        package var skipsBlankLines: Bool?
        /// Whether the table is an object whose members are the records.
        package var isKeyed: Bool?
        /// True if the records are arrays whose values are named by a list beside them. Where `isKeyed` is set, nil
        /// means that they are not.
        package var hasColumnList: Bool?
        /// The table's columns among those of its sheet or its text.
        package var columns: Range<Int>?
        /// Whether another table is beside it.
        package var hasNeighbours: Bool?
        /// In text that is lined up with spaces, the places between the columns.
        package var gutters: [Range<Int>]?

        package init(
            isOneColumn: Bool? = nil, hasBackslashEscapes: Bool? = nil,
            skipsLeadingSpaces: Bool? = nil,
            skipsBlankLines: Bool? = nil, isKeyed: Bool? = nil
        ) {
            self.isOneColumn = isOneColumn
            self.hasBackslashEscapes = hasBackslashEscapes
            self.skipsLeadingSpaces = skipsLeadingSpaces
            self.skipsBlankLines = skipsBlankLines
            self.isKeyed = isKeyed
        }
    }

    package static let maximumHeaderRows: Int = 10

    package var delimiter: UInt8?
    package var quote: Quote?
    package var encoding: String?
    /// True takes the first row just as it is, unless `headerRows` is given too.
    package var hasHeader: Bool?
    package var headerRows: Int?
    /// Lines above the header, empty ones included.
    package var skippedLines: Int?
    /// Lines below the table. Empty ones count, except at the very end.
    package var footerLines: Int?
    package var table: String?
    /// Whether rows of totals are records like any other.
    package var keepsTotals: Bool = false
    /// False to read all of a sheet or a text as one table, so that a comparison sees every row of it.
    package var separatesTables: Bool = true
    /// Later choices for a column override earlier ones.
    package var types: [TypeChoice] = []
    /// How the columns of these names were spelled before. That settles what their cells leave open.
    package var usualSpellings: [TypeChoice] = []
    package var files: FileChoice = FileChoice()
    /// A column that has one of these other names is given its usual one.
    package var aliases: [ColumnAlias] = []
    /// Whether a file that holds several lists opens at the longest one near its start. Otherwise all of it
    /// is read to find the longest.
    package var opensFirstLongArray: Bool = false
    /// Whether to finish off a database's interrupted transaction, which changes the file.
    package var rollsBack: Bool = false
    /// False to open a server only to send it a query, which a table that cannot be read must not hinder.
    package var needsTable: Bool = true
    /// The extension to go by, for a file whose own name has none that says anything.
    package var assumedExtension: String?
    /// Whether a key that holds an object in some records, and null or `{}` in others, has a column of its own for
    /// those. A merge has to see them.
    package var showsEmptyParents: Bool = false
    package var details = Details()

    package init() {}

    /// Whether the table's end and its neighbours are to be found. Without a header, nothing tells them.
    package var findsEnd: Bool { hasHeader != false && footerLines == nil }
}

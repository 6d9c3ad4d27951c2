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
    struct Details: Codable, Equatable, Sendable {
        var isOneColumn: Bool?
        var hasBackslashEscapes: Bool?
        var skipsLeadingSpaces: Bool?
        var skipsBlankLines: Bool?
        /// Whether the table is a JSON object whose members are the records.
        var isKeyed: Bool?
    }

    /// The name of the table whose one row is a whole JSON object, arrays and all.
    package static let wholeObject: String = "."

    package static let mostHeaderRows: Int = 10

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
    /// Later choices for a column override earlier ones.
    package var types: [TypeChoice] = []
    /// Whether to open a large JSON object at its longest array so far, rather than read it all to find the longest.
    package var isHurried: Bool = false
    /// Whether to finish off a database's interrupted transaction, which changes the file.
    package var rollsBack: Bool = false
    var details = Details()

    package init() {}
}

/// A type, and perhaps a spelling, that the user gives a column.
package struct TypeChoice: Equatable, Sendable {
    /// A name, or `#N`.
    package let column: String
    package let type: ColumnType
    package let text: String
    package var hasDecimalComma: Bool?
    package var dateOrder: Spelling.DateOrder?

    /// `text` is a type's name, which `:dmy`, `:mdy` or `:ymd` may follow for dates, and `:point` or `:comma` for numbers.
    package init?(column: String, text: String) {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false)
        guard let type = ColumnType(rawValue: String(parts[0])), parts.count <= 2 else {
            return nil
        }
        (self.column, self.type, self.text) = (column, type, text)
        switch (type, parts.dropFirst().first) {
        case (_, nil): break
        case (.date, let order?), (.datetime, let order?):
            guard let order = Spelling.DateOrder(rawValue: String(order)) else { return nil }
            dateOrder = order
        case (.integer, "point"), (.decimal, "point"): hasDecimalComma = false
        case (.integer, "comma"), (.decimal, "comma"): hasDecimalComma = true
        default: return nil
        }
    }
}

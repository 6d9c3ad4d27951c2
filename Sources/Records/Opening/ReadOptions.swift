/// What the user says about how to read a file. Whatever is nil is detected.
package struct ReadOptions: Equatable, Sendable {
    package enum Quote: Equatable, Sendable {
        case unquoted
        case character(UInt8)

        package var byte: UInt8? {
            if case .character(let byte) = self { byte } else { nil }
        }
    }

    /// The name of the table whose one row is a whole JSON object, arrays and all.
    package static let wholeObject: String = "."

    package var delimiter: UInt8?
    package var quote: Quote?
    package var encoding: String?
    package var hasHeader: Bool?
    /// Lines above the header, empty ones included.
    package var skippedLines: Int?
    package var table: String?
    /// Later choices for a column override earlier ones.
    package var types: [TypeChoice] = []
    /// Whether to open a large JSON object at its longest array so far, rather than read it all to find the longest.
    package var isHurried: Bool = false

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

    /// `text` is a type's name, which `:dmy` or `:mdy` may follow for dates, and `:point` or `:comma` for numbers.
    package init?(column: String, text: String) {
        let parts = text.split(separator: ":", omittingEmptySubsequences: false)
        guard let type = ColumnType(rawValue: String(parts[0])), parts.count <= 2 else {
            return nil
        }
        (self.column, self.type, self.text) = (column, type, text)
        switch (type, parts.dropFirst().first) {
        case (_, nil): break
        case (.date, "dmy"), (.datetime, "dmy"): dateOrder = .dayFirst
        case (.date, "mdy"), (.datetime, "mdy"): dateOrder = .monthFirst
        case (.integer, "point"), (.decimal, "point"): hasDecimalComma = false
        case (.integer, "comma"), (.decimal, "comma"): hasDecimalComma = true
        default: return nil
        }
    }
}

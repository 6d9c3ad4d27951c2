import RowanSupport
import RowanTables
import Translation

/// Recipes have the options in this form, which follows the command line's, so a change needs a new version of those.
extension ReadOptions: Codable {
    private struct Stored: Codable {
        var delimiter: String?
        /// Empty for none.
        var quote: String?
        var encoding: String?
        var header: Bool?
        var headerRows: Int?
        var skip: Int?
        var skipFooter: Int?
        var table: String?
        var keepTotals: Bool?
        var types: [String: String]?
        var spellings: [String: String]?
        var files: [String]?
        var only: [String]?
        var leaveOut: [String]?
        var same: [ColumnAlias]?
    }

    package init(from decoder: any Decoder) throws {
        let stored = try Stored(from: decoder)
        func byte(_ text: String) throws -> UInt8 {
            guard text.utf8.count == 1, let byte = text.utf8.first, !byte.isLineEnd,
                stored.delimiter != stored.quote
            else {
                throw DataError.refused(
                    tr("“%s” cannot be the delimiter or the quote", text.excerpt))
            }
            return byte
        }
        func choices(_ texts: [String: String]?) throws -> [TypeChoice] {
            try (texts ?? [:]).sorted(by: <).map { name, text in
                guard let choice = TypeChoice(column: name, text: text) else {
                    throw DataError.refused(tr("There is no type “%s”", text.excerpt))
                }
                return choice
            }
        }
        self.init()
        delimiter = try stored.delimiter.map(byte)
        quote = try stored.quote.map { $0.isEmpty ? .unquoted : .character(try byte($0)) }
        encoding = stored.encoding
        hasHeader = stored.header
        headerRows = stored.headerRows.map { min(max($0, 1), Self.maximumHeaderRows) }
        skippedLines = stored.skip.map { min(max($0, 0), Int(Int32.max)) }
        footerLines = stored.skipFooter.map { min(max($0, 0), Int(Int32.max)) }
        table = stored.table
        keepsTotals = stored.keepTotals == true
        types = try choices(stored.types)
        usualSpellings = try choices(stored.spellings)
        files.patterns = stored.files ?? []
        files.paths = stored.only.map(Set.init)
        files.leftOut = stored.leaveOut ?? []
        aliases = stored.same ?? []
    }

    package func encode(to encoder: any Encoder) throws {
        func text(_ byte: UInt8) -> String { String(Unicode.Scalar(byte)) }
        func texts(_ choices: [TypeChoice]) -> [String: String]? {
            Dictionary(choices.map { ($0.column, $0.text) }) { $1 }.nonEmpty
        }
        try Stored(
            delimiter: delimiter.map(text), quote: quote.map { $0.byte.map(text) ?? "" },
            encoding: encoding, header: hasHeader,
            headerRows: headerRows, skip: skippedLines, skipFooter: footerLines, table: table,
            keepTotals: keepsTotals ? true : nil,
            types: texts(types), spellings: texts(usualSpellings), files: files.patterns.nonEmpty,
            only: files.paths?.sorted(),
            leaveOut: files.leftOut.nonEmpty, same: aliases.nonEmpty
        ).encode(to: encoder)
    }
}

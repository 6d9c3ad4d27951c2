/// Unsaved edits as a journal stores them. Rows and columns are numbered as they would be if the
/// file were opened now, whatever saves came before.
///
/// This is a stored format: see the manual. A change needs a new version, and a way to read the old.
package struct JournalEntry: Codable, Sendable {
    struct Reading: Codable, Equatable {
        var delimiter: UInt8?
        var quote: UInt8?
        var encoding: String?
        var hasHeader: Bool?
        var skippedLines: Int?
        var table: String?
        // Version 1 has none of these.
        var headerRows: Int?
        var footerLines: Int?
        var details: ReadOptions.Details?
    }

    struct Values: Codable {
        let records: Range<Int>
        let text: String
        let kind: UInt8
    }

    struct StoredColumn: Codable {
        /// Its place in the file, unless it is new.
        let index: Int?
        /// Its name in the file. JSON's columns are found by this, since a save can reorder them.
        let storedName: String
        let newName: String?
        let values: [Values]
    }

    static let currentVersion = 2

    let version: Int
    let path: String
    let stamp: String?
    let fingerprint: Fingerprint?
    /// The process that wrote it, for where the file system has no locks.
    let owner: ProcessMark?
    let reading: Reading
    /// Runs of record numbers. The last goes on to the end of the file.
    let rows: [Range<Int>]
    let columns: [StoredColumn]
    /// How many columns the file was known to have.
    let storedColumnCount: Int
}

extension JournalEntry.Reading {
    /// A footer is known only once the file `isCounted`.
    init(_ format: FormatSummary, isCounted: Bool) {
        table = format.table
        details = format.details
        if format.kind != .sqlite, format.kind != .photos { encoding = format.encoding }
        guard let character = format.delimiter else { return }
        delimiter = character.asciiValue
        quote = format.quote?.asciiValue
        hasHeader = format.hasHeader
        skippedLines = format.skippedLines
        headerRows = format.hasHeader ? format.headerRows : nil
        footerLines = isCounted ? format.footerLines : nil
    }
}

import FileSupport
import FormatSupport

/// Unsaved edits as a journal stores them. Rows and columns are numbered as they would be if the
/// file were opened now, whatever saves came before.
///
/// This is a stored format: see the manual. A change needs a new version, and a way to read the old.
package struct JournalEntry: Codable, Sendable {
    package struct Reading: Codable, Equatable {
        package var delimiter: UInt8?
        package var quote: UInt8?
        package var encoding: String?
        package var hasHeader: Bool?
        package var skippedLines: Int?
        package var table: String?
        // Version 1 has none of these.
        package var headerRows: Int?
        package var footerLines: Int?
        var details: ReadOptions.Details?
    }

    package struct Values: Codable {
        package let records: Range<Int>
        package let text: String
        package let kind: UInt8
    }

    package struct StoredColumn: Codable {
        /// Its place in the file, unless it is new.
        package let index: Int?
        /// Its name in the file. Where a save can reorder the columns, they are found by this.
        let storedName: String
        let newName: String?
        package let values: [Values]
    }

    package static let currentVersion = 2

    package let version: Int
    package let path: String
    package let stamp: String?
    let fingerprint: Fingerprint?
    /// The process that wrote it, for where the file system has no locks.
    let owner: ProcessMark?
    package let reading: Reading
    /// Runs of record numbers. The last goes on to the end of the file.
    package let rows: [Range<Int>]
    package let columns: [StoredColumn]
    /// How many columns the file was known to have.
    let storedColumnCount: Int
}

extension JournalEntry.Reading {
    /// A footer is known only once the file `isCounted`.
    init(of source: TableSource, isCounted: Bool) {
        let format = source.summary
        table = format.table
        details = format.details
        if source.format.settings.contains(.encoding) { encoding = format.encoding }
        guard let character = format.delimiter else { return }
        delimiter = character.asciiValue
        quote = format.quote?.asciiValue
        hasHeader = format.hasHeader
        skippedLines = format.skippedLines
        headerRows = format.hasHeader ? format.headerRows : nil
        footerLines = isCounted ? format.footerLines : nil
    }
}

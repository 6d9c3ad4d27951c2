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

    static let currentVersion = 1

    let version: Int
    let path: String
    let stamp: String?
    let reading: Reading
    /// Runs of record numbers. The last goes on to the end of the file.
    let rows: [Range<Int>]
    let columns: [StoredColumn]
    /// How many columns the file was known to have.
    let storedColumnCount: Int
}

extension JournalEntry.Reading {
    init(_ format: FormatSummary) {
        table = format.table
        if format.kind != .sqlite, format.kind != .photos { encoding = format.encoding }
        guard let character = format.delimiter else { return }
        (delimiter, quote) = (character.asciiValue, format.quote?.asciiValue)
        (hasHeader, skippedLines) = (format.hasHeader, format.skippedLines)
    }
}

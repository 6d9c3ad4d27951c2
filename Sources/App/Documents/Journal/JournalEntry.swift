import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanTables

/// Unsaved edits as a journal stores them.
///
/// This is a stored format: see the manual. A change needs a new version, and a way to read the old.
package struct JournalEntry: Sendable {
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

    package struct Values: Codable, Equatable {
        let records: Range<Int>
        let text: String
        let kind: UInt8
    }

    package struct StoredColumn: Codable, Equatable {
        /// Its place in the file, unless it is new.
        let index: Int?
        /// Its name in the file. Where a save can reorder the columns, they are found by this.
        let storedName: String
        let newName: String?
        /// What its cells are filed under, from version 3 on.
        var key: Int?
        /// Its type as `--type` spells it, if an edit has changed that. From version 3 on.
        var type: String?
        /// Its cells, in versions 1 and 2.
        var values: [Values]?
    }

    /// What is stored as JSON.
    struct Header: Codable, Equatable {
        let version: Int
        let path: String
        let stamp: String?
        let fingerprint: Fingerprint?
        /// The process that wrote it, for where the file system has no locks.
        let owner: ProcessMark?
        let reading: Reading
        let columns: [StoredColumn]
        /// How many columns the file was known to have.
        let storedColumnCount: Int
        /// The order of the records, in versions 1 and 2.
        var rows: [Range<Int>]?
        /// All the edits to a server's table, whose records have no lasting numbers.
        var serverRows: [ServerRow]?
    }

    static let currentVersion = 4

    var header: Header
    /// Runs of record numbers. The last goes on to the end of the file.
    var rows: [Range<Int>]
    /// The records that the file has, in its order. Empty until a save has made them differ from its rows.
    var fileRows: [Range<Int>] = []
    /// By the columns' keys.
    var cells: [Int: ValueRuns] = [:]

    /// Roughly what it takes on disk.
    var byteCount: Int {
        cells.values.reduce(16 * (rows.count + fileRows.count)) { $0 + $1.byteCount }
    }
}

extension JournalEntry {
    /// Versions 1 and 2 are a header alone.
    init(_ header: Header) {
        self.init(header: header, rows: header.rows ?? [])
    }
}

extension JournalEntry.Reading {
    /// A footer is known only once the file `isCounted`.
    init(of source: TableSource, isCounted: Bool) {
        let format = source.summary
        table = format.table
        details = format.details
        if source.format.settings.contains(.encoding) { encoding = format.encoding }
        guard format.isFreeForm else { return }
        delimiter = format.delimiter?.asciiValue
        quote = format.quote?.asciiValue
        hasHeader = format.hasHeader
        skippedLines = format.skippedLines
        headerRows = format.hasHeader ? format.headerRows : nil
        footerLines = isCounted ? format.footerLines : nil
    }
}

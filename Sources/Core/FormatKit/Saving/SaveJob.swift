import RowanEdits
import RowanFiles
import RowanSupport
import RowanTables
import Translation

/// How some edited cells are to be written, whatever their columns hold elsewhere. A text that is `absent` is left out.
package typealias CellNotations = [ColumnID: [RecordID: Notation]]

/// One table's part in a save, as its format's writer is given it.
package struct SaveJob: Sendable {
    package let reader: any RecordReader
    /// What the table was opened from, and how.
    package let origin: Origin?
    package let location: FileLocation
    package let options: ReadOptions
    package var table: EditedTable
    /// The edits that the last save wrote.
    package let saved: Edits
    package let request: SaveRequest
    package let progress: WorkProgress
    /// Opens the saved file as Rowan would the next time, for a writer that wants to check how it reads.
    package let openSavedFile: @Sendable (ReadOptions) throws -> any RecordReader

    /// Set in a save of several tables, whose messages must say which one they mean.
    package var tableName: String?
    package var notations: CellNotations = [:]

    package init(
        reader: any RecordReader, origin: Origin?, location: FileLocation, options: ReadOptions,
        table: EditedTable, saved: Edits, request: SaveRequest, progress: WorkProgress,
        openSavedFile: @escaping @Sendable (ReadOptions) throws -> any RecordReader
    ) {
        self.reader = reader
        self.origin = origin
        self.location = location
        self.options = options
        self.table = table
        self.saved = saved
        self.request = request
        self.progress = progress
        self.openSavedFile = openSavedFile
    }

    /// Puts a cell's place after the reason that it cannot be written.
    package func about<Result>(
        _ record: RecordID, column: ColumnID? = nil, _ work: () throws -> Result
    )
        throws
        -> Result
    {
        do {
            return try work()
        } catch let error as DataError {
            throw error.located(in: place(of: record, column: column))
        }
    }

    package func place(of record: RecordID, column: ColumnID?) -> String {
        let row =
            table.row(of: record).map { tr("row %s", ($0 + 1).grouped) }
            ?? tr("the deleted row %s", ((saved.rows.position(of: record.number) ?? 0) + 1).grouped)
        let name = column.flatMap(table.place).map {
            table.columns[$0].name.isEmpty
                ? tr(", column %s", $0 + 1) : ", “\(table.columns[$0].name.prefix(60))”"
        }
        return (tableName.map { tr("table “%s”, ", $0.excerpt) } ?? "") + row + (name ?? "")
    }
}

import RowanFiles
import RowanSupport
import RowanTables

/// Exports to a kind of file that is not plain text. A format's own target provides it.
package struct FileWriter: Sendable {
    /// What `--to` calls it.
    package let fileExtension: String
    package let title: String
    /// Fills an empty temporary file, and returns what the user should be told.
    package let write: @Sendable (Export, OpenFile, WorkProgress) throws -> [Finding]

    package init(
        fileExtension: String, title: String,
        write: @escaping @Sendable (Export, OpenFile, WorkProgress) throws -> [Finding]
    ) {
        self.fileExtension = fileExtension
        self.title = title
        self.write = write
    }
}

/// Turns an export's rows into bytes. Each thread has its own, and gets the rows in any order.
package protocol RowEncoder: Sendable {
    /// `position` is the row's place in the export, from 0.
    mutating func encode(row: Int, of cells: BatchCells, at position: Int, to sink: inout ByteSink)
        throws
}

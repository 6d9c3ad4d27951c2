import RowanEdits
import RowanFiles
import RowanSupport
import RowanTables

/// What a save did.
package struct SaveReceipt: Sendable {
    /// How far a save of several files came before it stopped.
    package struct Shortfall: Sendable {
        /// The edits that are on the disk now.
        package let saved: Edits
        /// It names the files that were written, and those that were not.
        package let reason: String
        package let cause: DataError

        package init(saved: Edits, reason: String, cause: DataError) {
            self.saved = saved
            self.reason = reason
            self.cause = cause
        }
    }

    package var stamp: FileStamp?
    /// Nil if everything was saved.
    package var shortfall: Shortfall?
    package var warnings: [Finding] = []
    /// Whether the file now holds more than the edits explain, and has to be opened again.
    package var needsReopening: Bool = false
    /// Whether the file has a header now, and had none when it was opened.
    package var hasGainedHeader: Bool = false
    package var fingerprint: Fingerprint?
    /// The order of the records in the file, if that is not the table's.
    package var fileOrder: IdentityOrder?
    /// By column, cells that the file holds otherwise than they were set: a database's keys, say.
    package var corrections: [ColumnID: [ValueRun]] = [:]

    package init(stamp: FileStamp? = nil, warnings: [Finding] = []) {
        self.stamp = stamp
        self.warnings = warnings
    }
}

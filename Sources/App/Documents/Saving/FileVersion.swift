import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanTables

/// The file as the last save left it, or as it was opened.
package struct FileVersion: Sendable {
    package var location: FileLocation
    package var stamp: FileStamp?
    package private(set) var isConvertedToUTF8: Bool = false
    package private(set) var hasGainedHeader: Bool = false
    /// The order of the records in the file, if that is not the order of the saved edits.
    package var order: IdentityOrder?
    private(set) var fingerprint: Fingerprint?

    package init(of source: TableSource) {
        location = source.location
        stamp = source.stamp
        fingerprint = source.listing ?? source.origin?.file?.fingerprint
    }

    package mutating func didSave(_ request: SaveRequest, receipt: SaveReceipt) {
        location = request.destination
        stamp = receipt.stamp
        order = receipt.fileOrder
        isConvertedToUTF8 = request.convertsToUTF8
        hasGainedHeader = receipt.hasGainedHeader
        fingerprint = receipt.fingerprint
    }
}

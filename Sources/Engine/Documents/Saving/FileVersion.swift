import FileSupport
import FormatSupport
import TableCore

/// The file as the last save left it, or as it was opened.
package struct FileVersion: Sendable {
    package var location: FileLocation
    package var stamp: FileStamp?
    package private(set) var isConvertedToUTF8: Bool = false
    /// The order of the records in the file, if that is not the order of the saved edits.
    package var order: IdentityOrder?
    private(set) var fingerprint: Fingerprint?

    package init(of source: TableSource) {
        (location, stamp) = (source.location, source.stamp)
        fingerprint = source.origin?.file?.fingerprint
    }

    package mutating func didSave(_ request: SaveRequest, receipt: SaveReceipt) {
        (location, stamp, order) = (request.destination, receipt.stamp, receipt.fileOrder)
        (isConvertedToUTF8, fingerprint) = (request.convertsToUTF8, receipt.fingerprint)
    }
}

import RowanFormatKit
import Translation

extension Format {
    /// A folder, with a row for each photo in it.
    package static let photos: Format = Format(
        name: tr("a folder of photos"),
        saving: .inSidecars(
            explanation: tr("Ratings are saved beside their photos, and nowhere else")),
        isGallery: true,
        recognizes: { $0.isFolder },
        open: { try PhotoFolderReader($0.location) })
}

import RowanFiles
import RowanFormatKit
import RowanSupport
import Translation

extension Format {
    /// A folder of photos, with a row for each photo in it.
    package static let photos: Format = Format(
        name: tr("a folder of photos"),
        saving: .inSidecars(
            explanation: tr("Ratings are saved beside their photos, and nowhere else")),
        isGallery: true,
        recognizes: { input in
            guard input.isFolder, !input.options.files.isNarrowed else { return false }
            let names = try input.location.names().map(\.description)
            let pictureCount = names.count { !$0.hasPrefix(".") && PictureFormat.hasEnding($0) }
            // A folder of exports may have a chart or a logo among them, and one of photos a list.
            let tableEndings = ["csv", "tsv", "xlsx", "xls", "ods", "parquet", "jsonl"]
            return pictureCount > 0
                && pictureCount >= names.count { tableEndings.contains(FileLocation($0).ending) }
        },
        open: { try PhotoFolderReader($0.location) })
}

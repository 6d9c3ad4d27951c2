import CExif
import RowanFiles
import RowanTables

/// What a photo's file says about it. Whatever is missing or unreadable is empty.
struct PhotoFacts: Sendable {
    private(set) var dateTaken = ""
    private(set) var camera = ""
    private(set) var byteCount = ""
    private(set) var rating = ""

    init(of photo: FileLocation, hasRawTwin: Bool) {
        guard let status = photo.status, status.isRegular else { return }
        byteCount = String(status.st_size)
        if let block = try? ExifBlock.read(from: photo) { read(exif: block) }
        let inSidecars = Sidecar.locations(for: photo, sharesStem: hasRawTwin).lazy.compactMap {
            (try? Sidecar(at: $0))?.bytes.flatMap(XMP.rating(in:))
        }
        rating = inSidecars.first ?? XMP.rating(inPhoto: photo) ?? rating
    }

    private mutating func read(exif block: [UInt8]) {
        guard let data = exif_data_new() else { return }
        defer { exif_data_unref(data) }
        // Otherwise libexif drops tags that it does not know, and makes up some that are missing.
        exif_data_unset_option(data, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS)
        exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION)
        exif_data_load_data(data, block, UInt32(block.count))

        func entry(_ tag: ExifTag) -> [UInt8] {
            let found =
                exif_content_get_entry(data.pointee.ifd.2, tag)
                ?? exif_content_get_entry(data.pointee.ifd.0, tag)
            return found.flatMap { entry in
                entry.pointee.data.map {
                    Array(UnsafeBufferPointer(start: $0, count: Int(entry.pointee.size)))
                }
            } ?? []
        }
        func text(_ tag: ExifTag) -> String {
            String(String(decoding: entry(tag).prefix { $0 != 0 }, as: UTF8.self).trimmed)
        }

        // The plain date and time is when the file was last edited.
        dateTaken =
            [EXIF_TAG_DATE_TIME_ORIGINAL, EXIF_TAG_DATE_TIME_DIGITIZED].lazy
            .map { text($0).replacing(":", with: "-", maxReplacements: 2) }
            .first { $0.withBytes { DateParser.parse($0, spelling: Spelling()) } != nil } ?? ""
        let make = text(EXIF_TAG_MAKE)
        let model = text(EXIF_TAG_MODEL)
        let repeatsMake = model.lowercased().hasPrefix(make.lowercased().prefix { $0 != " " })
        camera = repeatsMake ? model : String("\(make) \(model)".trimmed)
        let windowsRating = entry(ExifTag(rawValue: 0x4746))
        if windowsRating.count == 2 { rating = String(max(windowsRating[0], windowsRating[1])) }
    }
}

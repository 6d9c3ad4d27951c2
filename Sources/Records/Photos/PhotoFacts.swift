import CExempi
import CExif
import Glibc
import Synchronization

/// What a photo's file says about it. Whatever is missing or unreadable is empty.
struct PhotoFacts: Sendable {
    private static let largestSidecar = 16 << 20
    /// Exempi is set up once, and is not safe to call from two threads at a time.
    private static let exempi = Mutex(xmp_init())

    private(set) var dateTaken = ""
    private(set) var camera = ""
    private(set) var byteCount = ""
    private(set) var rating = ""

    init(of photo: FileLocation) {
        guard let size = Self.size(ofRegularFile: photo) else { return }
        byteCount = String(size)
        readExif(of: photo)
        // Some programs add to the photo's name, and others replace its extension.
        let stem = photo.name.split(separator: ".", omittingEmptySubsequences: false).dropLast()
            .joined(separator: ".")
        let sidecars = [".xmp", ".XMP"].flatMap {
            [photo.addingSuffix($0), photo.folder.appending(stem + $0)]
        }
        rating =
            Self.exempi.withLock { isReady in
                isReady
                    ? sidecars.lazy.compactMap(Self.rating(inSidecar:)).first
                        ?? Self.rating(inPhoto: photo) : nil
            } ?? rating
    }

    private mutating func readExif(of photo: FileLocation) {
        let loader = exif_loader_new()
        defer { exif_loader_unref(loader) }
        photo.withCString { exif_loader_write_file(loader, $0) }
        var (bytes, count) = (UnsafePointer<UInt8>?.none, UInt32(0))
        exif_loader_get_buf(loader, &bytes, &count)
        guard count > 0, let data = exif_data_new() else { return }
        defer { exif_data_unref(data) }
        // Otherwise libexif drops tags that it does not know, and makes up some that are missing.
        exif_data_unset_option(data, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS)
        exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION)
        exif_data_load_data(data, bytes, count)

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

        dateTaken =
            [EXIF_TAG_DATE_TIME_ORIGINAL, EXIF_TAG_DATE_TIME_DIGITIZED, EXIF_TAG_DATE_TIME].lazy
            .map { text($0).replacing(":", with: "-", maxReplacements: 2) }
            .first { $0.withBytes { DateParser.parse($0, order: .dayFirst) } != nil } ?? ""
        let (make, model) = (text(EXIF_TAG_MAKE), text(EXIF_TAG_MODEL))
        let repeatsMake = model.lowercased().hasPrefix(make.lowercased().prefix { $0 != " " })
        camera = repeatsMake ? model : String("\(make) \(model)".trimmed)
        let windowsRating = entry(ExifTag(rawValue: 0x4746))
        if windowsRating.count == 2 { rating = String(max(windowsRating[0], windowsRating[1])) }
    }

    private static func size(ofRegularFile file: FileLocation) -> Int? {
        var status = stat()
        return file.withCString { stat($0, &status) } == 0 && status.st_mode & S_IFMT == S_IFREG
            ? status.st_size : nil
    }

    private static func rating(inSidecar sidecar: FileLocation) -> String? {
        guard let size = size(ofRegularFile: sidecar), (1...largestSidecar).contains(size),
            let bytes = try? FileSource(file: OpenFile(reading: sidecar), knownSize: size).bytes(
                in: 0..<size)
        else { return nil }
        return rating(in: xmp_new(bytes.map { CChar(bitPattern: $0) }, bytes.count))
    }

    private static func rating(inPhoto photo: FileLocation) -> String? {
        let options = XmpOpenFileOptions(
            rawValue: XMP_OPEN_READ.rawValue | XMP_OPEN_ONLYXMP.rawValue
                | XMP_OPEN_USESMARTHANDLER.rawValue)
        // Exempi complains on standard error about a file that it has no handler for.
        guard
            [XMP_FT_JPEG, XMP_FT_PNG, XMP_FT_TIFF, XMP_FT_WEBP].contains(
                photo.withCString(xmp_files_check_file_format)),
            let file = photo.withCString({ xmp_files_open_new($0, options) })
        else { return nil }
        defer { xmp_files_free(file) }
        return rating(in: xmp_files_get_new_xmp(file))
    }

    /// Frees `packet`.
    private static func rating(in packet: XmpPtr?) -> String? {
        guard let packet, let value = xmp_string_new() else { return nil }
        defer {
            xmp_string_free(value)
            xmp_free(packet)
        }
        return xmp_get_property(packet, "http://ns.adobe.com/xap/1.0/", "Rating", value, nil)
            ? String(cString: xmp_string_cstr(value)) : nil
    }
}

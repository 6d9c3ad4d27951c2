import Translation

/// What a file's first bytes say that it is.
enum Signature: Equatable {
    case gzip, sqlite
    case unsupported(String)

    static let headSize = 4096

    private static let others: [(start: String, kind: String)] = [
        ("%PDF-", tr("a PDF document")),
        ("\u{D0}\u{CF}\u{11}\u{E0}", tr("an old Excel workbook or Office document")),
        ("PAR1\u{15}", tr("a Parquet file")), ("ARROW1\0", tr("an Arrow file")),
        ("Obj\u{1}", tr("an Avro file")), ("\u{89}HDF", tr("an HDF5 file")),
        ("\u{28}\u{B5}\u{2F}\u{FD}", tr("Zstandard-compressed data")),
        ("\u{FD}7zXZ", tr("xz-compressed data")), ("7z\u{BC}\u{AF}", tr("a 7-Zip archive")),
        ("Rar!\u{1A}", tr("a RAR archive")), ("\u{7F}ELF", tr("a program")),
        ("{\\rtf", tr("an RTF document")),
    ]

    /// Nil for what may be text.
    init?(of head: [UInt8]) {
        if head.starts(with: [0x1F, 0x8B]) {
            self = .gzip
        } else if head.starts(with: "SQLite format 3\0".utf8) {
            self = .sqlite
        } else if let kind = Self.otherKind(of: head) {
            self = .unsupported(kind)
        } else {
            return nil
        }
    }

    /// The format of a picture that Rowan can show, such as "PNG".
    static func pictureFormat(of bytes: some Collection<UInt8>) -> String? {
        if bytes.starts(with: [0x89, 0x50, 0x4E, 0x47]) { return "PNG" }
        if bytes.starts(with: [0xFF, 0xD8, 0xFF]) { return "JPEG" }
        if bytes.starts(with: "GIF87a".utf8) || bytes.starts(with: "GIF89a".utf8) { return "GIF" }
        if bytes.starts(with: "II*\0".utf8) || bytes.starts(with: "MM\0*".utf8) { return "TIFF" }
        if bytes.starts(with: "RIFF".utf8), bytes.dropFirst(8).starts(with: "WEBP".utf8) {
            return "WebP"
        }
        return bytes.starts(with: "BM".utf8) && bytes.dropFirst(6).starts(with: [0, 0, 0, 0])
            ? "BMP" : nil
    }

    /// What decoded text is, if it is not records.
    static func kind(ofText head: [UInt8]) -> String? {
        // Some files have a few zero bytes, or delimit with one control character.
        let controls = head.filter { $0 < .space && !$0.isLineEnd && $0 != .tab }
        if controls.count * 25 > head.count,
            Set(controls).count > 4 || controls.count(where: { $0 == 0 }) * 3 > head.count
        {
            return tr("binary data of an unknown kind")
        }
        let start = head.drop { $0 <= .space }.prefix(14).map(\.lowercased)
        if start.starts(with: "<?xml".utf8) { return tr("an XML document") }
        return ["<!doctype html", "<html", "<table"].contains { start.starts(with: $0.utf8) }
            ? tr("a web page") : nil
    }

    private static func otherKind(of head: [UInt8]) -> String? {
        func holds(_ text: String) -> Bool { head.firstRange(of: text.utf8) != nil }
        if head.starts(with: [0x50, 0x4B, 3, 4]) || head.starts(with: [0x50, 0x4B, 5, 6]) {
            if holds("opendocument.spreadsheet") { return tr("an OpenDocument workbook") }
            if holds("xl/") { return tr("an Excel workbook") }
            return holds("[Content_Types].xml")
                ? tr("an Excel workbook or another Office document") : tr("a zip archive")
        }
        if let format = pictureFormat(of: head) { return tr("a single %s picture", format) }
        if head.starts(with: "BZh".utf8), head.dropFirst(4).starts(with: "1AY&SY".utf8) {
            return tr("bzip2-compressed data")
        }
        if head.dropFirst(257).starts(with: "ustar".utf8), head.contains(0) {
            return tr("a tar archive")
        }
        return others.first { head.starts(with: $0.start.unicodeScalars.map { UInt8($0.value) }) }?
            .kind
    }
}

import RowanFiles
import RowanSupport
import Translation

/// Names the kinds of file that no format reads, so that refusing one can say what it is.
enum ForeignContent {
    private static let others: [(start: String, kind: String)] = [
        ("%PDF-", tr("a PDF document")),
        ("\u{D0}\u{CF}\u{11}\u{E0}", tr("an old office document")),
        ("ARROW1\0", tr("an Arrow file")),
        ("Obj\u{1}", tr("an Avro file")), ("\u{89}HDF", tr("an HDF5 file")),
        ("7z\u{BC}\u{AF}", tr("a 7-Zip archive")),
        ("Rar!\u{1A}", tr("a RAR archive")), ("\u{7F}ELF", tr("a program")),
        ("{\\rtf", tr("an RTF document")),
    ]

    /// What decoded text is, if it has too many control characters to be text.
    static func kind(ofControls head: [UInt8]) -> String? {
        // Some files have a few zero bytes, or delimit with one control character.
        let controls = head.filter { $0 < .space && !$0.isLineEnd && $0 != .tab }
        if controls.count * 25 > head.count, Set(controls).count > 4 {
            return tr("binary data of an unknown kind")
        }
        if controls.count(where: { $0 == 0 }) * 3 > head.count {
            return tr("binary data, or UTF-16 with neither a byte order mark nor --encoding")
        }
        return nil
    }

    /// What decoded text is, if it is not records.
    static func kind(ofText head: [UInt8]) -> String? {
        let start = head.drop { $0 <= .space }.prefix(14).map(\.lowercased)
        if start.starts(with: "<?xml".utf8) { return tr("an XML document") }
        return ["<!doctype html", "<html", "<table"].contains { start.starts(with: $0.utf8) }
            ? tr("a web page") : nil
    }

    /// What a file is by its first bytes, or nil if it may be text.
    static func kind(ofBytes head: [UInt8]) -> String? {
        if (try? Compression(of: MemorySource(bytes: head))) != nil {
            return tr("data that is compressed twice")
        }
        if head.starts(with: [0x50, 0x4B, 3, 4]) || head.starts(with: [0x50, 0x4B, 5, 6]) {
            let isOffice = ["[Content_Types].xml", "opendocument"].contains {
                head.firstRange(of: $0.utf8) != nil
            }
            return isOffice ? tr("an office document") : tr("a zip archive")
        }
        if let format = PictureFormat.name(of: head) { return tr("a single %s picture", format) }

        if head.dropFirst(257).starts(with: "ustar".utf8), head.contains(0) {
            return tr("a tar archive")
        }
        return others.first { head.starts(with: $0.start.unicodeScalars.map { UInt8($0.value) }) }?
            .kind
    }
}

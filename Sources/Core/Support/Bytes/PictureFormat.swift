/// Recognises the pictures that Rowan can show by their first bytes.
package enum PictureFormat {
    private static let endings: Set<Substring> = [
        "jpg", "jpeg", "jpe", "png", "gif", "webp", "tif", "tiff", "bmp", "heic", "heif", "avif",
        "svg",
    ]

    /// Whether a file is named as a picture.
    package static func hasEnding(_ name: String) -> Bool {
        name.lowercased().split(separator: ".").dropFirst().last.map(endings.contains) == true
    }

    /// A name such as "PNG", or nil for anything else.
    package static func name(of bytes: some Collection<UInt8>) -> String? {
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

}

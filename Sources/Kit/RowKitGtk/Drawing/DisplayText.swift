/// Makes any text fit to hand to Pango: of bounded length, and with control characters shown.
enum DisplayText {
    /// More than the widest cell can show.
    private static let lineLimit = 600

    static func line(_ text: String) -> String {
        guard text.utf8.count > lineLimit || text.utf8.contains(where: mayBeControl) else {
            return text
        }
        var line = String.UnicodeScalarView()
        var previous: Unicode.Scalar = " "
        for scalar in text.unicodeScalars.prefix(lineLimit) {
            defer { previous = scalar }
            switch scalar {
            case "\n" where previous == "\r": continue
            case "\n", "\r", "\u{2028}", "\u{2029}": line.append("↵")
            case "\t": line.append(" ")
            default: line.append(visible(scalar))
            }
        }
        return String(line) + (text.unicodeScalars.dropFirst(lineLimit).isEmpty ? "" : "…")
    }

    static func paragraphs(_ text: String) -> String {
        guard text.utf8.contains(where: mayBeControl) else { return text }
        return String(
            String.UnicodeScalarView(
                text.unicodeScalars.map { "\n\r\t".unicodeScalars.contains($0) ? $0 : visible($0) })
        )
    }

    /// 0xE2 starts the line and paragraph separators, among others.
    private static func mayBeControl(_ byte: UInt8) -> Bool { byte < 0x20 || byte == 0xE2 }

    private static func visible(_ scalar: Unicode.Scalar) -> Unicode.Scalar {
        scalar.value < 0x20 ? Unicode.Scalar(0x2400 + scalar.value) ?? scalar : scalar
    }
}

import RowanFiles

/// Collects text as a browser shows it: a run of white space is one space, and a line has none at its ends.
struct PageText {
    private final class Reader: HTMLReader {
        var collected = PageText()

        override func text(_ bytes: UnsafeBufferPointer<UInt8>) { collected.append(bytes) }
    }

    /// Pages write Windows' punctuation by its numbers in that code page, where Unicode has control characters.
    private static let windows: CodePage? = try? CodePage("WINDOWS-1252")

    private var bytes: [UInt8] = []
    /// The white space that goes before the next character, if one comes.
    private var waiting: [UInt8] = []

    /// The text of a piece of markup.
    static func plain(_ markup: String) -> String {
        let reader = Reader()
        return (try? reader.read(Array(markup.utf8))).map { reader.collected.take() } ?? markup
    }

    /// `keepsLines` is for preformatted text.
    mutating func append(_ text: UnsafeBufferPointer<UInt8>, keepsLines: Bool = false) {
        var rest = text[...]
        while let byte = rest.popFirst() {
            if byte == .lineFeed, keepsLines {
                breakLine()
            } else if byte <= .space {
                if waiting.isEmpty { waiting = [.space] }
            } else if byte == 0xC2, rest.first == 0xA0 {
                rest.removeFirst()
                if waiting.last != .lineFeed { waiting.append(.space) }
            } else {
                if !waiting.isEmpty, !bytes.isEmpty { bytes += waiting }
                waiting.removeAll(keepingCapacity: true)
                if byte == 0xC2, let code = rest.first, code < 0xA0, let page = Self.windows {
                    page.append(rest.removeFirst(), to: &bytes)
                } else {
                    bytes.append(byte)
                }
            }
        }
    }

    mutating func breakLine() { waiting = [.lineFeed] }

    /// Hands over the text so far, and starts again.
    mutating func take() -> String {
        defer { bytes.removeAll(keepingCapacity: true) }
        let text = String(decoding: bytes, as: UTF8.self)
        // Browsers take this entity without its semicolon, and libxml2 does not.
        return bytes.containsText("&nbsp")
            ? String(text.replacing("&nbsp", with: " ").trimmed) : text
    }
}

import Translation

/// How a file's text is encoded.
struct TextEncoding: Equatable, Sendable {
    static let utf8Mark: [UInt8] = [0xEF, 0xBB, 0xBF]

    /// A name that iconv knows, in capitals.
    var name: String = "UTF-8"
    /// The length of the byte order mark, or 0.
    var markLength: Int = 0
    /// Another encoding that fitted the text as well.
    var rival: String?
    /// Whether it was told from bytes that are all valid in it. If not, the reader should look out for others.
    var isProven: Bool = true

    var isUTF8: Bool { name == "UTF-8" }
}

/// A file's text, ready to scan: its punctuation is ASCII, and the rest UTF-8 or a code page.
struct ScannableText: Sendable {
    let source: any ByteSource
    /// The bytes in the file's own encoding.
    let original: any ByteSource
    let encoding: TextEncoding
    let codePage: CodePage?
    /// Where the text starts, after any mark.
    let start: Int
    /// Whether `source` leaves out the Ctrl+Z that DOS programs write after the last line.
    let hasEndMark: Bool

    init(
        _ original: any ByteSource, encoding: TextEncoding = TextEncoding(),
        allowsCodePage: Bool = true
    ) throws {
        (self.original, self.encoding) = (original, encoding)
        let table = encoding.isUTF8 || !allowsCodePage ? nil : try CodePage(encoding.name)
        codePage = table?.agreesWithASCII == true ? table : nil
        let isScannable = encoding.isUTF8 || codePage != nil
        let size = original.knownSize ?? 0
        hasEndMark = try isScannable && original.bytes(in: size - 2..<size) == [.lineFeed, 0x1A]
        source =
            hasEndMark
            ? SourcePrefix(source: original, knownSize: size - 1)
            : isScannable
                ? original : try SpooledSource(TranscodingStream(original, from: encoding))
        start = isScannable ? encoding.markLength : 0
    }

    var isTranscoded: Bool { !encoding.isUTF8 && codePage == nil }

    var warnings: [Warning] {
        guard let rival = encoding.rival else { return [] }
        let message = tr(
            "The encoding is not certain: the text is read as %s, and could be %s", encoding.name,
            rival)
        return [Warning(message: message, row: nil)]
    }

    /// What is known only once all of the text has been read.
    var closingWarnings: [Warning] {
        let message = tr("The bytes after the end of the gzip data are left out")
        return original.hasTrailingBytes ? [Warning(message: message, row: nil)] : []
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// How many characters of several bytes are valid UTF-8, and how many bytes are not. A character
    /// cut off at either end counts as neither if `isExcerpt`.
    func countUTF8(isExcerpt: Bool) -> (valid: Int, invalid: Int) {
        guard reduce(0, |) >= 0x80 else { return (0, 0) }
        var (valid, invalid, index) = (
            0, 0, isExcerpt ? prefix(3).prefix(while: UTF8.isContinuation).count : 0
        )
        while index < count {
            let byte = self[index]
            index += 1
            guard byte >= 0x80 else { continue }
            let needed =
                (0xC2...0xDF).contains(byte)
                ? 1 : (0xE0...0xEF).contains(byte) ? 2 : (0xF0...0xF4).contains(byte) ? 3 : 0
            let found = self[index...].prefix(needed).prefix(while: UTF8.isContinuation).count
            index += found
            if needed > 0, found == needed {
                valid += 1
            } else if !isExcerpt || index < count {
                invalid += 1
            }
        }
        return (valid, invalid)
    }
}

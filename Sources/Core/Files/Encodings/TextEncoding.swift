/// How a file's text is encoded.
package struct TextEncoding: Equatable, Sendable {
    package static let utf8: TextEncoding = TextEncoding()
    package static let utf8BOM: [UInt8] = [0xEF, 0xBB, 0xBF]

    /// A name that iconv knows, in capitals.
    package var name: String = "UTF-8"
    /// The length of the byte order mark, or 0.
    var bomLength: Int = 0
    /// Set if the text is not UTF-8, and neither a mark nor the user has said what it is.
    package var guess: EncodingGuess?
    /// Whether it was told from bytes that are all valid in it. If not, the reader should look out for others.
    package var isProven: Bool = true
    /// Whether it is taken for UTF-8 only because the parts that were looked at are ASCII.
    package var isAssumed: Bool = false

    package var isUTF8: Bool { name == "UTF-8" }
    /// Such text has only one spelling, so valid text comes back from UTF-8 with the bytes that it had.
    package var isUTF16: Bool { name.hasPrefix("UTF-16") }
}

/// A file's text, ready to scan: its punctuation is ASCII, and the rest UTF-8 or a code page.
package struct ScannableText: Sendable {
    package let source: any ByteSource
    /// The bytes in the file's own encoding.
    package let original: any ByteSource
    package let encoding: TextEncoding
    package let codePage: CodePage?
    /// Where the text starts, after any mark.
    package let start: Int
    /// Whether `source` leaves out the Ctrl+Z that DOS programs write after the last line.
    package let hasEndMark: Bool

    package init(
        _ original: any ByteSource, encoding: TextEncoding = .utf8,
        allowsCodePage: Bool = true
    ) throws {
        self.original = original
        self.encoding = encoding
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
        start = isScannable ? encoding.bomLength : 0
    }

    var isTranscoded: Bool { !encoding.isUTF8 && codePage == nil }

    /// The same text with a guess for its encoding, once a block has turned out not to be UTF-8. Every record stays
    /// where it is, so an encoding that would have to be converted first is not taken up.
    package func guessingEncoding(from block: Range<Int>) throws -> ScannableText {
        var found = try TextEncoding(of: original, strayBytesIn: block)
        if var guess = found.guess, try CodePage(found.name)?.agreesWithASCII != true {
            guess.name = "UTF-8"
            found = TextEncoding(guess: guess)
        }
        return try ScannableText(original, encoding: found)
    }

    package var hasTrailingBytes: Bool { original.hasTrailingBytes }
}

extension UnsafeBufferPointer<UInt8> {
    /// How many characters of several bytes are valid UTF-8, and how many bytes are not. A character
    /// cut off at either end counts as neither if `isExcerpt`.
    package func countUTF8(isExcerpt: Bool) -> (valid: Int, invalid: Int) {
        guard reduce(0, |) >= 0x80 else { return (0, 0) }
        var valid = 0
        var invalid = 0
        var index = isExcerpt ? prefix(3).prefix(while: UTF8.isContinuation).count : 0
        while index < count {
            if let baseAddress, index &+ 8 <= count {
                let highBits =
                    UnsafeRawPointer(baseAddress + index).loadUnaligned(as: UInt64.self)
                    .littleEndian & 0x8080_8080_8080_8080
                guard highBits != 0 else {
                    index &+= 8
                    continue
                }
                index &+= highBits.trailingZeroBitCount >> 3
            }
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

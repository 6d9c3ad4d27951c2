/// Finds a file's encoding: the one that was chosen or marked, UTF-8 if the text is valid, and otherwise a guess.
extension TextEncoding {
    private static let marks: [(bytes: [UInt8], name: String)] = [
        (utf8BOM, "UTF-8"), ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"),
        ([0xFF, 0xFE], "UTF-16LE"), ([0xFE, 0xFF], "UTF-16BE"),
    ]
    /// Spellings that people use and iconv does not know.
    private static let aliases: [String: String] = [
        "UTF8": "UTF-8", "UTF-8-SIG": "UTF-8", "UTF16": "UTF-16", "UTF-16-LE": "UTF-16LE",
        "UTF-16-BE": "UTF-16BE", "LATIN-1": "ISO-8859-1",
        "SHIFT-JIS": "CP932", "SJIS": "CP932", "MAC-ROMAN": "MACINTOSH", "MACROMAN": "MACINTOSH",
    ]
    /// A larger file is judged by excerpts, so that its first rows need not wait for its last.
    private static let largestReadWhole = 8 << 20
    private static let headSize = 1 << 20
    private static let excerptSize = 64 << 10
    /// Enough bytes to hold a word that crosses the edge of a block.
    private static let wordMargin = 256

    package init(of source: any ByteSource, chosen: String?) throws {
        let start = try source.bytes(in: 0..<4)
        let mark = Self.marks.first { start.starts(with: $0.bytes) }
        let name = chosen.map {
            Self.aliases[$0.uppercased().replacing("_", with: "-")] ?? $0.uppercased()
        }
        if let mark, mark.name.hasPrefix(name ?? "") {
            self.init(name: mark.name, bomLength: mark.bytes.count)
        } else if let name {
            self.init(name: name == "UTF-16" ? "UTF-16LE" : name, isProven: name != "UTF-8")
        } else {
            try self.init(judging: source)
        }
    }

    /// For text that was assumed to be UTF-8, and has other bytes in `block`.
    init(of source: any ByteSource, strayBytesIn block: Range<Int>) throws {
        let more = source.knownSize == nil ? Self.wordMargin : Self.headSize
        let range = max(block.lowerBound - Self.wordMargin, 0)..<block.upperBound + more
        self.init(guess: EncodingGuess(for: [try Self.excerpt(range, of: source)]))
    }

    init(guess: EncodingGuess) {
        self.init(name: guess.name, guess: guess, isProven: guess.name != "UTF-8")
    }

    private init(judging source: any ByteSource) throws {
        var ranges = [0..<Self.headSize]
        if let size = source.knownSize {
            let ends = (1...8).map { size * $0 / 8 }
            ranges =
                size <= Self.largestReadWhole
                ? [0..<size] : ranges + ends.map { $0 - Self.excerptSize..<$0 }
        }
        let excerpts = try ranges.map { try Self.excerpt($0, of: source) }
        var isASCII = true
        for excerpt in excerpts {
            let isPlain: Bool? = excerpt.withUnsafeBufferPointer { bytes in
                guard var text = try? UTF8Span(validating: bytes.span) else { return nil }
                return text.checkForASCII()
            }
            guard let isPlain else {
                self.init(guess: EncodingGuess(for: excerpts))
                return
            }
            isASCII = isASCII && isPlain
        }
        let end = ranges[0].upperBound
        let isAssumed = try isASCII && source.size(upTo: end + 1) > end
        self.init(isProven: !isAssumed, isAssumed: isAssumed)
    }

    /// The bytes of a range, without any word that its edges cut, since they may also cut a character.
    private static func excerpt(_ range: Range<Int>, of source: any ByteSource) throws
        -> ArraySlice<UInt8>
    {
        var bytes = try source.bytes(in: range)[...]
        if range.lowerBound > 0 { bytes = bytes.drop { !$0.separatesWords } }
        guard try source.size(upTo: range.upperBound + 1) > range.upperBound else { return bytes }
        return bytes.dropLast(bytes.reversed().prefix { !$0.separatesWords }.count)
    }
}

import CUchardet
import Translation

/// The encoding that uchardet names for text that is not UTF-8, with words by which the user can check it.
package struct EncodingGuess: Equatable, Sendable {
    /// Windows extends these encodings, and files that carry the one name are written in the other. Without this,
    /// a euro sign beyond the sample would be a control character, and a Japanese backslash a yen sign.
    private static let supersets: [String: String] = [
        "ISO-8859-1": "WINDOWS-1252", "ISO-8859-9": "WINDOWS-1254", "TIS-620": "WINDOWS-874",
        "ISO-8859-11": "WINDOWS-874", "SHIFT_JIS": "CP932", "EUC-KR": "CP949", "UHC": "CP949",
    ]
    /// The common encodings of one byte a character. Many of them agree on most letters.
    private static let rivals: [String] = [
        "WINDOWS-1252", "ISO-8859-15", "MACINTOSH", "CP850", "WINDOWS-1250", "ISO-8859-2",
        "ISO-8859-16", "WINDOWS-1257", "ISO-8859-13", "WINDOWS-1254", "WINDOWS-1251", "KOI8-R",
        "WINDOWS-1253", "ISO-8859-7",
    ]
    private static let sampleSize = 16 << 10
    private static let longestWord = 20

    /// A name that iconv knows. It is UTF-8 if uchardet has no other.
    package var name: String
    /// The file's bytes from the start of each word on. Where a word ends depends on the encoding.
    private let wordBytes: [[UInt8]]

    init(for excerpts: [ArraySlice<UInt8>]) {
        let sample = Self.linesOutsideASCII(in: excerpts)
        let detector = uchardet_new()
        defer { uchardet_delete(detector) }
        uchardet_handle_data(detector, sample.map { CChar(bitPattern: $0) }, sample.count)
        uchardet_data_end(detector)
        let named = String(cString: uchardet_get_charset(detector)).uppercased()
        let isNoOther = named.isEmpty || named == "ASCII" || named.hasPrefix("UTF")
        name = isNoOther ? "UTF-8" : Self.supersets[named] ?? named
        let pieces = sample.split(whereSeparator: \.separatesWords)
        // Text that is read as UTF-8 after all is in doubt only where it is not valid.
        let invalid =
            isNoOther ? pieces.filter { String(validating: $0, as: UTF8.self) == nil } : []
        let first = Self.mostTellingWord(among: invalid.isEmpty ? pieces : invalid)
        let page = isNoOther ? nil : try? CodePage(name)
        wordBytes = page.map { Self.words(after: first, tellingApart: $0, in: excerpts) } ?? [first]
    }

    /// What the user is always told, since the guess may be wrong.
    package var message: String {
        let quoted = (words(in: name) ?? [""]).map { "“\($0)”" }.joined(separator: ", ")
        return tr("The encoding is a guess: read as %s, the file has %s", name, quoted)
    }

    /// The words as an encoding reads them, with U+FFFD for bytes that do not fit. Nil if iconv lacks the encoding.
    package func words(in encoding: String) -> [String]? {
        guard let decoder = try? TextEncoding(name: encoding).makeDecoder() else { return nil }
        return wordBytes.map { bytes in
            let text = String(
                decoding: decoder.convert(bytes, isLast: true, limit: .max).text, as: UTF8.self)
            let word = text.prefix { !$0.isASCII || $0.isLetter || $0.isNumber }
            return String(word.prefix(Self.longestWord))
        }
    }

    /// The first word, and another for each rival that reads those before it alike, but not the whole text. So if all the
    /// words look right, no common encoding would read the text better.
    private static func words(
        after first: [UInt8], tellingApart page: CodePage, in excerpts: [ArraySlice<UInt8>]
    ) -> [[UInt8]] {
        func shown(_ bytes: some Sequence<UInt8>) -> [UInt8] {
            Array(bytes.prefix { $0 >= 0x80 || $0.isLetter || $0.isDigit }.prefix(longestWord))
        }
        var isMet = [Bool](repeating: false, count: 256)
        var candidates: [[UInt8]] = []
        for excerpt in excerpts {
            for index in excerpt.indices where excerpt[index] >= 0x80 && !isMet[Int(excerpt[index])]
            {
                isMet[Int(excerpt[index])] = true
                let lead = shown(excerpt[..<index].suffix(longestWord / 2).reversed())
                candidates.append(shown(excerpt[(index - lead.count)...].prefix(longestWord)))
            }
        }
        var words = [shown(first)]
        for rival in rivals.compactMap({ try? CodePage($0) }) {
            func differs(_ word: [UInt8]) -> Bool {
                page.decode(word[...]) != rival.decode(word[...])
            }
            if !words.contains(where: differs), let word = candidates.first(where: differs) {
                words.append(word)
            }
        }
        return words
    }

    /// The first of the words with the most different bytes outside ASCII, since a wrong encoding shows best there.
    private static func mostTellingWord(among pieces: [ArraySlice<UInt8>]) -> [UInt8] {
        var best: (bytes: [UInt8], variety: Int) = ([], 0)
        for piece in pieces {
            guard let first = piece.firstIndex(where: { $0 >= 0x80 }) else { continue }
            let lead = piece[..<first].reversed().prefix { $0.isLetter || $0.isDigit }
            let start = first - min(lead.count, longestWord / 2)
            let bytes = piece[start...].prefix(4 * longestWord)
            let variety = Set(bytes.prefix(longestWord).filter { $0 >= 0x80 }).count
            if variety > best.variety { best = (Array(bytes), variety) }
        }
        return best.bytes
    }

    /// The first lines that are not ASCII, since uchardet is slow and the others tell it nothing. A long line is
    /// taken in pieces.
    private static func linesOutsideASCII(in excerpts: [ArraySlice<UInt8>]) -> [UInt8] {
        var sample: [UInt8] = []
        for excerpt in excerpts {
            var rest = excerpt
            while sample.count < sampleSize, let first = rest.firstIndex(where: { $0 >= 0x80 }) {
                let before = rest[..<first].suffix(40)
                let start = before.lastIndex(where: \.isLineEnd).map { $0 + 1 } ?? before.startIndex
                let piece = rest[first...].prefix(400).prefix { !$0.isLineEnd }
                let end = rest[piece.endIndex...].prefix(sampleSize).prefix { !$0.separatesWords }
                sample += rest[start..<end.endIndex] + [.lineFeed]
                rest = rest[end.endIndex...]
            }
        }
        return sample
    }
}

extension UInt8 {
    /// Whether it is a space or a mark that is never part of a longer character, in any encoding built on ASCII.
    var separatesWords: Bool { self < 0x40 && !isDigit }
}

import CUchardet
import Translation

/// The encoding that uchardet names for text that is not UTF-8, with a word by which the user can check it.
package struct EncodingGuess: Equatable, Sendable {
    /// Windows extends these encodings, and files that carry the one name are written in the other. Without this,
    /// a euro sign beyond the sample would be a control character, and a Japanese backslash a yen sign.
    private static let supersets: [String: String] = [
        "ISO-8859-1": "WINDOWS-1252", "ISO-8859-9": "WINDOWS-1254", "TIS-620": "WINDOWS-874",
        "ISO-8859-11": "WINDOWS-874", "SHIFT_JIS": "CP932", "EUC-KR": "CP949", "UHC": "CP949",
    ]
    private static let sampleSize = 16 << 10
    private static let longestWord = 20

    /// A name that iconv knows. It is UTF-8 if uchardet has no other.
    package var name: String
    /// The file's bytes from the start of the word on. Where the word ends depends on the encoding.
    private let wordBytes: [UInt8]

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
        wordBytes = Self.mostTellingWord(among: invalid.isEmpty ? pieces : invalid)
    }

    /// What the user is always told, since the guess may be wrong.
    package var message: String {
        tr("The encoding is a guess: read as %s, the file has “%s”", name, word(in: name) ?? "")

    }

    /// The word as an encoding reads it, with U+FFFD for bytes that do not fit. Nil if iconv lacks the encoding.
    package func word(in encoding: String) -> String? {
        guard let decoder = try? TextEncoding(name: encoding).makeDecoder() else { return nil }
        let text = String(
            decoding: decoder.convert(wordBytes, isLast: true, limit: .max).text, as: UTF8.self)
        let word = text.prefix { !$0.isASCII || $0.isLetter || $0.isNumber }
        return String(word.prefix(Self.longestWord))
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

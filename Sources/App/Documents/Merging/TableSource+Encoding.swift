import RowanExecution
import RowanFiles
import RowanFormatKit

/// A legacy encoding is a guess, and one new word can change it. So the versions of a file are read in one encoding, unless a
/// version shows that it was converted.
extension TableSource {
    /// What a text's bytes say of its encoding.
    private enum Evidence: Equatable {
        case ascii
        /// It has a byte order mark, or is valid UTF-8 and not just ASCII.
        case unicode
        /// With its number of bytes that are not ASCII, and whether most of those would be valid UTF-8.
        case legacy(count: Int, isMostlyUTF8: Bool)
    }

    /// What a version that was converted to Unicode is likely to have been before.
    private static let commonEncodings = [
        "WINDOWS-1252", "ISO-8859-15", "WINDOWS-1250", "ISO-8859-2", "WINDOWS-1251", "KOI8-R",
        "WINDOWS-1253", "WINDOWS-1254", "WINDOWS-1255", "WINDOWS-1256", "WINDOWS-1257",
        "WINDOWS-874", "MACINTOSH", "CP850", "CP932", "EUC-JP", "GB18030", "BIG5", "CP949",
    ]

    /// This version of a file, read in the encoding of another that is open already.
    package func readInEncoding(of other: TableSource) throws -> TableSource {
        let current = try other.hasLegacyEncoding ? other.summary.encoding : nil
        return try reading(in: Self.encodings(of: [other, self], legacy: current)[1])
    }

    /// With nil, it stays as it is.
    func reading(in encoding: String?) throws -> TableSource {
        guard let encoding, encoding != summary.encoding, options.encoding == nil else {
            return self
        }
        var options = options
        options.encoding = encoding
        return try reopened(with: options)
    }

    /// The encoding for each of some versions. The guess is that of the one with the most to go by, unless `legacy` is
    /// given or a converted version settles it. A version in ASCII goes with the last of the others, whose cells it may be given.
    static func encodings(of versions: [TableSource], legacy: String? = nil) throws -> [String?] {
        guard try versions.contains(where: { try $0.hasLegacyEncoding || $0.encodingGuess != nil })
        else {
            return versions.map { _ in nil }
        }
        let evidence = try versions.map { try $0.evidence() }
        let hasUTF8 = zip(versions, evidence).contains {
            $1 == .unicode && $0.summary.encoding == "UTF-8"
        }
        var best: (count: Int, name: String)?
        for case (let version, .legacy(let count, _)) in zip(versions, evidence)
        where try version.hasLegacyEncoding && count > best?.count ?? 0 {
            best = (count, version.summary.encoding)
        }
        let converted = zip(versions, evidence).first { $1 == .unicode }?.0
        let settled = try converted?.encoding(
            explaining: versions.compactMap(\.encodingGuess), preferring: best?.name)
        let names = evidence.map { found -> String? in
            guard case .legacy(_, let isMostlyUTF8) = found else { return nil }
            // One stray byte does not make the rest of a file something else.
            return isMostlyUTF8 && hasUTF8 ? "UTF-8" : legacy ?? settled ?? best?.name
        }
        let last = evidence.lastIndex { $0 != nil && $0 != .ascii }
        return evidence.indices.map {
            evidence[$0] == .ascii ? last.flatMap { names[$0] } : names[$0]
        }
    }

    /// The first encoding in which the words of one of the guesses are found near the start of this text.
    private func encoding(explaining guesses: [EncodingGuess], preferring likeliest: String?)
        throws -> String?
    {
        guard let origin else { return nil }
        let text = try SourceInput(origin, at: location, options: options).text().source.bytes(
            in: 0..<1 << 20)
        return ((likeliest.map { [$0] } ?? []) + Self.commonEncodings).first { name in
            guesses.compactMap { $0.words(in: name) }.contains { words in
                words.allSatisfy {
                    !$0.allSatisfy(\.isASCII) && text.firstRange(of: $0.utf8) != nil
                }
            }
        }
    }

    /// Bytes that are not UTF-8 may come to light only as the file is counted.
    private var hasLegacyEncoding: Bool {
        get throws {
            guard format.settings.contains(.encoding) else { return false }
            try waitUntilCounted()
            return !summary.encoding.hasPrefix("UTF-")
        }
    }

    /// Nil for a format that is not text.
    private func evidence() throws -> Evidence? {
        guard format.settings.contains(.encoding), let origin else { return nil }
        let input = try SourceInput(origin, at: location, options: options)
        let isWide = summary.encoding.hasPrefix("UTF-") && summary.encoding != "UTF-8"
        guard !isWide, !input.head.starts(with: TextEncoding.utf8BOM) else { return .unicode }
        let size = try input.bytes.size(upTo: .max)
        var valid = 0
        var invalid = 0
        try input.bytes.copy { piece in
            let counts = piece.countUTF8(isExcerpt: piece.count < size)
            valid += counts.valid
            invalid += counts.invalid
        }
        guard invalid > 0 else {
            return valid > 0 ? .unicode : try hasLegacyEncoding ? nil : .ascii
        }
        return .legacy(count: invalid + 2 * valid, isMostlyUTF8: valid > invalid)
    }
}

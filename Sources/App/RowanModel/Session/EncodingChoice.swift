import RowanFiles

/// An encoding that the user can choose in place of a guess.
struct EncodingChoice {
    private static let mostWords = 6

    /// As iconv knows it.
    let name: String
    let title: String
    /// Some words of the text, as it reads them.
    let words: String

    /// The guesses for some files, and then the common encodings that can read the words of them all.
    static func all(for guesses: [EncodingGuess]) -> [EncodingChoice] {
        let guessed = guesses.map(\.name)
        let common = FormatSetting.encodings.filter { !$0.value.hasPrefix("UTF-16") }
        return (guessed + common.map(\.value)).withoutRepeats.compactMap { name in
            let words = guesses.flatMap { $0.words(in: name) ?? [] }.withoutRepeats
            guard guessed.contains(name) || !words.isEmpty && words.allSatisfy(\.isReadable)
            else { return nil }
            return EncodingChoice(
                name: name, title: common.first { $0.value == name }?.key ?? name,
                words: words.prefix(mostWords).joined(separator: ", ").escapingControls)
        }
    }
}

extension [String] {
    fileprivate var withoutRepeats: [String] {
        var seen = Set<String>()
        return filter { seen.insert($0).inserted }
    }
}

extension String {
    /// Whether it has no trace of bytes that its encoding has no character for.
    fileprivate var isReadable: Bool {
        !unicodeScalars.contains {
            $0 == "\u{FFFD}" || [.control, .privateUse].contains($0.properties.generalCategory)
        }
    }
}

/// The capitals that names have inside a word, as in O'Neil, C.R., McDonald and Henry III. ICU's title case
/// keeps only the first of each word.
enum NameCapitals {
    private static let numerals: Set<Substring> = ["II", "III", "IV", "VII", "VIII"]

    /// A quick test that passes over most cells.
    static func mayApply(to text: UnsafeBufferPointer<UInt8>) -> Bool {
        zip(text, text.dropFirst()).contains { byte, next in
            byte == .singleQuote || byte == .period || byte >= 0x80
                || byte.lowercased == UInt8(ascii: "m") && next.lowercased == UInt8(ascii: "c")
                || next != next.lowercased && byte.isLetter
                    && (byte == byte.lowercased || "IV".utf8.contains(next))
        }
    }

    /// `titled` is ICU's title case of `original`.
    static func restored(in titled: String, from original: String) -> String {
        let pieces = pieces(of: titled)
        let originals = self.pieces(of: original)
        guard pieces.count == originals.count else { return titled }
        return pieces.indices.map { index -> String in
            let word = pieces[index]
            guard word.first?.isLetter == true else { return String(word) }
            if numerals.contains(originals[index]) || hasInnerCapital(originals[index]) {
                return String(originals[index])
            }
            if word.hasPrefix("Mc"), word.count > 4 { return "Mc" + capitalized(word.dropFirst(2)) }
            return index >= 2 && startsName(word, after: pieces[index - 2], mark: pieces[index - 1])
                && (index < 4 || pieces[index - 3] != "@") ? capitalized(word) : String(word)
        }.joined()
    }

    /// Runs of letters, and runs of anything else.
    private static func pieces(of text: String) -> [Substring] {
        var pieces: [Substring] = []
        var rest = text[...]
        while let first = rest.first {
            let piece = rest.prefix { $0.isLetter == first.isLetter }
            pieces.append(piece)
            rest = rest[piece.endIndex...]
        }
        return pieces
    }

    /// Whether someone has typed it with care, as MacLeod, DeVito and iPhone are.
    private static func hasInnerCapital(_ word: Substring) -> Bool {
        let inner = word.indices.dropFirst().filter { word[$0].isUppercase }
        guard inner.count == 1, word[..<inner[0]].last?.isLowercase == true else { return false }
        return word[inner[0]...].count > 2
            && (word.first?.isUppercase == true || word[..<inner[0]].count == 1)
    }

    /// Whether it follows an initial and its full stop, or O', D' or L'.
    private static func startsName(_ word: Substring, after previous: Substring, mark: Substring)
        -> Bool
    {
        guard previous.count == 1 else { return false }
        return mark == "."
            || ["'", "’"].contains(mark) && ["O", "D", "L"].contains(previous) && word.count > 2
    }

    private static func capitalized(_ word: Substring) -> String {
        word.prefix(1).uppercased() + word.dropFirst()
    }
}

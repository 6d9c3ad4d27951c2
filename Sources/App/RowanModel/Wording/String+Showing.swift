extension String {
    /// On one line, and fit for a label.
    package func shortened(to length: Int) -> String {
        // One character may be made of any number of marks.
        let start = Substring(unicodeScalars.prefix(4 * length)).prefix(length)
        return String(start.map { $0.isNewline || $0 == "\0" || $0 == "\t" ? " " : $0 })
            + (start.utf8.count == utf8.count ? "" : "…")
    }

    /// Cut short, and with a mark for each space at its ends, which could not be seen otherwise.
    package var showingSpaces: String {
        let text = String(unicodeScalars.prefix(300))
        let inner = text.trimmed
        return String(repeating: "␣", count: text[..<inner.startIndex].count) + inner
            + String(repeating: "␣", count: text[inner.endIndex...].count)
    }

    /// Whether its first letter is of a script such as Arabic or Hebrew.
    package var isRightToLeft: Bool {
        guard utf8.prefix(16).contains(where: { $0 >= 0xD6 }),
            let letter = unicodeScalars.prefix(16).first(where: \.properties.isAlphabetic)
        else { return false }
        return [0x590...0x8FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFF].contains {
            $0.contains(letter.value)
        }
    }
}

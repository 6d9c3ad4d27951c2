extension String {
    /// On one line, and fit for a label.
    func shortened(to length: Int) -> String {
        String(prefix(length).map { $0.isNewline || $0 == "\0" ? " " : $0 })
            + (dropFirst(length).isEmpty ? "" : "…")
    }

    /// Whether its first letter is of a script such as Arabic or Hebrew.
    var isRightToLeft: Bool {
        guard utf8.prefix(16).contains(where: { $0 >= 0xD6 }),
            let letter = unicodeScalars.prefix(16).first(where: \.properties.isAlphabetic)
        else { return false }
        return [0x590...0x8FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFF].contains {
            $0.contains(letter.value)
        }
    }
}

/// The marks that stand in a cell for a value that is not known.
package enum MissingValue {
    private static let words: Set<String> = [
        "na", "n/a", "n.a.", "n.a", "<na>", "n/d", "n.d.", "k.a.", "nan", "-nan", "nat", "null",
        "none", "nil", "\\n",
        "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!",
    ]

    /// Whether the cell stands for a missing value, as an empty one does too.
    package static func isMark(_ cell: String) -> Bool {
        guard cell.utf8.count <= 24, !cell.utf8.contains(where: { $0.isDigit && $0 != 0x30 }) else {
            return false
        }
        let text = cell.trimmed
        return text.count <= 4 && text.allSatisfy(".-–—…:*?_/".contains)
            || words.contains(text.lowercased())
    }

    /// A letter such as "x" or "[c]", which statistics offices put for a figure that they hold back. Among
    /// anything but numbers it is a value.
    package static func isFootnote(_ cell: String) -> Bool {
        guard cell.utf8.count <= 12, cell.utf8.first?.isDigit != true, case let text = cell.trimmed,
            let first = text.first,
            let last = text.last
        else { return false }
        let isBracketed = "([".contains(first) && ")]".contains(last)
        let letters = isBracketed ? text.dropFirst().dropLast() : text
        return (1...(isBracketed ? 3 : 1)).contains(letters.count)
            && letters.allSatisfy { $0.isLetter || $0.isSymbol }
    }
}

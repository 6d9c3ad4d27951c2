extension Int {
    /// The number with commas between thousands, for messages.
    package var grouped: String {
        var digits = String(magnitude)
        for offset in stride(from: digits.count - 3, to: 0, by: -3) {
            digits.insert(",", at: digits.index(digits.startIndex, offsetBy: offset))
        }
        return self < 0 ? "-" + digits : digits
    }

    /// "1 row", "2,000 rows".
    package func counting(_ noun: String) -> String {
        "\(grouped) \(noun)\(self == 1 ? "" : "s")"
    }
}

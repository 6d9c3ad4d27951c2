// What editors write: a value in the words, marks and order that the column's cells have. `old` is
// the cell's own text.
extension Column {
    private static let togglePairs: [(on: String, off: String)] = [
        ("true", "false"), ("yes", "no"), ("y", "n"), ("t", "f"), ("on", "off"), ("ja", "nein"),
        ("ja", "nej"),
        ("ja", "nee"), ("oui", "non"), ("sí", "no"), ("wahr", "falsch"), ("vrai", "faux"),
        ("1", "0"),
    ]

    package func text(forToggle isOn: Bool, replacing old: String) -> String {
        let models = ([old] + profile.categories).filter { value(of: $0) != nil }
        if let same = models.first(where: { value(of: $0) == .toggle(isOn) }) { return same }
        guard let other = models.first?.trimmed,
            let pair = Self.togglePairs.first(where: {
                (isOn ? $0.off : $0.on) == other.lowercased()
            })
        else { return String(isOn) }
        return (isOn ? pair.on : pair.off).inCase(of: other)
    }

    package func text(forStars stars: Int, replacing old: String) -> String {
        let models = ([old] + profile.examples).filter { value(of: $0) != nil }
        let mark: Character = spelling.hasDecimalComma ? "," : "."
        let places = models.map { $0.trimmed.drop { $0 != mark }.dropFirst().count }.min() ?? 0
        return String(stars)
            + (places > 0 ? String(mark) + String(repeating: "0", count: places) : "")
    }

    /// A time in `old` stays. Nil for a day that does not exist.
    package func text(forYear year: Int, month: Int, day: Int, replacing old: String) -> String? {
        guard let date = Timestamp(year: year, month: month, day: day) else { return nil }
        let time = DateSpeller(models: [old], spelling: spelling)?.time ?? ""
        return text(for: date, followedBy: time, replacing: old) ?? date.isoDay
    }

    /// The old cell may be the odd one out, so it is the model only where the column has no other.
    private func text(for date: Timestamp, followedBy time: Substring, replacing old: String)
        -> String?
    {
        let speller =
            DateSpeller(models: profile.examples, spelling: spelling)
            ?? DateSpeller(models: [old], spelling: spelling)
        guard let text = speller.map({ $0.spell(date) + time }),
            case .date(let read)? = value(of: text), read.isoDay == date.isoDay
        else { return nil }
        return text
    }

    /// What the user typed, with a plain number or an ISO date put in the column's spelling. All else
    /// stays as it is.
    package func text(forTyped typed: String, replacing old: String) -> String {
        switch (type, value(of: typed)) {
        case (.integer, nil), (.decimal, nil), (.rating, nil):
            let isPlain = typed.allSatisfy { "0123456789.-".contains($0) } && Double(typed) != nil
            return spelling.hasDecimalComma && isPlain ? typed.replacing(".", with: ",") : typed
        case (.date, .date(let date)?) where typed == date.isoDay,
            (.datetime, .date(let date)?) where typed == date.isoDay:
            return text(for: date, followedBy: "", replacing: old) ?? typed
        case (.toggle, .toggle(let isOn)?):
            return text(forToggle: isOn, replacing: old)
        default:
            return typed
        }
    }
}

extension String {
    /// A word in lower case, put in capitals or given one as `model` is.
    func inCase(of model: Substring) -> String {
        guard model.first?.isUppercase == true else { return self }
        return model.dropFirst().contains(where: \.isLowercase)
            ? prefix(1).uppercased() + dropFirst() : uppercased()
    }
}

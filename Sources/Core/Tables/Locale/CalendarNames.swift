/// The names of months and weekdays. English is built in, and the other languages are read from ICU when
/// a word first calls for them.
enum CalendarNames {
    /// The twelve months in one of a language's forms, such as its abbreviations.
    private struct Form {
        let language: String
        let names: [String]
    }

    private struct Name {
        let word: String
        let month: Int
        let form: Int
    }

    static let englishMonths: [[UInt8]] = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september",
        "october", "november", "december",
    ].map { Array($0.utf8) }

    static let englishDays: [[UInt8]] = [
        "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
    ].map { Array($0.utf8) }

    private static let forms: [Form] = LocaleData.locales.flatMap { locale in
        ["format/wide", "format/abbreviated", "stand-alone/wide", "stand-alone/abbreviated"]
            .compactMap { form in
                let names = LocaleData.entries(
                    at: "calendar/gregorian/monthNames/\(form)", in: locale)
                return names.count == 12
                    ? Form(
                        language: String(locale.prefix { $0 != "_" }),
                        names: names.map { word(in: $0.text) }) : nil
            }
    }

    /// The names, grouped by their first three letters.
    private static let names: [String: [Name]] = {
        var names: [String: [Name]] = [:]
        for (form, entry) in forms.enumerated() {
            for (word, month) in zip(entry.names, 1...) {
                names[String(word.prefix(3)), default: []].append(
                    Name(word: word, month: month, form: form))
            }
        }
        // Windows shortens "März" in a way of its own.
        names["mrz"] = names["mär"]?.map { Name(word: "mrz", month: 3, form: $0.form) }
        return names
    }()

    private static let weekdays: Set<String> = Set(
        LocaleData.locales.flatMap { locale in
            ["wide", "abbreviated"].flatMap {
                LocaleData.entries(at: "calendar/gregorian/dayNames/format/\($0)", in: locale)
            }
        }.map { word(in: $0.text) })

    /// Any start of three letters or more will do.
    static func englishMonth(_ word: some Collection<UInt8>) -> Int? {
        word.count < 3
            ? nil
            : englishMonths.firstIndex { $0.starts(with: word.lazy.map(\.lowercased)) }.map {
                $0 + 1
            }
    }

    /// With no language, only a name as ICU has it counts, and no shorter start of it.
    static func month(_ word: some Collection<UInt8>, in language: String?) -> Int? {
        guard let language else {
            return englishMonth(word) ?? candidates(for: word, allowsStart: false).first?.month
        }
        let months = Set(
            candidates(for: word, allowsStart: true).filter { forms[$0.form].language == language }
                .map(\.month))
        return months.count == 1 ? months.first : months.isEmpty ? englishMonth(word) : nil
    }

    /// Those in which a word is a month's name.
    static func languages(ofMonth word: some Collection<UInt8>) -> Set<String> {
        Set(candidates(for: word, allowsStart: false).map { forms[$0.form].language })
    }

    /// A month's name in lower case, in the form that has most of `models`.
    static func name(ofMonth month: Int, in language: String, like models: [String]) -> String? {
        let words = Set(models.map { $0.lowercased() })
        return forms.filter { $0.language == language }.max {
            $0.names.count(where: words.contains) < $1.names.count(where: words.contains)
        }?
        .names[month - 1]
    }

    static func isEnglishWeekday(_ word: some Collection<UInt8>) -> Bool {
        word.count >= 3 && englishDays.contains { $0.starts(with: word.lazy.map(\.lowercased)) }
    }

    static func isWeekday(_ word: some Collection<UInt8>) -> Bool {
        isEnglishWeekday(word)
            || weekdays.contains(String(decoding: word, as: UTF8.self).lowercased())
    }

    private static func candidates(for bytes: some Collection<UInt8>, allowsStart: Bool) -> [Name] {
        guard bytes.count >= 3 else { return [] }
        let word = String(decoding: bytes, as: UTF8.self).lowercased()
        return (names[String(word.prefix(3))] ?? []).filter {
            ($0.word == word || allowsStart && $0.word.hasPrefix(word))
                && $0.word.allSatisfy(\.isLetter)
        }
    }

    /// Without a full stop, or a word before it as in Catalan's "de gener".
    private static func word(in name: String) -> String {
        var word = String.UnicodeScalarView()
        var isEnded = false
        for scalar in name.unicodeScalars {
            let isBreak = scalar == " " || scalar == "’"
            if isEnded, !isBreak { word.removeAll() }
            isEnded = isBreak
            if !isBreak, scalar != "." { word.append(scalar) }
        }
        return String(word).lowercased()
    }
}

extension Timestamp {
    /// The number of the month that a text names, in any language, counting from 1.
    package static func month(named name: String) -> Int? {
        let word = name.trimmed.utf8
        return CalendarNames.month(word.dropLast(word.last == .period ? 1 : 0), in: nil)
    }
}

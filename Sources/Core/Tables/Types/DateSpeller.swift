/// Writes a date as other dates are written: with their order, marks, padding and month names.
struct DateSpeller {
    private enum Role {
        case year, month, day, monthName, weekday, ordinal
    }

    private struct Model {
        /// Runs of digits, of letters and of anything else, up to the end of the date.
        var pieces: [(text: Substring, role: Role?)] = []
        var time: Substring = ""
    }

    private let model: Model
    private let padsNumbers: Bool
    private let shortensMonths: Bool
    private let language: String?
    private let monthNames: [String]

    /// The first model gives the form. The others settle what it leaves open, as 12 does of padding.
    init?(models texts: [String], spelling: Spelling) {
        let models = texts.compactMap { Self.model(of: $0, spelling: spelling) }
        guard let first = models.first else { return nil }
        let pieces = models.flatMap(\.pieces)
        let numbers = pieces.filter { $0.role == .day || $0.role == .month }.map(\.text)
        let isNamed = first.pieces.contains { $0.role == .monthName }
        model = first
        language = spelling.monthLanguage
        monthNames = pieces.filter { $0.role == .monthName }.map { String($0.text) }
        padsNumbers =
            numbers.first { $0.count == 1 || $0.first == "0" }.map { $0.count == 2 } ?? !isNamed
        shortensMonths =
            pieces.first { $0.role == .monthName && $0.text.lowercased() != "may" }.map {
                $0.text.count <= 3
            } ?? true
    }

    /// What follows the date in the first model.
    var time: Substring { model.time }

    func spell(_ date: Timestamp) -> String {
        func padded(_ number: Int, to length: Int) -> String {
            String(repeating: "0", count: max(length - String(number).count, 0)) + String(number)
        }
        func word(_ bytes: [UInt8], isShort: Bool, like model: Substring) -> String {
            String(decoding: bytes.prefix(isShort ? 3 : .max), as: UTF8.self).inCase(of: model)
        }
        return model.pieces.map { text, role in
            switch role {
            case .year:
                text.count == 2 && Timestamp.twoDigitYears.contains(date.year)
                    ? padded(date.year % 100, to: 2) : padded(date.year, to: 4)
            case .month: padded(date.month, to: padsNumbers ? 2 : 1)
            case .day: padded(date.day, to: padsNumbers ? 2 : 1)
            case .monthName:
                language.flatMap {
                    CalendarNames.name(ofMonth: date.month, in: $0, like: monthNames)?.inCase(
                        of: text)
                }
                    ?? word(
                        CalendarNames.englishMonths[date.month - 1], isShort: shortensMonths,
                        like: text)
            case .weekday:
                word(CalendarNames.englishDays[date.weekday], isShort: text.count < 6, like: text)
            case .ordinal:
                date.day / 10 == 1 ? "th" : [1: "st", 2: "nd", 3: "rd"][date.day % 10] ?? "th"
            case nil: String(text)
            }
        }.joined()
    }

    private static func model(of text: String, spelling: Spelling) -> Model? {
        guard text.withBytes({ DateParser.parse($0, spelling: spelling) })?.hasDay == true else {
            return nil
        }
        let monthWord = text.withBytes(DateParser.monthWord) ?? []
        func kind(_ character: Character) -> Int {
            "年月日년월일".contains(character) ? 0 : character.isNumber ? 1 : character.isLetter ? 2 : 0
        }
        var model = Model()
        var rest = text.trimmed
        var parts = [Int]()
        while let first = rest.first, parts.count < 3 || "日일".contains(first) {
            let piece = parts.count == 3 ? rest.prefix(1) : rest.prefix { kind($0) == kind(first) }
            rest = rest[piece.endIndex...]
            let isMonth = piece.utf8.elementsEqual(monthWord)
            var role: Role? =
                isMonth ? .monthName : ["st", "nd", "rd", "th"].contains(piece) ? .ordinal : nil
            if kind(first) == 2, !isMonth, parts.isEmpty {
                guard CalendarNames.isEnglishWeekday(piece.utf8) else { return nil }
                role = .weekday
            }
            if kind(first) == 1 || isMonth { parts.append(model.pieces.count) }
            model.pieces.append((piece, role))
        }
        let numbers = parts.filter { model.pieces[$0].role == nil }
        guard parts.count == 3, numbers.count >= 2 else { return nil }
        model.time = rest
        let startsWithYear =
            model.pieces[numbers[0]].text.count == 4 || spelling.dateOrder == .yearFirst
        let roles: [Role] =
            numbers.count == 2
            ? (startsWithYear ? [.year, .day] : [.day, .year])
            : startsWithYear
                ? [.year, .month, .day]
                : spelling.dateOrder == .dayFirst ? [.day, .month, .year] : [.month, .day, .year]
        for (index, role) in zip(numbers, roles) { model.pieces[index].role = role }
        return model
    }
}

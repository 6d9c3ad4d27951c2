extension ColumnGuess {
    /// Nil unless the cells are dates.
    mutating func guessDates() -> ColumnType? {
        guard !areVersions else { return nil }
        var guess = self
        let languages = likeliestLanguages()
        guess.monthLanguage = languages.first
        guard let dates = guess.readDates() else {
            let isMixed =
                guess.readAll {
                    guess.date($0, order: .dayFirst) ?? guess.date($0, order: .monthFirst)
                } != nil
            if isMixed { doubt = .mixedDateOrders }
            return nil
        }
        self = guess
        doubt = doubt ?? doubtAboutLanguage(rivals: languages.dropFirst())
        return dates.contains { $0.nanoseconds != nil } ? .datetime : .date
    }

    private func date(_ cell: String, order: Spelling.DateOrder) -> Timestamp? {
        var spelling = spelling()
        spelling.dateOrder = order
        return cell.utf8.count > 80
            ? nil : cell.withBytes { DateParser.parse($0, spelling: spelling) }
    }

    private mutating func readDates() -> [Timestamp]? {
        let readings = Spelling.DateOrder.allCases.map { order in readAll { date($0, order: order) }
        }
        let yearLast = choose(readings[0], readings[1], agree: ==)
        dateOrder = yearLast?.isSecond.map { $0 ? .monthFirst : .dayFirst }
        let usual = yearLast?.values ?? []
        let yearFirst = readings[2]?.compactMap { $0 } ?? []
        if yearFirst.count > usual.count {
            dateOrder = .yearFirst
            doubt = nil
            return yearFirst
        }
        guard yearFirst.count == usual.count,
            let first = readings[dateOrder == .monthFirst ? 1 : 0], let other = readings[2],
            let cell = firstCell(where: first, differsFrom: other, agree: ==)
        else { return yearLast?.values }
        // Both readings fit. The days of one file lie close together, and taken for years they scatter.
        let spans = [usual, yearFirst].map { dates in
            (dates.map(\.dayNumber).max() ?? 0) - (dates.map(\.dayNumber).min() ?? 0)
        }
        if spans[1] * 4 < spans[0] {
            dateOrder = .yearFirst
            doubt = .yearPlace(cell: cell)
            return yearFirst
        }
        if spans[0] * 4 >= spans[1] { doubt = doubt ?? .yearPlace(cell: cell) }
        return usual
    }

    /// Numbers such as 1.2.10 could be dates. They are taken for those only if their first part is written
    /// or varies as a day would.
    private var areVersions: Bool {
        let parts = cells.prefix(200).map { $0.utf8.prefix(12).split(separator: .period) }
        guard parts.allSatisfy({ $0.count == 3 && $0[2].count <= 2 }) else { return false }
        return words.contains("version")
            || Set(parts.map { Array($0[0]) }).count <= 3
                && !parts.contains { $0[0].count == 2 || $0[1].first == 0x30 }
    }

    /// Those that know the most of the months' names. It is empty if English will do.
    private func likeliestLanguages() -> [String] {
        var names = Set<[UInt8]>()
        for (index, cell) in cells.enumerated() where cell.utf8.count <= 80 && names.count < 60 {
            if let word = cell.withBytes(DateParser.monthWord) { names.insert(word) }
            if index == 200, names.isEmpty { break }
        }
        let foreign = names.filter { CalendarNames.englishMonth($0) == nil }
        let counts = Set(foreign.flatMap(CalendarNames.languages)).map { language in
            (
                language: language,
                count: names.count { CalendarNames.month($0, in: language) != nil }
            )
        }
        let most = counts.map(\.count).max()
        // Shorter codes are those of the more widely written languages.
        return counts.filter { $0.count == most }.map(\.language).sorted {
            ($0.count, $0) < ($1.count, $1)
        }
    }

    private func doubtAboutLanguage(rivals: ArraySlice<String>) -> Doubt? {
        let rivals = rivals.filter { $0.count <= monthLanguage?.count ?? 0 }
        guard !rivals.isEmpty else { return nil }
        return cells.prefix(500).first { cell in
            guard let word = cell.withBytes(DateParser.monthWord) else { return false }
            return rivals.contains {
                CalendarNames.month(word, in: $0) != CalendarNames.month(word, in: monthLanguage)
            }
        }.map(Doubt.language)
    }
}

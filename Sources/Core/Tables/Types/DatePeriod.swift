import RowanSupport

/// A span of the calendar by which dates are gathered. Weeks are ISO's: they start on Monday, and belong to the year of their Thursday.
package enum DatePeriod: String, Codable, CaseIterable, Sendable {
    case day, week, month, quarter, year

    /// Such as 2024-03-04, 2024-W10, 2024-03, 2024-Q1 or 2024. Such titles sort as their periods do.
    package func title(of date: Timestamp) -> String {
        switch self {
        case .day: return date.isoDay
        case .month: return String(date.isoDay.prefix(7))
        case .year: return String(date.isoDay.prefix(4))
        case .quarter: return "\(date.isoDay.prefix(4))-Q\((date.month + 2) / 3)"
        case .week:
            let thursday = date.adding(days: 3 - date.weekday) ?? date
            let week =
                (thursday.dayNumber
                    - (Timestamp(year: thursday.year, month: 1) ?? thursday).dayNumber) / 7 + 1
            return "\(thursday.isoDay.prefix(4))-W\(week / 10)\(week % 10)"
        }
    }

    /// The same from an ISO date. Anything else stays as it is.
    package func title(ofDay day: String) -> String {
        DatePeriod.day.firstDay(titled: day).map(title(of:)) ?? day
    }

    /// Nil for a text that is no such title.
    package func firstDay(titled title: String) -> Timestamp? {
        guard title.utf8.count <= 10 else { return nil }
        let numbers =
            title.utf8.split { !$0.isDigit }.compactMap { Int(String(decoding: $0, as: UTF8.self)) }
            + [1, 1, 1]
        guard numbers[1] < 100 else { return nil }
        let first: Timestamp? =
            switch self {
            case .day, .month, .year:
                Timestamp(year: numbers[0], month: numbers[1], day: numbers[2])
            case .quarter: Timestamp(year: numbers[0], month: 3 * numbers[1] - 2, day: 1)
            case .week:
                Timestamp(year: numbers[0], month: 1, day: 4).flatMap {
                    $0.adding(days: 7 * (numbers[1] - 1) - $0.weekday)
                }
            }
        return first.flatMap { self.title(of: $0) == title ? $0 : nil }
    }

    package func lastDay(from first: Timestamp) -> Timestamp? {
        guard self != .day, self != .week else { return first.adding(days: self == .day ? 0 : 6) }
        let month = Timestamp(
            year: first.year, month: first.month + (self == .month ? 0 : self == .quarter ? 2 : 11))
        return month.flatMap { Timestamp(year: $0.year, month: $0.month, day: $0.dayNumbers.count) }
    }

    /// It is the same for the dates of one period.
    @inline(__always) package func number(of date: Timestamp) -> Int {
        switch self {
        case .day: date.dayNumber
        case .week: date.dayNumber - date.weekday
        case .month: date.year * 12 + date.month
        case .quarter: date.year * 4 + (date.month - 1) / 3
        case .year: date.year
        }
    }
}

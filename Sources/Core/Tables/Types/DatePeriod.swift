/// A span of the calendar by which dates are gathered.
package enum DatePeriod: String, Codable, CaseIterable, Sendable {
    case day, month, year

    /// Such as 2024-03, from an ISO date. Anything else stays as it is.
    package func title(ofDay day: String) -> String {
        day.utf8.count == 10
            ? String(day.prefix(self == .year ? 4 : self == .month ? 7 : 10)) : day
    }
}

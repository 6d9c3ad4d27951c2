import FoundationEssentials

/// A day on the Gregorian calendar. It has no time zone, so it is the same day wherever it is shown.
public struct CalendarDate: Hashable, Sendable, CustomStringConvertible {
    /// With all its digits.
    public var year: Int
    /// From 1 for January.
    public var month: Int
    /// From 1.
    public var day: Int

    /// It does not check that the day exists.
    public init(year: Int, month: Int, day: Int) {
        self.year = year
        self.month = month
        self.day = day
    }

    /// The day on which a moment falls in a time zone.
    public init(_ moment: Date, in timeZone: TimeZone = .current) {
        let parts = Calendar(identifier: .gregorian).dateComponents(in: timeZone, from: moment)
        self.init(year: parts.year ?? 1, month: parts.month ?? 1, day: parts.day ?? 1)
    }

    /// As in ISO 8601.
    public var description: String {
        [(year, 4), (month, 2), (day, 2)].map { String($0).padded(to: $1) }.joined(separator: "-")
    }
}

extension String {
    func padded(to length: Int) -> String {
        String(repeating: "0", count: max(length - count, 0)) + self
    }
}

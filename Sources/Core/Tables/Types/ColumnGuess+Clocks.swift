extension ColumnGuess {
    /// Nil unless the cells are times of day or durations. They are the latter if any is past a day or has a sign.
    mutating func guessClocks() -> ColumnType? {
        let times = readAll { $0.withBytes(TimeParser.parse) }
        let durations = readAll { $0.withBytes(DurationParser.parse) }
        let dayCount = times?.count { $0 ?? .max < Timestamp.nanosecondsPerDay } ?? 0
        // "3 days" is a duration only beside others.
        let isDuration =
            durations?.count { $0 != nil } ?? 0 > dayCount
            && cells.contains { $0.utf8.contains(Self.colon) || !$0.contains("day") }
        guard isDuration || times != nil else { return nil }
        settleClocks(as: isDuration ? .duration : .time)
        return isDuration ? .duration : .time
    }

    /// Notes whether the cells have seconds, and whether they can be added up.
    mutating func settleClocks(as type: ColumnType) {
        var short: [String] = []
        var hasSeconds = false
        for cell in cells {
            if cell.withBytes(DurationParser.parse) == nil {
                isOfDayOnly = isOfDayOnly || cell.withBytes(TimeParser.parse) != nil
            } else if cell.utf8.count(where: { $0 == Self.colon }) > 1 {
                hasSeconds = true
            } else {
                short.append(cell)
            }
        }
        omitsSeconds = !hasSeconds && !short.isEmpty
        // Lists of tracks and of race times leave out hours that are zero.
        let mayBeMinutes = short.allSatisfy {
            $0.withBytes(DurationParser.parse).map { abs($0.value.approximately) < 60 * 3600 }
                == true
        }
        if type == .duration, hasSeconds, mayBeMinutes {
            doubt = short.first { $0.utf8.contains(Self.colon) }.map(Doubt.hoursOrMinutes)
        }
    }

    private static let colon = UInt8(ascii: ":")
}

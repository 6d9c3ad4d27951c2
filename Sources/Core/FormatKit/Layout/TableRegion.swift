import RowanTables
import Translation

/// Where one of the tables of a sheet or a text is. Its positions are those that a `SampleRow` gives.
package struct TableRegion: Equatable, Sendable {
    package static let allColumns: Range<Int> = 0..<Int(Int32.max)

    /// Where its titles start, or else its header.
    package var start: Int
    /// Where the settings or the like start that are above those, and are no table.
    package var top: Int
    /// Nil if it goes on to the end.
    package var end: Int?
    package var columns: Range<Int> = allColumns
    /// Whether another table is beside it, and shares its rows.
    package var hasNeighbours: Bool = false
    package var title: String?
    /// How many of its rows were seen when it was found.
    var rowCount = 0

    package init(start: Int, end: Int? = nil) {
        self.start = start
        top = start
        self.end = end
    }

    /// Puts its columns where a journal pins them.
    package func describe(in details: inout ReadOptions.Details) {
        details.columns = columns
        details.hasNeighbours = hasNeighbours ? true : nil
    }

    /// Takes the columns that a journal has pinned, if any.
    package mutating func adopt(_ details: ReadOptions.Details) {
        guard let pinned = details.columns else { return }
        columns = pinned.clamped(to: Self.allColumns)
        hasNeighbours = details.hasNeighbours == true
    }
}

extension [TableRegion] {
    /// Each one's title, or "Table 2" if it has none of its own. Scripts use these, so they are never translated.
    package var names: [String] {
        let counts = Dictionary(map { ($0.title, 1) }, uniquingKeysWith: +)
        return zip(self, 1...).map { region, number in
            region.title.flatMap { counts[$0] == 1 && !$0.hasPrefix("Table ") ? $0 : nil }
                ?? "Table \(number)"
        }
    }
}

extension Finding {
    /// Says that a sheet or a text has these tables besides the one that is read.
    package init(otherTables names: [String]) {
        let list =
            names.prefix(5).map { "“\($0.excerpt)”" }.joined(separator: ", ")
            + (names.count > 5 ? "…" : "")
        self.init(
            .otherTables,
            trn(
                "%s more table is read on its own: %s", "%s more tables are read on their own: %s",
                count: names.count, names.count.grouped, list),
            count: names.count, example: names.first)
    }
}

import RowKit
import RowanTables

/// Gives each value of a column a colour.
package struct CategoryColours {
    /// Each has a contrast of at least 4.5 with black or white, and shows on light and dark rows.
    static let palette: [Colour] = [
        0x1C71D8, 0x26A269, 0xE66100, 0x9141AC, 0xF5C211, 0xC01C28, 0x2190A4, 0xD56199, 0x986A44,
        0x8FB339, 0x6F8396, 0x5E5CC7,
    ].map { Colour($0) }

    private let column: Column
    private let known: [String: Int]

    package init(for column: Column) {
        self.column = column
        known = Dictionary(zip(column.profile.categories, 0...)) { first, _ in first }
    }

    /// A cell that is a colour is its own. The first categories all differ; the rest go by a hash.
    package func colour(of value: String) -> Colour? {
        guard !value.isEmpty else { return nil }
        if case .colour(let rgb)? = column.value(of: value) { return Colour(rgb) }
        let number = known[value] ?? value.utf8.reduce(0) { ($0 * 31 + Int($1)) % 1_000_003 }
        return Self.palette[number % Self.palette.count]
    }
}

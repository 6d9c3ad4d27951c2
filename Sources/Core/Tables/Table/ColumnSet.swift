/// Which cells a reader of a table needs, so that the table can skip the rest.
package struct ColumnSet: Sendable {
    package static let all: ColumnSet = ColumnSet()

    /// Nil stands for every column.
    package let ids: [ColumnID]?
    /// The most bytes of any one cell.
    package let cellLimit: Int

    package init(_ ids: [ColumnID]? = nil, cellLimit: Int = .max) {
        // Among so many, looking for each would cost more than it saves.
        self.ids = ids.flatMap { $0.count <= 256 ? $0 : nil }
        self.cellLimit = cellLimit
    }

    /// The places in a file from the first column that is needed to the last. Nil for all of them.
    package var storedPlaces: Range<Int>? {
        guard let places = ids?.compactMap(\.storedPlace) else { return nil }
        return (places.min() ?? 0)..<(places.max() ?? 0) + 1
    }

    /// The places that are needed of a table without edits, from the first to the last.
    package func places(among count: Int) -> Range<Int> {
        storedPlaces?.clamped(to: 0..<count) ?? 0..<count
    }

    package func contains(_ column: ColumnID) -> Bool { ids?.contains(column) ?? true }
}

/// The heights of the rows that have been in or near the view.
struct MeasuredRows {
    /// Beyond this many, the rows far from the view go back to being estimated.
    private static let limit = 2000

    private(set) var heights: [Int: Int] = [:]
    /// The rows whose heights still hold. Any other keeps its old height until it is measured again.
    private var current: Set<Int> = []
    /// The rows that were in view when the table was last laid out.
    var seen: Set<Int> = []

    func isCurrent(_ row: Int) -> Bool { current.contains(row) }

    mutating func set(_ height: Int, forRow row: Int) {
        heights[row] = height
        current.insert(row)
    }

    mutating func invalidate() { current = [] }

    mutating func follow(_ transition: RowTransition, rowCount: Int) {
        let old = self
        self = MeasuredRows()
        for (oldRow, height) in old.heights {
            guard let row = transition.newRow(oldRow), row < rowCount else { continue }
            heights[row] = height
            if old.seen.contains(oldRow) { seen.insert(row) }
            if old.isCurrent(oldRow), !transition.isChanged(row) { current.insert(row) }
        }
    }

    mutating func prune(around row: Int) {
        guard heights.count > Self.limit else { return }
        heights = heights.filter { abs($0.key - row) < Self.limit / 4 }
        current = current.filter { heights[$0] != nil }
    }
}

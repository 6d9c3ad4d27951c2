import RowanSupport

/// What one column shows in lines that have no records under its value across: a fall to zero, or the total so far.
///
/// Neighbours show the same, and are kept as one stretch, since a sparse pivot has far more such cells than records.
struct StandIns: Sendable {
    private(set) var stretches: [(positions: Range<Int>, text: String)] = []

    /// The positions come in rising order.
    mutating func add(at position: Int, text: () -> String) {
        if let last = stretches.last?.positions, last.upperBound == position {
            stretches[stretches.count - 1].positions = last.lowerBound..<position + 1
        } else {
            stretches.append((position..<position + 1, text()))
        }
    }

    func text(at position: Int) -> String? {
        guard !stretches.isEmpty else { return nil }
        let nearest = stretches[
            stretches.indices.lastValue { stretches[$0].positions.lowerBound <= position }]
        return nearest.positions.contains(position) ? nearest.text : nil
    }
}

/// Chooses the rows that GTK is told of: those in view, and a margin so that most scrolls change
/// nothing.
package enum RowWindow {
    package static let margin: Int = 60

    /// `current` while it still covers `visible` and is not oversized; otherwise a window centred
    /// on `visible`. A short list is held whole.
    package static func covering(_ visible: Range<Int>, of count: Int, current: Range<Int>)
        -> Range<Int>
    {
        let size = visible.count + 2 * margin
        guard count > size else { return 0..<count }
        let covers =
            current.lowerBound <= visible.lowerBound && current.upperBound >= visible.upperBound
        if covers, current.upperBound <= count,
            (size - margin...size + margin).contains(current.count)
        {
            return current
        }
        let start = (0..<count - size + 1).clamp(visible.lowerBound - margin)
        return start..<start + size
    }
}

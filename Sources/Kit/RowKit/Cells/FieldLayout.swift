/// Where a title and its value go when they stand side by side.
package struct FieldLayout: Equatable, Sendable {
    private static let gap = 12.0

    package let title: Rect
    package let value: Rect

    /// The title gets about a third, within limits that suit both a narrow pane and a wide window.
    /// `inset` is what an accessory has taken from the row's end. It comes out of the value alone, so that the
    /// values of all rows line up.
    package init(in content: Rect, inset: Double = 0) {
        var rest = content
        title = rest.takeLeft(
            min(max((content.width + inset) * 0.38, 60), 220).rounded(), gap: Self.gap)
        value = rest
    }
}

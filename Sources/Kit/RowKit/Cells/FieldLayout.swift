/// Where a title and its value go when they stand side by side.
package struct FieldLayout: Equatable, Sendable {
    private static let gap = 12.0

    package let title: Rect
    package let value: Rect

    /// The title gets about a third, within limits that suit both a narrow pane and a wide window.
    package init(in content: Rect) {
        var rest = content
        title = rest.takeLeft(min(max(content.width * 0.38, 60), 220).rounded(), gap: Self.gap)
        value = rest
    }
}

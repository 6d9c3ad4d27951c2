/// A note with one button, to lay over the bottom of some content.
@MainActor
package final class Toast: Box {
    private let label = Label()
    private let button: Button

    package init(action: @escaping () -> Void) {
        button = Button("", action: action)
        super.init(.horizontal, spacing: 14, [label, button])
        addStyleClass("app-notification")
        applyStyle("box { border-radius: 8px; padding: 6px 8px 6px 16px;  }")
        // A margin in its style would belong to it, and take the clicks that are meant for the rows around it.
        setMargins(x: 24, y: 24)
        align(horizontally: .centre, vertically: .end)
        isVisible = false
    }

    /// What is shown, if anything.
    package var message: String? { isVisible ? label.text : nil }

    package func show(_ message: String, button title: String) {
        label.text = message
        button.setTitle(title)
        isVisible = true
    }
}

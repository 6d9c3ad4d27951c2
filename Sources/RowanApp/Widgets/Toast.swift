import CGtkBridge
import RowKitGtk

/// A note that lies over the bottom of the content for a while, with one button.
@MainActor
final class Toast: Box {
    private let label = Label()
    private var button: Button?
    private var action: () -> Void = {}
    private var timer: RepeatingTimer?

    init() {
        super.init(.horizontal, spacing: 14, [label])
        let button = Button("") { [unowned self] in action() }
        self.button = button
        add(button)
        addStyleClass("app-notification")
        applyStyle("box { border-radius: 8px; padding: 6px 8px 6px 16px; margin: 24px; }")
        gtk_widget_set_halign(native, GTK_ALIGN_CENTER)
        gtk_widget_set_valign(native, GTK_ALIGN_END)
        isVisible = false
    }

    var message: String? { isVisible ? label.text : nil }

    /// The content, with this over it.
    func laid(over content: Widget) -> Widget {
        let overlay = Widget(gtk_overlay_new())
        gtk_container_add(overlay.object.pointer(), content.native)
        gtk_overlay_add_overlay(overlay.object.pointer(), native)
        return overlay
    }

    func show(_ message: String, button title: String, action: @escaping () -> Void) {
        (label.text, self.action, isVisible) = (message, action, true)
        button?.setTitle(title)
        timer = RepeatingTimer(every: 10_000) { [unowned self] in (isVisible, timer) = (false, nil)
        }
    }

    override func didDestroy() {
        (action, timer) = ({}, nil)
    }
}

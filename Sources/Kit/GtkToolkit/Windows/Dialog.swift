import CGtkBridge
import Translation

/// A modal message with buttons. Showing it returns at once, and it destroys itself when it is answered.
@MainActor
package final class Dialog: Widget {
    /// `style` is a class of the theme, such as "destructive-action".
    package typealias Choice = (title: String, style: String)

    /// Enter takes the last choice. `onAnswer` gets the index of the choice, or nil for Cancel and Escape.
    @discardableResult
    package init(
        _ title: String, detail: String = "", content: Widget? = nil, choices: [Choice],
        offersCancel: Bool = true, over widget: Widget, onAnswer: @escaping (Int?) -> Void
    ) {
        super.init(bridge_message_dialog_new(widget.enclosingWindow, title, detail))
        if offersCancel {
            gtk_dialog_add_button(object.pointer(), tr("_Cancel"), GTK_RESPONSE_CANCEL.rawValue)
        }
        for (choice, response) in zip(choices, Int32(0)...) {
            let button = gtk_dialog_add_button(object.pointer(), choice.title, response)
            gtk_style_context_add_class(gtk_widget_get_style_context(button), choice.style)
            gtk_dialog_set_default_response(object.pointer(), response)
        }
        if let content {
            let area = UnsafeMutableRawPointer(
                gtk_message_dialog_get_message_area(object.pointer()))
            gtk_container_add(area?.assumingMemoryBound(to: GtkContainer.self), content.native)
        }
        signals.onInteger("response") { [unowned self] response in
            isVisible = false
            onAnswer(response >= 0 ? Int(response) : nil)
            destroy()
        }
        isVisible = true
        content?.focus()
    }

    func makeCancelTheDefault() {
        gtk_dialog_set_default_response(object.pointer(), GTK_RESPONSE_CANCEL.rawValue)
        gtk_widget_grab_focus(
            gtk_dialog_get_widget_for_response(object.pointer(), GTK_RESPONSE_CANCEL.rawValue))
    }
}

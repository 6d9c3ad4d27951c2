import CGtkBridge
import RowKitGtk
import Translation

/// A dialog that asks something, and returns at once. Cancel and Escape answer nothing.
@MainActor
enum Question {
    struct Answer {
        let title: String
        let style: String
        let perform: () -> Void

        init(_ title: String, style: String, perform: @escaping () -> Void) {
            (self.title, self.style, self.perform) = (title, style, perform)
        }
    }

    /// Enter gives the last answer.
    @discardableResult
    static func ask(
        _ title: String, detail: String = "", content: Widget? = nil, over widget: Widget,
        answers: [Answer],
        onCancel: @escaping () -> Void = {}
    ) -> Widget {
        let dialog = Widget(bridge_message_dialog_new(widget.window, title, detail))
        gtk_dialog_add_button(dialog.object.pointer(), tr("_Cancel"), GTK_RESPONSE_CANCEL.rawValue)
        for (answer, response) in zip(answers, Int32(0)...) {
            let button = gtk_dialog_add_button(dialog.object.pointer(), answer.title, response)
            gtk_style_context_add_class(gtk_widget_get_style_context(button), answer.style)
            gtk_dialog_set_default_response(dialog.object.pointer(), response)
        }
        if let content {
            let area = UnsafeMutableRawPointer(
                gtk_message_dialog_get_message_area(dialog.object.pointer()))
            gtk_container_add(area?.assumingMemoryBound(to: GtkContainer.self), content.native)
        }
        dialog.signals.onInteger("response") { [unowned dialog] response in
            dialog.isVisible = false
            if response >= 0 { answers[Int(response)].perform() } else { onCancel() }
            dialog.destroy()
        }
        dialog.isVisible = true
        content?.focus()
        return dialog
    }

    static func askForText(
        _ title: String, label: String, text: String = "", button: String, over widget: Widget,
        then: @escaping (String) -> Void
    ) {
        let entry = Entry(placeholder: label)
        entry.text = text
        gtk_entry_set_activates_default(entry.object.pointer(), 1)
        ask(
            title, content: entry, over: widget,
            answers: [Answer(button, style: "suggested-action") { then(entry.text) }])
    }
}

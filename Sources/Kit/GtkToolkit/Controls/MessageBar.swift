import CGtkBridge
import Translation

/// A bar above the content that tells of a problem, and may offer next steps.
@MainActor
package final class MessageBar: Widget {
    package enum Severity {
        case note, warning, error
    }

    private static let buttonCount: Int32 = 3

    private let label = Label(fitting: .shortened)
    private lazy var more = Button(tr("More")) { [unowned self] in unfold() }
    private var fullMessage = ""
    private var buttons: [UnsafeMutablePointer<GtkWidget>] = []
    private var buttonTitles: [String] = []

    /// `onResponse` gets the index of the button that was clicked, or nil for the one that closes the bar.
    package init(onResponse: @escaping (Int?) -> Void) {
        super.init(gtk_info_bar_new())
        gtk_info_bar_set_show_close_button(object.pointer(), 1)
        let area = UnsafeMutableRawPointer(gtk_info_bar_get_content_area(object.pointer()))
        gtk_box_pack_start(area?.assumingMemoryBound(to: GtkBox.self), label.native, 1, 1, 0)
        gtk_box_pack_start(area?.assumingMemoryBound(to: GtkBox.self), more.native, 0, 0, 0)
        more.addStyleClass("flat")
        more.refuseFocusOnClick()
        gtk_label_set_line_wrap(label.object.pointer(), 1)
        gtk_label_set_lines(label.object.pointer(), 3)
        buttons = (0..<Self.buttonCount).map { gtk_info_bar_add_button(object.pointer(), "", $0) }
        for button in buttons { gtk_widget_set_focus_on_click(button, 0) }
        isVisible = false
        signals.onInteger("response") { onResponse($0 >= 0 ? Int($0) : nil) }
    }

    /// What is shown, if anything.
    package var message: String? { isVisible ? fullMessage : nil }

    /// A button leads from the summary to the full message, if that is longer.
    package func show(
        _ summary: String, inFull message: String, as severity: Severity, buttons titles: [String]
    ) {
        guard message != self.message || titles != buttonTitles else { return }
        buttonTitles = titles
        fullMessage = message
        label.text = summary
        // Only so long a message can be cut short.
        label.setTooltip(message.count > 160 ? message : nil)
        more.isVisible = summary != message
        let type =
            switch severity {
            case .note: GTK_MESSAGE_INFO
            case .warning: GTK_MESSAGE_WARNING
            case .error: GTK_MESSAGE_ERROR
            }
        gtk_info_bar_set_message_type(object.pointer(), type)
        for (index, button) in buttons.enumerated() {
            let title = titles.dropFirst(index).first
            gtk_button_set_label(
                UnsafeMutableRawPointer(button).assumingMemoryBound(to: GtkButton.self), title)
            gtk_widget_set_visible(button, title == nil ? 0 : 1)
        }
        isVisible = true
    }

    package override func didDestroy() { buttons = [] }

    private func unfold() {
        label.text = fullMessage
        more.isVisible = false
    }
}

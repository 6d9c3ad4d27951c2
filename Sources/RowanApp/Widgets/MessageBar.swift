import CGtkBridge
import RowKitGtk

/// A bar above the content that tells of a problem, and may offer next steps.
@MainActor
final class MessageBar: Widget {
    enum Severity {
        case note, warning, error
    }

    struct Step {
        let title: String
        /// Whether the message has done its job once the step is taken.
        let closes: Bool
        let perform: () -> Void

        init(_ title: String, closes: Bool = true, perform: @escaping () -> Void) {
            (self.title, self.closes, self.perform) = (title, closes, perform)
        }
    }

    private let label = Label(fitting: .shortened)
    private var buttons: [UnsafeMutablePointer<GtkWidget>] = []
    private(set) var steps: [Step] = []

    init() {
        super.init(gtk_info_bar_new())
        gtk_info_bar_set_show_close_button(object.pointer(), 1)
        let area = UnsafeMutableRawPointer(gtk_info_bar_get_content_area(object.pointer()))
        gtk_box_pack_start(area?.assumingMemoryBound(to: GtkBox.self), label.native, 1, 1, 0)
        gtk_label_set_line_wrap(label.object.pointer(), 1)
        gtk_label_set_lines(label.object.pointer(), 3)
        buttons = (0..<3).map { gtk_info_bar_add_button(object.pointer(), "", $0) }
        for button in buttons { gtk_widget_set_focus_on_click(button, 0) }
        isVisible = false
        signals.onInteger("response") { [unowned self] in take(step: Int($0)) }
    }

    /// What is shown, if anything.
    var message: String? { isVisible ? label.text : nil }

    func show(_ message: String, as severity: Severity, steps: [Step] = []) {
        label.text = message.shortened(to: 2000)
        label.setTooltip(label.text)
        let type =
            severity == .error
            ? GTK_MESSAGE_ERROR : severity == .warning ? GTK_MESSAGE_WARNING : GTK_MESSAGE_INFO
        gtk_info_bar_set_message_type(object.pointer(), type)
        for (index, button) in buttons.enumerated() {
            let title = steps.dropFirst(index).first?.title
            gtk_button_set_label(
                UnsafeMutableRawPointer(button).assumingMemoryBound(to: GtkButton.self), title)
            gtk_widget_set_visible(button, title == nil ? 0 : 1)
        }
        (self.steps, isVisible) = (steps, true)
    }

    /// Any other number closes the bar.
    func take(step index: Int) {
        let step = steps.indices.contains(index) ? steps[index] : nil
        if step?.closes != false { (isVisible, steps) = (false, []) }
        step?.perform()
    }

    override func didDestroy() {
        (steps, buttons) = ([], [])
    }
}

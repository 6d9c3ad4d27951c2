import CGtkBridge
import RowKitGtk

/// A bar above the content that tells of a problem, and may offer a next step.
@MainActor
package final class MessageBar: Widget {
    enum Severity {
        case note, warning, error
    }

    private static let stepResponse: Int32 = 1

    private let label = Label(fitting: .shortened)
    private var stepButton: UnsafeMutablePointer<GtkWidget>?
    private var step: () -> Void = {}

    init() {
        super.init(gtk_info_bar_new())
        gtk_info_bar_set_show_close_button(object.pointer(), 1)
        let area = UnsafeMutableRawPointer(gtk_info_bar_get_content_area(object.pointer()))
        gtk_box_pack_start(area?.assumingMemoryBound(to: GtkBox.self), label.native, 1, 1, 0)
        gtk_label_set_line_wrap(label.object.pointer(), 1)
        gtk_label_set_lines(label.object.pointer(), 3)
        stepButton = gtk_info_bar_add_button(object.pointer(), "", Self.stepResponse)
        isVisible = false
        signals.onInteger("response") { [unowned self] response in
            if response == Self.stepResponse { step() } else { isVisible = false }
        }
    }

    /// What is shown, if anything.
    package var message: String? { isVisible ? label.text : nil }

    func show(
        _ message: String, as severity: Severity, step: (title: String, action: () -> Void)? = nil
    ) {
        label.text = message
        label.setTooltip(message)
        let type =
            severity == .error
            ? GTK_MESSAGE_ERROR : severity == .warning ? GTK_MESSAGE_WARNING : GTK_MESSAGE_INFO
        gtk_info_bar_set_message_type(object.pointer(), type)
        gtk_button_set_label(
            UnsafeMutableRawPointer(stepButton)?.assumingMemoryBound(to: GtkButton.self),
            step?.title)
        gtk_widget_set_visible(stepButton, step == nil ? 0 : 1)
        self.step = step?.action ?? {}
        isVisible = true
    }

    package override func didDestroy() {
        step = {}
    }
}

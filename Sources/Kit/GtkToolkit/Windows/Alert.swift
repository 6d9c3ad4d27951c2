import RowKit
import Translation

/// A message in a dialog over the window that holds a widget. Showing it returns at once.
@MainActor
public enum Alert {
    /// Tells the user something, with one button that closes it.
    public static func show(_ title: String, detail: String, over widget: Widget) {
        present(
            title, detail: detail, button: tr("OK"), style: "text-button", over: widget,
            onCancel: nil
        ) {}
    }

    /// Asks before something is done. `button` names that, and a destructive one is red and is not what Enter takes.
    public static func confirm(
        _ title: String, detail: String = "", button: String, isDestructive: Bool = false,
        over widget: Widget,
        onConfirm: @escaping @MainActor () -> Void, onCancel: @escaping @MainActor () -> Void = {}
    ) {
        present(
            title, detail: detail, button: button,
            style: isDestructive ? "destructive-action" : "suggested-action",
            over: widget, onCancel: onCancel, onConfirm: onConfirm)
    }

    private static func present(
        _ title: String, detail: String, button: String, style: String, over widget: Widget,
        onCancel: (@MainActor () -> Void)?, onConfirm: @escaping @MainActor () -> Void
    ) {
        if let window = widget.standIn?.topmost {
            var isConfirmed = false
            window.prompt = StandIn.Prompt(
                title: title, detail: detail, actions: [RowAction(button) { isConfirmed = true }]
            ) {
                isConfirmed ? onConfirm() : onCancel?()
            }
            return
        }
        // GTK would take an underscore for the mark of an access key.
        let dialog = Dialog(
            title, detail: detail, choices: [(button.replacing("_", with: "__"), style)],
            offersCancel: onCancel != nil, over: widget
        ) {
            $0 == nil ? onCancel?() : onConfirm()
        }
        if style == "destructive-action" { dialog.makeCancelTheDefault() }
    }
}

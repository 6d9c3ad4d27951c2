import Translation

/// A message in a dialog.
@MainActor
public enum Alert {
    /// Shows the dialog over the window that holds `widget`, and returns at once.
    public static func show(_ title: String, detail: String, over widget: Widget) {
        Dialog(
            title, detail: detail, choices: [(tr("_OK"), "text-button")], offersCancel: false,
            over: widget
        ) { _ in }
    }
}

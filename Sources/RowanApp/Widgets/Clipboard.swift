import CGtkBridge

@MainActor
enum Clipboard {
    static func set(_ text: String) {
        gtk_clipboard_set_text(
            gtk_clipboard_get_default(gdk_display_get_default()), text, Int32(text.utf8.count))
    }
}

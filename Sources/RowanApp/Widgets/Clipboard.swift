import CGtkBridge

@MainActor
enum Clipboard {
    static func set(_ text: String) {
        // The clipboard's text would end at a zero byte.
        let text = text.utf8.contains(0) ? text.replacing("\0", with: "␀") : text
        gtk_clipboard_set_text(
            gtk_clipboard_get_default(gdk_display_get_default()), text, Int32(text.utf8.count))
    }
}

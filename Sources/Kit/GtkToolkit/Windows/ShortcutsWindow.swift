import CGtkBridge

/// The desktop's window that lists an app's keys.
@MainActor
package enum ShortcutsWindow {
    /// By the title of each group, its keys by their titles, with spaces between alternatives.
    package typealias Groups = KeyValuePairs<String, KeyValuePairs<String, String>>

    /// GTK lets only a builder make this window.
    package static func show(_ groups: Groups, over parent: Window) {
        let children = groups.map { title, keys in
            child(
                "GtkShortcutsGroup", ["title": title],
                keys.map { child("GtkShortcutsShortcut", ["title": $0, "accelerator": $1]) })
        }
        let section = child(
            "GtkShortcutsSection", ["section-name": "keys", "max-height": "15"], children)
        let markup =
            "<interface><object class='GtkShortcutsWindow' id='window'>\(section)</object></interface>"
        let builder = ObjectReference(adopting: gtk_builder_new_from_string(markup, -1))
        withExtendedLifetime(builder) {
            let window = Widget(
                UnsafeMutableRawPointer(gtk_builder_get_object(builder.pointer(), "window"))
                    .assumingMemoryBound(to: GtkWidget.self))
            window.makeModal(over: parent)
            window.isVisible = true
        }
    }

    private static func child(
        _ type: String, _ properties: KeyValuePairs<String, String>, _ children: [String] = []
    ) -> String {
        let settings = properties.map { name, value in
            let escaped = g_markup_escape_text(value, -1)
            defer { g_free(escaped) }
            return
                "<property name='\(name)'>\(escaped.map { String(cString: $0) } ?? "")</property>"
        }
        return "<child><object class='\(type)'><property name='visible'>1</property>"
            + (settings + children).joined() + "</object></child>"
    }
}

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
            spellKeyNames(in: window.native)
            window.makeModal(over: parent)
            window.isVisible = true
        }
    }

    /// In English, GTK labels some keys with their names in code, such as `Page_Up`.
    private static func spellKeyNames(in widget: UnsafeMutablePointer<GtkWidget>) {
        let pointer = UnsafeMutableRawPointer(widget)
        let instance = pointer.assumingMemoryBound(to: GTypeInstance.self)
        if gtk_style_context_has_class(gtk_widget_get_style_context(widget), "keycap") != 0 {
            let label = pointer.assumingMemoryBound(to: GtkLabel.self)
            gtk_label_set_text(
                label,
                String(cString: gtk_label_get_text(label)).replacing("_", with: " ").replacing(
                    "BackSpace", with: "Backspace"
                ).replacing("Return", with: "Enter"))
        } else if g_type_check_instance_is_a(instance, gtk_container_get_type()) != 0 {
            gtk_container_forall(
                pointer.assumingMemoryBound(to: GtkContainer.self),
                { child, _ in
                    if let child { ShortcutsWindow.spellKeyNames(in: child) }
                }, nil)
        }
    }

    private static func child(
        _ type: String, _ properties: KeyValuePairs<String, String>, _ children: [String] = []
    ) -> String {
        let settings = properties.map { "<property name='\($0)'>\($1.escapedForMarkup)</property>" }
        return "<child><object class='\(type)'><property name='visible'>1</property>"
            + (settings + children).joined() + "</object></child>"
    }
}

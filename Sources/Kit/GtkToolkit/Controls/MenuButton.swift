import CGtkBridge

/// A header bar button with a menu of the window's actions, which shows their keys.
@MainActor
package final class MenuButton: Widget {
    package struct Entry {
        let action: String
        let title: String

        package init(action: String, title: String) {
            self.action = action
            self.title = title
        }
    }

    package init(_ title: String, icon: String, groups: [[Entry]]) {
        super.init(gtk_menu_button_new())
        showIcon(icon, title: title)
        gtk_widget_set_focus_on_click(native, 0)
        gtk_menu_button_set_use_popover(object.pointer(), 0)
        let menu = Self.model(of: groups)
        withExtendedLifetime(menu) {
            gtk_menu_button_set_menu_model(object.pointer(), menu.pointer())
        }
        // Otherwise it hangs over the window's right edge.
        let popup = UnsafeMutableRawPointer(gtk_menu_button_get_popup(object.pointer()))
        gtk_widget_set_halign(popup?.assumingMemoryBound(to: GtkWidget.self), GTK_ALIGN_END)
    }

    package func open() {
        gtk_toggle_button_set_active(object.pointer(), 1)
    }

    private static func model(of groups: [[Entry]]) -> ObjectReference {
        let menu = ObjectReference(adopting: UnsafeMutableRawPointer(g_menu_new()))
        for group in groups {
            let section = ObjectReference(adopting: UnsafeMutableRawPointer(g_menu_new()))
            for entry in group { g_menu_append(section.opaque, entry.title, "win.\(entry.action)") }
            withExtendedLifetime(section) { g_menu_append_section(menu.opaque, nil, $0.pointer()) }
        }
        return menu
    }
}

extension Window {
    package func setAction(_ name: String, isEnabled: Bool) {
        g_simple_action_set_enabled(
            g_action_map_lookup_action(object.opaque, name), isEnabled ? 1 : 0)
    }
}

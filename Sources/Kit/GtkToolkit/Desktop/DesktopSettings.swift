import CGtkBridge

/// GTK's settings for the whole app.
@MainActor
package enum DesktopSettings {
    package static var allowsRecentFiles: Bool { isOn("gtk-recent-files-enabled") }

    package static var allowsAnimations: Bool { isOn("gtk-enable-animations") }

    /// A picture should not catch a control half-way between two looks.
    package static func turnOffAnimations() {
        set("gtk-enable-animations", to: false)
    }

    /// Without a preference, the user's own settings for GTK hold.
    static func setDark(_ isDark: Bool?) {
        let name = "gtk-application-prefer-dark-theme"
        guard isDark != preference else { return }
        preference = isDark
        guard let isDark else {
            return gtk_settings_reset_property(gtk_settings_get_default(), name)
        }
        set(name, to: isDark)
    }

    /// `icon` is the name of the windows' icon, which may be in `iconFolder`.
    package static func introduceApp(name: String, icon: String, iconFolder: SystemPath) {
        g_set_application_name(name)
        gtk_icon_theme_append_search_path(gtk_icon_theme_get_default(), iconFolder)
        gtk_window_set_default_icon_name(icon)
    }

    private static var preference: Bool?

    private static var settings: UnsafeMutablePointer<GObject>? {
        UnsafeMutableRawPointer(gtk_settings_get_default())?.assumingMemoryBound(to: GObject.self)
    }

    private static func isOn(_ name: String) -> Bool {
        var value = truthValue()
        g_object_get_property(settings, name, &value)
        return g_value_get_boolean(&value) != 0
    }

    private static func set(_ name: String, to isOn: Bool) {
        var value = truthValue()
        g_value_set_boolean(&value, isOn ? 1 : 0)
        g_object_set_property(settings, name, &value)
    }

    private static func truthValue() -> GValue {
        var value = GValue()
        g_value_init(&value, g_type_from_name("gboolean"))
        return value
    }
}

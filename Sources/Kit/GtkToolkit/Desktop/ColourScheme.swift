import CGtkBridge

/// Follows the desktop's choice of light or dark, which GTK 3 does not do by itself. The settings
/// portal has the last word, and GNOME's own key serves where there is none.
@MainActor
package final class ColourScheme {
    private static let schema = "org.gnome.desktop.interface"
    private static let key = "color-scheme"

    private var settings: ObjectReference?

    private var portalChoice: Bool?

    package init(for application: Application) {
        listenToSettings()
        if let bus = g_application_get_dbus_connection(application.object.pointer()) {
            listenToPortal(on: bus)
        }
        apply()
    }

    private func listenToSettings() {
        guard let source = g_settings_schema_source_get_default(),
            let schema = g_settings_schema_source_lookup(source, Self.schema, 1)
        else { return }
        defer { g_settings_schema_unref(schema) }
        guard g_settings_schema_has_key(schema, Self.key) != 0 else { return }
        settings = ObjectReference(adopting: g_settings_new(Self.schema))
        settings?.signals.onPointer("changed::\(Self.key)") { [weak self] _ in self?.apply() }
    }

    private func listenToPortal(on bus: OpaquePointer) {
        bridge_watch_colour_scheme(bus, Unmanaged.passRetained(self).toOpaque()) {
            context, choice in
            let scheme = Unmanaged<ColourScheme>.fromOpaque(context).takeUnretainedValue()
            scheme.portalChoice = [1: true, 2: false][choice]
            scheme.apply()
        }
    }

    private func apply() {
        let text = settings.flatMap { g_settings_get_string($0.pointer(), Self.key) }
        defer { g_free(text) }
        DesktopSettings.setDark(
            portalChoice
                ?? text.flatMap {
                    ["prefer-dark": true, "prefer-light": false][String(cString: $0)]
                })
    }
}

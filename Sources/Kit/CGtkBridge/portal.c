#include "bridge_wrappers.h"

#define NAME "org.freedesktop.portal.Desktop"
#define PATH "/org/freedesktop/portal/desktop"
#define INTERFACE "org.freedesktop.portal.Settings"
#define GROUP "org.freedesktop.appearance"
#define KEY "color-scheme"

typedef struct {
    void *context;
    void (*callback)(void *, guint32);
} Watcher;

// Portals differ in how many variants they wrap a value in.
static void report(Watcher *watcher, GVariant *value) {
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_UINT32)) {
        watcher->callback(watcher->context, g_variant_get_uint32(value));
    } else if (g_variant_is_container(value) && g_variant_n_children(value) > 0) {
        g_autoptr(GVariant) last = g_variant_get_child_value(value, g_variant_n_children(value) - 1);
        report(watcher, last);
    }
}

static void on_reply(GObject *bus, GAsyncResult *result, gpointer watcher) {
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
    if (reply) report(watcher, reply);
}

static void on_change(GDBusConnection *bus, const char *sender, const char *path,
                      const char *interface, const char *signal, GVariant *change,
                      gpointer watcher) {
    if (!g_variant_is_of_type(change, G_VARIANT_TYPE("(ssv)"))) return;
    const char *key;
    g_variant_get_child(change, 1, "&s", &key);
    if (g_str_equal(key, KEY)) report(watcher, change);
}

void bridge_watch_colour_scheme(GDBusConnection *bus, void *context,
                                void (*callback)(void *, guint32)) {
    Watcher *watcher = g_new(Watcher, 1);
    *watcher = (Watcher){context, callback};
    g_dbus_connection_signal_subscribe(bus, NAME, INTERFACE, "SettingChanged", PATH, GROUP,
                                       G_DBUS_SIGNAL_FLAGS_NONE, on_change, watcher, NULL);
    g_dbus_connection_call(bus, NAME, PATH, INTERFACE, "Read", g_variant_new("(ss)", GROUP, KEY),
                           NULL, G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, NULL, on_reply, watcher);
}

#include "bridge_wrappers.h"

#include <glib-unix.h>

gulong bridge_connect(void *object, const char *signal, GCallback callback, void *box,
                      GClosureNotify release, gboolean after) {
    return g_signal_connect_data(object, signal, callback, box, release,
                                 after ? G_CONNECT_AFTER : 0);
}

GtkApplication *bridge_application_new(const char *identifier) {
    return gtk_application_new(identifier, G_APPLICATION_NON_UNIQUE);
}

GtkTreePath *bridge_path_new(int row) { return gtk_tree_path_new_from_indices(row, -1); }

GtkWidget *bridge_message_dialog_new(GtkWindow *parent, const char *title, const char *detail) {
    GtkWidget *dialog =
        gtk_message_dialog_new(parent, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                               GTK_MESSAGE_OTHER, GTK_BUTTONS_NONE, "%s", title);
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", detail);
    return dialog;
}

GtkWidget *bridge_form_dialog_new(GtkWindow *parent, const char *title) {
    return g_object_new(GTK_TYPE_DIALOG, "use-header-bar", TRUE, "title", title, "transient-for",
                        parent, "modal", TRUE, "destroy-with-parent", TRUE, "resizable", FALSE, NULL);
}

void bridge_notebook_expand_tab(GtkNotebook *notebook, GtkWidget *page) {
    gtk_container_child_set(GTK_CONTAINER(notebook), page, "tab-expand", TRUE, NULL);
}

guint bridge_watch_descriptor(int descriptor, gboolean (*callback)(int, GIOCondition, void *)) {
    return g_unix_fd_add(descriptor, G_IO_IN, callback, NULL);
}

void bridge_adjustment_announce(GtkAdjustment *adjustment) {
    g_signal_emit_by_name(adjustment, "value-changed");
}

void bridge_listen_to_pointer(GtkWidget *widget) {
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                      GDK_POINTER_MOTION_MASK | GDK_ENTER_NOTIFY_MASK |
                                      GDK_LEAVE_NOTIFY_MASK);
}

void bridge_accept_addresses(GtkWidget *widget) {
    gtk_drag_dest_set(widget, GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
    gtk_drag_dest_add_uri_targets(widget);
}

void bridge_accept_drags(GtkWidget *widget) {
    gtk_drag_dest_set(widget, 0, NULL, 0, GDK_ACTION_COPY);
}

GtkTargetList *bridge_drag_targets_new(gboolean has_files, gboolean has_text) {
    GtkTargetList *targets = gtk_target_list_new(NULL, 0);
    if (has_files) gtk_target_list_add(targets, gdk_atom_intern_static_string("text/uri-list"), 0, 0);
    if (has_text) gtk_target_list_add_text_targets(targets, 0);
    return targets;
}

GdkDragContext *bridge_drag_begin(GtkWidget *widget, GtkTargetList *targets) {
    GdkAtom rows = gdk_atom_intern_static_string("application/x-rowkit-rows");
    gtk_target_list_add(targets, rows, GTK_TARGET_SAME_APP, 0);
    g_autoptr(GdkEvent) event = gtk_get_current_event();
    return gtk_drag_begin_with_coordinates(widget, targets, GDK_ACTION_COPY, 1, event, -1, -1);
}

void bridge_drag_accept(GdkDragContext *context, guint time) {
    gdk_drag_status(context, GDK_ACTION_COPY, time);
}

void bridge_draw_as_class(GtkWidget *widget, cairo_t *cairo) {
    cairo_save(cairo);
    GTK_WIDGET_GET_CLASS(widget)->draw(widget, cairo);
    cairo_restore(cairo);
}

void bridge_menu_show(GtkMenu *menu, GdkWindow *window, GdkRectangle anchor) {
    g_autoptr(GdkEvent) event = gtk_get_current_event();
    // GTK warns of a menu that no event has asked for.
    if (!event) {
        event = gdk_event_new(GDK_NOTHING);
        event->any.window = g_object_ref(window);
        GdkSeat *seat = gdk_display_get_default_seat(gdk_window_get_display(window));
        gdk_event_set_device(event, gdk_seat_get_pointer(seat));
    }
    gtk_menu_popup_at_rect(menu, window, &anchor, GDK_GRAVITY_SOUTH_WEST, GDK_GRAVITY_NORTH_WEST,
                           event);
}

void bridge_request_layout(GdkFrameClock *clock) {
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
}

GOptionEntry bridge_option(const char *name, char letter, gboolean takes_value,
                           GOptionArgFunc callback) {
    return (GOptionEntry){
        .long_name = name,
        .short_name = letter,
        .flags = takes_value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
        .arg = G_OPTION_ARG_CALLBACK,
        .arg_data = callback,
    };
}

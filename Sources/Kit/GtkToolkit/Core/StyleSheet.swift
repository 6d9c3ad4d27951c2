import CGtkBridge

/// CSS for one widget, over the theme's, that can be replaced.
@MainActor
package struct StyleSheet {
    private let provider = ObjectReference(adopting: gtk_css_provider_new())

    package init(for widget: Widget) {
        gtk_style_context_add_provider(
            gtk_widget_get_style_context(widget.native), provider.opaque,
            guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
    }

    package func load(_ css: String) {
        gtk_css_provider_load_from_data(provider.pointer(), css, -1, nil)
    }
}

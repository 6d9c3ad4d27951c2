import CGtkBridge

@MainActor
package final class Separator: Widget {
    package init() {
        super.init(gtk_separator_new(GTK_ORIENTATION_HORIZONTAL))
    }
}

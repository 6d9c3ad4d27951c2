import CGtkBridge

@MainActor
package final class ProgressBar: Widget {
    package init() { super.init(gtk_progress_bar_new()) }

    package func show(fraction: Double) {
        gtk_progress_bar_set_fraction(object.pointer(), fraction)
    }
}

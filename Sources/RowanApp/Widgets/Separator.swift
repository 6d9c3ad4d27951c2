import CGtkBridge
import RowKitGtk

@MainActor
final class Separator: Widget {
    init() {
        super.init(gtk_separator_new(GTK_ORIENTATION_HORIZONTAL))
    }
}

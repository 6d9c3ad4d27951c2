import CGtkBridge
import RowKitGtk

/// The size of all the text in a widget.
@MainActor
final class TextZoom {
    private static let levels = [70, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300]

    private(set) var percent = 100

    private let style = ObjectReference(adopting: gtk_css_provider_new())

    init(of widget: Widget) {
        gtk_style_context_add_provider(
            gtk_widget_get_style_context(widget.native), style.opaque,
            guint(GTK_STYLE_PROVIDER_PRIORITY_APPLICATION))
    }

    func step(_ direction: Int) {
        (direction > 0 ? Self.levels.first { $0 > percent } : Self.levels.last { $0 < percent })
            .map(set)
    }

    func set(_ level: Int) {
        guard level != percent, Self.levels.contains(level) else { return }
        percent = level
        gtk_css_provider_load_from_data(style.pointer(), "* { font-size: \(level)% }", -1, nil)
    }
}

import CGtkBridge
import FoundationEssentials
import RowKit

/// Starts the desktop's drags from a widget, and hands their content to whoever takes it.
@MainActor
package final class DragOrigin {
    /// The drag that is under way, if it began in this program.
    private(set) static var current: RowDrag?

    private unowned let widget: Widget

    package init(_ widget: Widget) {
        self.widget = widget
        widget.signals.onDragDataRequest(Self.fill)
        widget.signals.onPointer("drag-end") { _ in Self.current = nil }
    }

    /// Call it while a button of the pointer is down. `icon` is a Cairo surface.
    package func begin(_ drag: RowDrag, icon: OpaquePointer?) {
        let targets = bridge_drag_targets_new(
            drag.content?.files.isEmpty == false ? 1 : 0, drag.content?.text == nil ? 0 : 1)
        defer { gtk_target_list_unref(targets) }
        Self.current = drag
        guard let context = bridge_drag_begin(widget.native, targets) else {
            Self.current = nil
            return
        }
        gtk_drag_set_icon_surface(context, icon)
    }

    /// GTK leaves the data alone when it is given a kind that was not asked for.
    private static func fill(_ data: OpaquePointer) {
        guard let content = current?.content else { return }
        var addresses = content.files.map { g_strdup($0.absoluteURL.absoluteString) } + [nil]
        defer { for address in addresses { g_free(address) } }
        guard gtk_selection_data_set_uris(data, &addresses) == 0, let text = content.text else {
            return
        }
        gtk_selection_data_set_text(data, text, Int32(clamping: text.utf8.count))
    }
}

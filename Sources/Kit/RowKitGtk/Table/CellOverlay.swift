import CGtkBridge
import RowKit

/// Holds the rows, and a widget that lies over one of their cells.
@MainActor
final class CellOverlay: Widget {
    private var guest: (widget: Widget, frame: () -> Rect?)?

    init(over rows: Widget) {
        super.init(gtk_overlay_new())
        gtk_container_add(object.pointer(), rows.native)
    }

    func show(_ widget: Widget, at frame: @escaping () -> Rect?) {
        guest?.widget.destroy()
        guest = (widget, frame)
        gtk_widget_set_halign(widget.native, GTK_ALIGN_START)
        gtk_widget_set_valign(widget.native, GTK_ALIGN_START)
        gtk_overlay_add_overlay(object.pointer(), widget.native)
        widget.signals.on("destroy") { [weak self] in self?.guest = nil }
        widget.signals.onPointer("size-allocate") { [weak self] _ in
            MainLoop.later { [weak self] in self?.update() }
        }
        update()
    }

    /// A widget whose cell has scrolled away is not seen, and keeps the keyboard.
    func update() {
        guard let widget = guest?.widget, let frame = guest?.frame() else { return }
        let room = (
            width: gtk_widget_get_allocated_width(native),
            height: gtk_widget_get_allocated_height(native)
        )
        let isInView =
            frame.maxY > 0 && frame.y < Double(room.height) && frame.maxX > 0
            && frame.x < Double(room.width)
        gtk_widget_set_opacity(widget.native, isInView ? 1 : 0)
        gtk_overlay_set_overlay_pass_through(object.pointer(), widget.native, isInView ? 0 : 1)
        gtk_widget_set_size_request(
            widget.native, min(Int32(clamping: Int(frame.width)), room.width), -1)
        var size = GtkRequisition()
        gtk_widget_get_preferred_size(widget.native, nil, &size)
        let width = size.width - gtk_widget_get_margin_start(widget.native)
        let height = size.height - gtk_widget_get_margin_top(widget.native)
        gtk_widget_set_margin_start(
            widget.native, max(min(Int32(clamping: Int(frame.x)), room.width - width), 0))
        gtk_widget_set_margin_top(
            widget.native, max(min(Int32(clamping: Int(frame.y)), room.height - height), 0))
    }
}

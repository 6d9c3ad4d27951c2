import CGtkBridge
import RowKit

/// Holds the rows, and a widget that lies over one of their cells.
@MainActor
final class CellOverlay {
    private struct Guest {
        let widget: Widget
        let item: TrackedItem
        /// Where it goes for the item at a position. Nil while that cell is not laid out.
        let frame: (_ position: Int) -> Rect?
    }

    let view: Overlay

    private unowned let rows: Widget
    private let scene: TableScene
    private var guest: Guest?
    private var state: TableState { scene.state }

    init(over content: Widget, rows: Widget, scene: TableScene) {
        self.scene = scene
        self.rows = rows
        view = Overlay(over: content)
    }

    func show(
        _ widget: Widget, over item: TrackedItem, column: Int, at frame: @escaping (Int) -> Rect?
    ) {
        let reveal = { [unowned state] in
            _ = item.position.map { state.reveal(position: $0, column: column) }
        }
        reveal()
        // An editor that has been scrolled out of view comes back when the user types in it.
        widget.signals.onEvent("key-release-event") { [unowned widget] _ in
            if gtk_widget_get_opacity(widget.native) == 0 { reveal() }
            return false
        }
        guest?.widget.destroy()
        guest = Guest(widget: widget, item: item, frame: frame)
        widget.setDirection(isRightToLeft: scene.isRightToLeft)
        widget.align(horizontally: .start, vertically: .start)
        view.add(widget)
        widget.onDestroy { [weak self] in self?.guest = nil }
        widget.signals.onPointer("size-allocate") { [weak self] _ in
            MainLoop.later { [weak self] in self?.update() }
        }
        update()
    }

    /// A widget goes with its item, and the rows get the keyboard back.
    func dismissIfOrphaned() {
        if guest?.item.position == nil { dismiss() }
    }

    func dismiss() {
        guard let guest else { return }
        if guest.widget.containsFocus { rows.focus() }
        guest.widget.destroy()
    }

    /// A widget whose cell has scrolled away or is hidden is not seen, and keeps the keyboard.
    func update() {
        guard !view.isHeadless, let guest, case let widget = guest.widget else { return }
        let width = gtk_widget_get_allocated_width(view.native)
        let height = gtk_widget_get_allocated_height(view.native)
        let frame = guest.item.position.flatMap(guest.frame)
        let isInView =
            frame.map {
                $0.maxY > 0 && $0.y < Double(height) && $0.maxX > 0 && $0.x < Double(width)
            } == true
        gtk_widget_set_opacity(widget.native, isInView ? 1 : 0)
        gtk_overlay_set_overlay_pass_through(view.object.pointer(), widget.native, isInView ? 0 : 1)
        guard let frame else { return }

        gtk_widget_set_size_request(
            widget.native, min(Int32(clamping: Int(frame.width)), width), -1)
        var size = GtkRequisition()
        gtk_widget_get_preferred_size(widget.native, nil, &size)
        let right = width - size.width + gtk_widget_get_margin_start(widget.native)
        let bottom = height - size.height + gtk_widget_get_margin_top(widget.native)
        gtk_widget_set_margin_start(
            widget.native, max(min(Int32(clamping: Int(frame.x)), right), 0))
        gtk_widget_set_margin_top(widget.native, max(min(Int32(clamping: Int(frame.y)), bottom), 0))
    }
}

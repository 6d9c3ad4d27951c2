import CGtkBridge
import FoundationEssentials
import RowKit

/// Takes what the desktop's drags bring to a widget. What it turns down goes on to the widgets around it.
@MainActor
package final class DropSite {
    /// Returns whether it could be dropped at the point.
    package var onHover: (Drop, Point) -> Bool = { _, _ in false }
    package var onLeave: () -> Void = {}
    /// Returns whether it was taken.
    package var onDrop: (Drop, Point) -> Bool = { _, _ in false }

    private unowned let widget: Widget
    /// Another program's drop, while its parts are being fetched one after another.
    private var arriving: (point: Point, targets: [GdkAtom], content: DragContent)?

    package init(_ widget: Widget) {
        self.widget = widget
        bridge_accept_drags(widget.native)
        widget.signals.onDragPosition("drag-motion") { [weak self] in
            self?.hover($0, at: $1, time: $2) == true
        }
        widget.signals.onDragPosition("drag-drop") { [weak self] in
            self?.drop($0, at: $1, time: $2) == true
        }
        widget.signals.onPointerAndNumber("drag-leave") { [weak self] in self?.onLeave() }
        widget.signals.onDragData { [weak self] in self?.receive($1, from: $0, time: $2) }
    }

    private func hover(_ context: OpaquePointer, at point: Point, time: guint) -> Bool {
        guard onHover(offer(in: context), point) else {
            // GTK tells only a widget that has accepted a drag that it has left.
            onLeave()
            return false
        }
        bridge_drag_accept(context, time)
        return true
    }

    private func drop(_ context: OpaquePointer, at point: Point, time: guint) -> Bool {
        let offer = offer(in: context)
        let isWanted = onHover(offer, point)
        onLeave()
        guard isWanted else { return false }
        if ownDrag(in: context) == nil {
            arriving = (
                point,
                [target(in: context, files: true), target(in: context, files: false)].compactMap {
                    $0
                }, DragContent()
            )
            fetchNext(from: context, time: time)
        } else {
            gtk_drag_finish(context, onDrop(offer, point) ? 1 : 0, 0, time)
        }
        return true
    }

    private func receive(_ data: OpaquePointer, from context: OpaquePointer, time: guint) {
        arriving?.content.files += SystemPath.files(inSelection: data).compactMap { path in
            guard let address = g_filename_to_uri(path, nil, nil) else { return nil }
            defer { g_free(address) }
            return URL(string: String(cString: address))
        }
        if let text = gtk_selection_data_get_text(data) {
            arriving?.content.text = String(cString: text)
            g_free(text)
        }
        fetchNext(from: context, time: time)
    }

    private func fetchNext(from context: OpaquePointer, time: guint) {
        if let target = arriving?.targets.popLast() {
            return gtk_drag_get_data(widget.native, context, target, time)
        }
        guard let (point, _, content) = arriving else { return }
        arriving = nil
        gtk_drag_finish(context, onDrop(Drop(content), point) ? 1 : 0, 0, time)
    }

    private func ownDrag(in context: OpaquePointer) -> RowDrag? {
        gtk_drag_get_source_widget(context) == nil ? nil : DragOrigin.current
    }

    private func offer(in context: OpaquePointer) -> Drop {
        ownDrag(in: context).map(Drop.init)
            ?? Drop(
                hasText: target(in: context, files: false) != nil,
                hasFiles: target(in: context, files: true) != nil)
    }

    /// The best form in which a drag offers files, or else text.
    private func target(in context: OpaquePointer, files: Bool) -> GdkAtom? {
        let targets = bridge_drag_targets_new(files ? 1 : 0, files ? 0 : 1)
        defer { gtk_target_list_unref(targets) }
        return gtk_drag_dest_find_target(widget.native, context, targets)
    }
}

import CGtkBridge

/// Runs a closure in each frame after GTK has sized the widgets and before it paints them.
///
/// Sizes asked for during `size-allocate` are lost. Here GTK takes them up within the same frame,
/// and however many scroll events came since the last one cost a single update.
@MainActor
final class LayoutPass {
    private var clock: (object: ObjectReference, connection: UInt)?

    init(for widget: Widget, _ run: @escaping () -> Void) {
        let native = widget.native
        widget.signals.on("realize") { [weak self] in
            let object = ObjectReference(
                sharing: UnsafeMutableRawPointer(gtk_widget_get_frame_clock(native)))
            self?.clock = (object, object.signals.on("layout", after: true, run))
            self?.request()
        }
        widget.signals.on("unrealize") { [weak self] in
            if let clock = self?.clock { clock.object.signals.disconnect(clock.connection) }
            self?.clock = nil
        }
    }

    func request() {
        if let clock { bridge_request_layout(clock.object.opaque) }
    }
}

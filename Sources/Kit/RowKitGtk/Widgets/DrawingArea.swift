import CGtkBridge
import RowKit

/// A widget for a picture that is costly to draw. It keeps that, and draws only what lies over it each time.
@MainActor
package final class DrawingArea: Widget {
    package var drawPicture: (DrawingContext) -> Void = { _ in }
    package var drawOverlay: (DrawingContext) -> Void = { _ in }
    /// It gets nil once the pointer has left.
    package var onHover: (Point?) -> Void = { _ in }
    package var onPress: (PointerEvent) -> Void = { _ in }

    private var kept: (surface: OpaquePointer, frame: Rect, theme: Theme, fontGeneration: UInt32)?

    package init() {
        super.init(gtk_drawing_area_new())
        gtk_widget_set_can_focus(native, 1)
        bridge_listen_to_pointer(native)
        signals.onEvent("draw") { [unowned self] in
            paint(on: OpaquePointer($0))
            return true
        }
        for name in ["enter-notify-event", "motion-notify-event"] {
            signals.onEvent(name) { [unowned self] in
                onHover(PointerEvent($0).location)
                return true
            }
        }
        signals.onEvent("leave-notify-event") { [unowned self] _ in
            onHover(nil)
            return false
        }
        signals.onEvent("button-press-event") { [unowned self] in
            if case let event = PointerEvent($0), event.clickCount == 1 { onPress(event) }
            return true
        }
    }

    /// Has the picture drawn again.
    package func invalidate() {
        if let old = kept.take() { cairo_surface_destroy(old.surface) }
        queueDraw()
    }

    package override func didDestroy() { invalidate() }

    private func paint(on cairo: OpaquePointer) {
        let frame = bounds
        let theme = Theme(of: self)
        let typesetter = Typesetter(for: self)
        func context(for cairo: OpaquePointer) -> DrawingContext {
            DrawingContext(
                canvas: Canvas(cairo: cairo, typesetter: typesetter), theme: theme,
                state: RowState(), frame: frame)
        }
        if kept.map({
            ($0.frame, $0.theme, $0.fontGeneration) != (frame, theme, typesetter.generation)
        }) ?? true {
            if let old = kept { cairo_surface_destroy(old.surface) }
            let surface: OpaquePointer = gdk_window_create_similar_surface(
                gtk_widget_get_window(native), CAIRO_CONTENT_COLOR, Int32(frame.width),
                Int32(frame.height))
            kept = (surface, frame, theme, typesetter.generation)
            let picture: OpaquePointer = cairo_create(surface)
            drawPicture(context(for: picture))
            cairo_destroy(picture)
        }
        cairo_set_source_surface(cairo, kept?.surface, 0, 0)
        cairo_paint(cairo)
        drawOverlay(context(for: cairo))
    }
}

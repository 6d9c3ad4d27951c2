import CGtkBridge
import RowKit

/// A widget that one renderer draws, outside any table. Its cell actions answer clicks.
@MainActor
package final class RendererView: Widget {
    /// Setting it draws the widget again.
    package var renderer: (any RowRenderer)? {
        didSet {
            setAccessibleName(renderer?.accessibleText ?? "")
            queueDraw()
        }
    }

    package init(images: ImageCache) {
        super.init(gtk_drawing_area_new())
        images.addWatcher(self)
        bridge_listen_to_pointer(native)
        signals.onEvent("draw") { [unowned self] cairo in
            let canvas = Canvas(
                cairo: OpaquePointer(cairo), typesetter: Typesetter(for: self), images: images)
            let context = DrawingContext(
                canvas: canvas, theme: Theme(of: self), state: RowState(), frame: bounds)
            renderer?.drawBackground(in: context)
            renderer?.draw(in: context)
            return true
        }
        signals.onEvent("button-press-event") { [unowned self] in
            let event = PointerEvent($0)
            if event.button == .primary, event.clickCount == 1,
                case .perform(let perform)? = renderer?.clicked(
                    at: event.location, in: bounds, typesetter: Typesetter(for: self))
            {
                perform()
            }
            return true
        }
    }

    package override func didDestroy() { renderer = nil }
}

import CGtkBridge
import RowKit

/// A picture outside a table, which covers the widget.
@MainActor
public final class PictureView: Widget {
    private let images = ImageCache(byteLimit: 24 << 20)

    /// `description` is what a screen reader says.
    public init(_ source: ImageSource, height: Int, description: String) {
        super.init { gtk_drawing_area_new() }
        guard !isHeadless else { return }
        gtk_widget_set_size_request(native, -1, Int32(height))
        setAccessibleName(description)
        images.addWatcher(self)
        let typesetter = Typesetter(for: self)
        signals.onEvent("draw") { [native, images] cairo in
            let frame = Rect(
                x: 0, y: 0, width: Double(gtk_widget_get_allocated_width(native)),
                height: Double(gtk_widget_get_allocated_height(native)))
            Canvas(cairo: OpaquePointer(cairo), typesetter: typesetter, images: images).draw(
                source, in: frame, scaling: .fill)
            return true
        }
    }
}

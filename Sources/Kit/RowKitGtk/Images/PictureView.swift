import CGtkBridge
import RowKit

/// A picture outside a table, which covers the widget.
@MainActor
public final class PictureView: Widget {
    private let images = ImageCache(byteLimit: 24 << 20)

    /// `description` is what a screen reader says.
    public convenience init(_ source: ImageSource, height: Int, description: String) {
        self.init(source, height: height, description: description, isCropped: true)
    }

    package init(_ source: ImageSource, height: Int, description: String, isCropped: Bool) {
        super.init { gtk_drawing_area_new() }
        guard !isHeadless else { return }
        gtk_widget_set_size_request(native, -1, Int32(height))
        setAccessibleName(description)
        images.addWatcher(self)
        let typesetter = Typesetter(for: self)
        signals.onEvent("draw") { [unowned self] cairo in
            Canvas(cairo: OpaquePointer(cairo), typesetter: typesetter, images: images).draw(
                source, in: bounds, scaling: isCropped ? .fill : .fit)
            return true
        }
    }
}

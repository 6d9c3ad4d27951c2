import CGtkBridge
import RowKit

/// How a picture takes up a rectangle of another shape.
public enum ImageScaling: Sendable {
    /// All of the picture shows.
    case fit
    /// All of the rectangle is covered.
    case fill
}

/// What came of drawing a picture.
public enum ImageOutcome: Sendable {
    case drawn
    /// Nothing was drawn. The table is redrawn when the picture is ready.
    case loading
    case unreadable
    /// It has more than 160 megapixels.
    case tooLarge
}

extension Canvas {
    /// Draws a picture, once it has been decoded in the background.
    @discardableResult
    public func draw(
        _ source: ImageSource, in rect: Rect, scaling: ImageScaling = .fit, cornerRadius: Double = 0
    ) -> ImageOutcome {
        // Filling crops the longer side, so it needs more pixels.
        let side = max(rect.width, rect.height) * deviceScale * (scaling == .fill ? 1.5 : 1)
        guard let images else { return .unreadable }
        switch images.entry(for: source, side: Int(side.asLength)) {
        case nil:
            return .loading
        case .failure(let failure):
            return failure == .tooLarge ? .tooLarge : .unreadable
        case .success(let image):
            unmirrored(within: rect) {
                paint(image, in: rect, scaling: scaling, cornerRadius: cornerRadius)
            }
            return .drawn
        }
    }

    private func paint(
        _ image: DecodedImage, in rect: Rect, scaling: ImageScaling, cornerRadius: Double
    ) {
        let across = rect.width / Double(image.width)
        let down = rect.height / Double(image.height)
        let scale = scaling == .fit ? min(across, down) : max(across, down)
        guard scale > 0 else { return }
        let frame = rect.centred(
            width: Double(image.width) * scale, height: Double(image.height) * scale)
        clip(to: scaling == .fit ? frame : rect, cornerRadius: cornerRadius) {
            cairo_translate(cairo, frame.x, frame.y)
            cairo_scale(cairo, scale, scale)
            cairo_set_source_surface(cairo, image.surface, 0, 0)
            cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD)
            // Cairo's default filter is several times slower, and is only better below half the size.
            if scale > 0.5 {
                cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_BILINEAR)
            }
            cairo_paint(cairo)
        }
    }
}

import CGtkBridge
import RowKit
import RowKitGtk

/// Pixels that were drawn with no display.
@MainActor
public struct Picture: Hashable {
    package static let typesetter: Typesetter = Typesetter(fontName: "Sans 10")

    /// In pixels.
    public let width: Int
    /// In pixels.
    public let height: Int
    /// Row by row. The low three bytes of each are its red, green and blue.
    private nonisolated let pixels: [UInt32]

    /// Draws one renderer, as tall as it asks unless a height is given.
    public init(
        of renderer: any RowRenderer, state: RowState = RowState(), width: Int = 240,
        height: Int? = nil, theme: Theme = Theme()
    ) {
        let asked = renderer.height(
            in: LayoutContext(typesetter: Self.typesetter, width: Double(width)))
        let needed = asked.isFinite ? min(max(asked, 0), 30_000) : Self.typesetter.lineHeight()
        self.init(
            width: width, height: height ?? Int(needed.rounded(.up)), background: theme.background
        ) { canvas, frame in
            let context = DrawingContext(canvas: canvas, theme: theme, state: state, frame: frame)
            renderer.drawBackground(in: context)
            renderer.draw(in: context)
        }
    }

    package init(
        width: Int = 240, height: Int = 40, background: Colour = .white,
        _ draw: (Canvas, Rect) -> Void
    ) {
        var pixels = [UInt32](repeating: 0, count: width * height)
        Self.withSurface(over: &pixels, width: width, height: height) { surface in
            guard let cairo = cairo_create(surface) else { return }
            let canvas = Canvas(cairo: cairo, typesetter: Self.typesetter)
            let frame = Rect(x: 0, y: 0, width: Double(width), height: Double(height))
            canvas.fill(frame, with: background)
            draw(canvas, frame)
            cairo_destroy(cairo)
        }
        self.width = width
        self.height = height
        self.pixels = pixels
    }

    /// The colour of a pixel, from the top left.
    public subscript(x: Int, y: Int) -> Colour { Colour(pixels[y * width + x]) }

    /// The colour at a point.
    public subscript(point: Point) -> Colour { self[Int(point.x), Int(point.y)] }

    /// The smallest rectangle around the pixels of a colour, if there are any.
    public func bounds(of colour: Colour) -> Rect? {
        let wanted = UInt32(colour.hexadecimal.dropFirst(), radix: 16)
        let found = pixels.indices.filter { pixels[$0] & 0xFFFFFF == wanted }
        let columns = found.map { $0 % width }
        guard let first = found.first, let last = found.last, let left = columns.min(),
            let right = columns.max()
        else { return nil }
        return Rect(
            x: Double(left), y: Double(first / width), width: Double(right - left + 1),
            height: Double(last / width - first / width + 1))
    }

    /// Writes a PNG file to look at, and returns whether that worked.
    @discardableResult
    public func write(to path: String) -> Bool {
        var copy = pixels
        return Self.withSurface(over: &copy, width: width, height: height) {
            cairo_surface_write_to_png($0, path) == CAIRO_STATUS_SUCCESS
        }
    }

    private static func withSurface<Value>(
        over pixels: inout [UInt32], width: Int, height: Int, _ body: (OpaquePointer?) -> Value
    ) -> Value {
        pixels.withUnsafeMutableBytes { bytes in
            let surface = cairo_image_surface_create_for_data(
                bytes.baseAddress?.assumingMemoryBound(to: UInt8.self), CAIRO_FORMAT_RGB24,
                Int32(width), Int32(height), Int32(4 * width))
            defer {
                cairo_surface_finish(surface)
                cairo_surface_destroy(surface)
            }
            return body(surface)
        }
    }
}

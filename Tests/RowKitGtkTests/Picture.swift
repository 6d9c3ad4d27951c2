import CGtkBridge
import RowKit

@testable import RowKitGtk

/// Pixels drawn with no display.
@MainActor
struct Picture {
    static let typesetter = Typesetter(fontName: "Noto Sans 10")
    let width: Int
    let pixels: [UInt32]

    init(width: Int = 240, height: Int = 40, _ draw: (Canvas, Rect) -> Void) {
        let surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(width), Int32(height))
        let cairo: OpaquePointer = cairo_create(surface)
        let frame = Rect(x: 0, y: 0, width: Double(width), height: Double(height))
        let canvas = Canvas(cairo: cairo, typesetter: Self.typesetter)
        canvas.fill(frame, with: .white)
        draw(canvas, frame)
        cairo_surface_flush(surface)
        let data = UnsafeRawPointer(cairo_image_surface_get_data(surface))?.assumingMemoryBound(
            to: UInt32.self)
        self.width = width
        pixels = UnsafeBufferPointer(start: data, count: width * height).map { $0 & 0xFFFFFF }
        cairo_destroy(cairo)
        cairo_surface_destroy(surface)
    }

    init(
        of renderer: any RowRenderer, state: RowState = RowState(), width: Int = 240,
        height: Int = 40
    ) {
        self.init(width: width, height: height) { canvas, frame in
            let context = DrawingContext(canvas: canvas, theme: Theme(), state: state, frame: frame)
            renderer.drawBackground(in: context)
            renderer.draw(in: context)
        }
    }

    subscript(x: Int, y: Int) -> UInt32 { pixels[y * width + x] }

    /// The columns that are not all white.
    var inkedColumns: [Int] {
        Set(pixels.indices.filter { pixels[$0] != 0xFFFFFF }.map { $0 % width }).sorted()
    }
}

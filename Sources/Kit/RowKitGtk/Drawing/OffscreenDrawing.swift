import CGtkBridge
import RowKit

/// Something that has been drawn for a file. It needs no display.
///
/// Sendable because the main thread is done with its surface once it has been made.
package final class OffscreenDrawing: @unchecked Sendable {
    package enum Format {
        /// It has so many pixels for each unit of the drawing.
        case png(scale: Double)
        case svg
    }

    private let format: Format
    private let output = DrawingOutput()
    private let surface: OpaquePointer

    @MainActor
    package init(size: Size, format: Format, typesetter: Typesetter, draw: (Canvas) -> Void) {
        self.format = format
        switch format {
        case .png(let scale):
            surface = cairo_image_surface_create(
                CAIRO_FORMAT_RGB24, Int32(size.width * scale), Int32(size.height * scale))
            cairo_surface_set_device_scale(surface, scale, scale)
        case .svg:
            surface = cairo_svg_surface_create_for_stream(
                DrawingOutput.write, Unmanaged.passUnretained(output).toOpaque(), size.width,
                size.height)
            cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX)
        }
        let cairo: OpaquePointer = cairo_create(surface)
        draw(Canvas(cairo: cairo, typesetter: typesetter))
        cairo_destroy(cairo)
    }

    deinit { cairo_surface_destroy(surface) }

    /// The bytes of the file, or nil if Cairo fails. Call it once, on any thread.
    package func encode() -> [UInt8]? {
        if case .png = format,
            cairo_surface_write_to_png_stream(
                surface, DrawingOutput.write, Unmanaged.passUnretained(output).toOpaque())
                != CAIRO_STATUS_SUCCESS
        {
            return nil
        }
        cairo_surface_finish(surface)
        return cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS ? output.bytes : nil
    }
}

extension Typesetter {
    /// Has text laid out for a drawing that will be seen at any size, and not for the pixels of this screen.
    package func turnOffHinting() {
        let options = cairo_font_options_create()
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY)
        pango_cairo_context_set_font_options(context.opaque, options)
        pango_context_set_round_glyph_positions(context.opaque, 0)
        cairo_font_options_destroy(options)
    }
}

/// Collects the bytes that Cairo writes.
final class DrawingOutput {
    var bytes: [UInt8] = []

    static let write: cairo_write_func_t = { output, data, count in
        output.map {
            Unmanaged<DrawingOutput>.fromOpaque($0).takeUnretainedValue().bytes +=
                UnsafeBufferPointer(
                    start: data, count: Int(count))
        }
        return CAIRO_STATUS_SUCCESS
    }
}

import CGtkBridge
import RowKit

/// A PDF that is drawn a page at a time, in pixels of a 96th of an inch. It needs no display.
@MainActor
package final class PagedDrawing {
    private static let pointsPerPixel = 0.75

    private let output = DrawingOutput()
    private let surface: OpaquePointer
    private let typesetter: Typesetter

    package init(size: Size, title: String, typesetter: Typesetter) {
        self.typesetter = typesetter
        surface = cairo_pdf_surface_create_for_stream(
            DrawingOutput.write, Unmanaged.passUnretained(output).toOpaque(),
            size.width * Self.pointsPerPixel, size.height * Self.pointsPerPixel)
        cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title)
    }

    isolated deinit { withExtendedLifetime(output) { cairo_surface_destroy(surface) } }

    /// The paper of the user's country, upright.
    package static var paperSize: Size {
        let paper = gtk_paper_size_new(nil)
        defer { gtk_paper_size_free(paper) }
        return Size(
            width: gtk_paper_size_get_width(paper, GTK_UNIT_POINTS) / pointsPerPixel,
            height: gtk_paper_size_get_height(paper, GTK_UNIT_POINTS) / pointsPerPixel)
    }

    package func addPage(_ draw: (Canvas) -> Void) {
        let cairo: OpaquePointer = cairo_create(surface)
        cairo_scale(cairo, Self.pointsPerPixel, Self.pointsPerPixel)
        draw(Canvas(cairo: cairo, typesetter: typesetter))
        cairo_show_page(cairo)
        cairo_destroy(cairo)
    }

    /// The bytes of the file, or nil if Cairo fails.
    package func finish() -> [UInt8]? {
        cairo_surface_finish(surface)
        return cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS ? output.bytes : nil
    }
}

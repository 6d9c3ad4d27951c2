import CGtkBridge

/// A picture's pixels, upright and no larger than was asked for.
///
/// Sendable because the decoding thread hands it over and never touches it again.
final class DecodedImage: @unchecked Sendable {
    /// A picture with more pixels is refused before any memory is taken for it.
    static let pixelLimit = 160_000_000

    enum Failure: Error {
        case unreadable, tooLarge
    }

    private struct Request {
        let side: Int
        var isTooLarge = false
    }

    let surface: OpaquePointer
    let width: Int
    let height: Int

    /// Decodes a picture. It can be called on any thread.
    init(bytes: [UInt8], fitting side: Int) throws(Failure) {
        guard let loader = gdk_pixbuf_loader_new() else { throw .unreadable }
        let request = UnsafeMutablePointer<Request>.allocate(capacity: 1)
        request.initialize(to: Request(side: side))
        defer {
            g_object_unref(loader)
            request.deallocate()
        }
        let chooseSize:
            @convention(c) (
                UnsafeMutablePointer<GdkPixbufLoader>, Int32, Int32, UnsafeMutableRawPointer
            ) -> Void = {
                DecodedImage.chooseSize(
                    loader: $0, width: Int($1), height: Int($2),
                    request: &$3.assumingMemoryBound(to: Request.self).pointee)
            }
        bridge_connect(
            loader, "size-prepared", unsafeBitCast(chooseSize, to: GCallback.self), request,
            { _, _ in }, 0)
        let wasWritten =
            !bytes.isEmpty && gdk_pixbuf_loader_write(loader, bytes, gsize(bytes.count), nil) != 0
        guard gdk_pixbuf_loader_close(loader, nil) != 0, wasWritten, !request.pointee.isTooLarge,
            let upright = gdk_pixbuf_loader_get_pixbuf(loader).flatMap(
                gdk_pixbuf_apply_embedded_orientation)
        else { throw request.pointee.isTooLarge ? .tooLarge : .unreadable }
        defer { g_object_unref(UnsafeMutableRawPointer(upright)) }
        surface = Self.surface(of: upright)
        width = Int(gdk_pixbuf_get_width(upright))
        height = Int(gdk_pixbuf_get_height(upright))
    }

    deinit { cairo_surface_destroy(surface) }

    /// A new Cairo surface with the pixels of a GdkPixbuf. GDK's own conversion asks the display, which there may not be, and
    /// which only the main thread may do.
    static func surface(of pixels: OpaquePointer) -> OpaquePointer {
        let surface: OpaquePointer = cairo_image_surface_create(
            CAIRO_FORMAT_ARGB32, gdk_pixbuf_get_width(pixels), gdk_pixbuf_get_height(pixels))
        let cairo = cairo_create(surface)
        gdk_cairo_set_source_pixbuf(cairo, pixels, 0, 0)
        cairo_paint(cairo)
        cairo_destroy(cairo)
        return surface
    }

    var byteCount: Int { width * height * 4 }

    private static func chooseSize(
        loader: UnsafeMutablePointer<GdkPixbufLoader>, width: Int, height: Int,
        request: inout Request
    ) {
        request.isTooLarge = width * height > pixelLimit
        // A size of nothing makes the loader give up.
        guard !request.isTooLarge else { return gdk_pixbuf_loader_set_size(loader, 0, 0) }
        let longest = max(width, height, 1)
        guard longest > request.side else { return }
        gdk_pixbuf_loader_set_size(
            loader, Int32(max(width * request.side / longest, 1)),
            Int32(max(height * request.side / longest, 1)))
    }
}

import CGtkBridge
import Glibc

/// Writes a window as a PNG.
@MainActor
package enum Screenshot {
    package struct Failure: Error, CustomStringConvertible {
        package let description: String
    }

    package static func write(_ window: Widget, to path: SystemPath) throws {
        // A label may have changed since the last frame, and GTK draws nothing that awaits a layout.
        gtk_container_check_resize(window.object.pointer())
        let scale = gtk_widget_get_scale_factor(window.native)
        let surface = cairo_image_surface_create(
            CAIRO_FORMAT_ARGB32, gtk_widget_get_allocated_width(window.native) * scale,
            gtk_widget_get_allocated_height(window.native) * scale)
        defer { cairo_surface_destroy(surface) }
        cairo_surface_set_device_scale(surface, Double(scale), Double(scale))
        let cairo = cairo_create(surface)
        gtk_widget_draw(window.native, cairo)
        cairo_destroy(cairo)
        errno = 0
        guard cairo_surface_write_to_png(surface, path) == CAIRO_STATUS_SUCCESS else {
            throw Failure(description: String(cString: strerror(errno == 0 ? EIO : errno)))
        }
    }
}

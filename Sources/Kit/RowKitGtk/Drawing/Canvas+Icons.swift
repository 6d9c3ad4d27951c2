import CGtkBridge
import RowKit

extension Canvas {
    /// Draws an icon of the desktop's theme, such as `"edit-delete-symbolic"`, as tall as `rect`. A symbolic one gets `colour`.
    public func draw(icon name: String, in rect: Rect, colour: Colour) {
        guard survey == nil, rect.height >= 1, rect.height <= 512,
            let icon = typesetter.icons.surface(of: name, side: Int(rect.height * deviceScale))
        else { return }
        unmirrored(within: rect) {
            cairo_save(cairo)
            cairo_translate(cairo, rect.x, rect.y)
            cairo_scale(cairo, 1 / deviceScale, 1 / deviceScale)
            if name.hasSuffix("-symbolic") {
                use(colour)
                cairo_mask_surface(cairo, icon, 0, 0)
            } else {
                cairo_set_source_surface(cairo, icon, 0, 0)
                cairo_paint_with_alpha(cairo, colour.alpha)
            }
            cairo_restore(cairo)
        }
    }
}

/// The icons that have been drawn, as Cairo surfaces. They are few and small, and so are loaded at once, as GTK's own are.
final class IconSet {
    private struct Key: Hashable {
        let name: String
        let side: Int
    }

    private var surfaces: [Key: OpaquePointer?] = [:]
    private lazy var theme: ObjectReference = {
        if gdk_screen_get_default() != nil {
            return ObjectReference(sharing: gtk_icon_theme_get_default())
        }
        let theme = ObjectReference(adopting: gtk_icon_theme_new())
        gtk_icon_theme_set_custom_theme(theme.pointer(), "Adwaita")
        return theme
    }()

    deinit { for surface in surfaces.values { cairo_surface_destroy(surface) } }

    /// An unknown name gives the theme's icon for a missing picture.
    func surface(of name: String, side: Int) -> OpaquePointer? {
        let key = Key(name: name, side: side)
        if let known = surfaces[key] { return known }
        let shown =
            gtk_icon_theme_has_icon(theme.pointer(), name) != 0 ? name : "image-missing-symbolic"
        let pixels = gtk_icon_theme_load_icon(
            theme.pointer(), shown, gint(side), GTK_ICON_LOOKUP_FORCE_SIZE, nil)
        let surface = pixels.map(DecodedImage.surface)
        if let pixels { g_object_unref(UnsafeMutableRawPointer(pixels)) }
        surfaces[key] = .some(surface)
        return surface
    }
}

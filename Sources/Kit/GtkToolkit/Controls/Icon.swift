import CGtkBridge

/// An icon from the theme.
@MainActor
package final class Icon: Widget {
    package init(_ name: String, size: Int) {
        super.init { gtk_image_new_from_icon_name(name, GTK_ICON_SIZE_DIALOG) }
        guard !isHeadless else { return }
        gtk_image_set_pixel_size(object.pointer(), Int32(size))
    }
}

import CGtkBridge

/// An icon from the theme.
@MainActor
package final class Icon: Widget {
    package init(_ name: String, size: Int) {
        super.init(gtk_image_new_from_icon_name(name, GTK_ICON_SIZE_DIALOG))
        gtk_image_set_pixel_size(object.pointer(), Int32(size))
    }
}

@MainActor
package final class Spinner: Widget {
    package init(size: Int) {
        super.init(gtk_spinner_new())
        setMinimumSize(width: size, height: size)
        gtk_spinner_start(object.pointer())
    }
}

@MainActor
package final class ProgressBar: Widget {
    package init() { super.init(gtk_progress_bar_new()) }

    package func show(fraction: Double) {
        gtk_progress_bar_set_fraction(object.pointer(), fraction)
    }
}

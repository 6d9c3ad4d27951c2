import CGtkBridge

extension Widget {
    package enum Alignment {
        case fill, start, centre, end

        fileprivate var native: GtkAlign {
            switch self {
            case .fill: GTK_ALIGN_FILL
            case .start: GTK_ALIGN_START
            case .centre: GTK_ALIGN_CENTER
            case .end: GTK_ALIGN_END
            }
        }
    }

    /// Whether it is visible, and so is everything that it is in.
    package var isOnScreen: Bool { standIn?.isOnScreen ?? (gtk_widget_get_mapped(native) != 0) }

    package func align(horizontally: Alignment = .fill, vertically: Alignment = .fill) {
        guard !isHeadless else { return }
        gtk_widget_set_halign(native, horizontally.native)
        gtk_widget_set_valign(native, vertically.native)
    }

    /// A side of -1 is as long as the content needs.
    package func setMinimumSize(width: Int = -1, height: Int = -1) {
        if !isHeadless { gtk_widget_set_size_request(native, Int32(width), Int32(height)) }
    }
}

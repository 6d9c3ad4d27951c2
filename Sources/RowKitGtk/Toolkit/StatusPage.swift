import CGtkBridge

/// A message in the middle of a space that has nothing else to show.
@MainActor
public final class StatusPage: Box {
    /// - Parameters:
    ///   - title: What is the matter, in a few words.
    ///   - detail: The cause, or what to do.
    ///   - icon: The name of an icon in the theme. Without one, a spinner is shown.
    ///   - button: The next step.
    public init(_ title: String, detail: String? = nil, icon: String?, button: Button? = nil) {
        self.title = title
        self.detail = detail
        super.init(.vertical, spacing: 12)
        gtk_widget_set_valign(native, GTK_ALIGN_CENTER)
        setMargins(x: 24, y: 24)
        add(icon.map(Self.picture) ?? Spinner(size: 32))
        let heading = Label(title, fitting: .wrapped)
        heading.applyStyle("label { font-size: 140%; font-weight: bold; }")
        add(heading)
        if let detail { add(Label(detail, fitting: .wrapped)) }
        if let button {
            gtk_widget_set_halign(button.native, GTK_ALIGN_CENTER)
            add(button)
        }
    }

    let title: String
    let detail: String?

    private static func picture(_ icon: String) -> Widget {
        let image = Widget(gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_DIALOG))
        gtk_image_set_pixel_size(image.object.pointer(), 64)
        image.addStyleClass("dim-label")
        return image
    }
}

@MainActor
final class Spinner: Widget {
    init(size: Int) {
        super.init(gtk_spinner_new())
        gtk_widget_set_size_request(native, Int32(size), Int32(size))
        gtk_spinner_start(object.pointer())
    }
}

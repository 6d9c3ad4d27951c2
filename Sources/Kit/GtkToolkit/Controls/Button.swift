import CGtkBridge
import RowKit

/// A push button.
@MainActor
public final class Button: Widget {
    package private(set) var title: String
    /// What a click does.
    package private(set) var action: () -> Void

    /// A button that shows its title.
    public init(_ title: String, action: @escaping () -> Void) {
        self.title = title
        self.action = action
        super.init { gtk_button_new_with_label(title) }
        connect()
    }

    /// A button that shows an icon from the theme. The title is its tooltip and accessible name.
    public init(_ title: String, icon: String, action: @escaping () -> Void) {
        self.title = title
        self.action = action
        super.init { gtk_button_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON) }
        setTooltip(title)
        setAccessibleName(title)
        connect()
    }

    /// A button that opens a menu, whose groups are asked for each time. With an icon, it shows only that.
    @_disfavoredOverload
    public convenience init(
        _ title: String, icon: String? = nil, menu: @escaping () -> [[RowAction]]
    ) {
        if let icon {
            self.init(title, icon: icon, action: {})
        } else {
            self.init(title, action: {})
        }
        action = { [unowned self] in Menu.show(menu(), under: self) }
    }

    /// Gives it another title.
    public func setTitle(_ title: String) {
        self.title = title
        standIn?.name = title
        if !isHeadless { gtk_button_set_label(object.pointer(), title) }
    }

    /// Puts an icon before the title, in a colour that is written as in CSS.
    package func addIcon(_ name: String, colour: String) {
        let icon = Icon(name, size: 16)
        icon.applyStyle("image { color: \(colour); margin-right: 3px; }")
        gtk_button_set_image(object.pointer(), icon.native)
        gtk_button_set_always_show_image(object.pointer(), 1)
    }

    package func alignTitleToStart() {
        gtk_widget_set_halign(gtk_bin_get_child(object.pointer()), GTK_ALIGN_START)
    }

    /// Lets the title be cut short where there is too little room.
    package func allowShortening() {
        gtk_label_set_ellipsize(
            OpaquePointer(gtk_bin_get_child(object.pointer())).map(UnsafeMutablePointer.init),
            PANGO_ELLIPSIZE_END)
    }

    public override func didDestroy() { action = {} }

    private func connect() {
        standIn?.name = title
        guard !isHeadless else { return }
        gtk_widget_set_focus_on_click(native, 0)
        signals.on("clicked") { [weak self] in self?.action() }
    }
}

import CGtkBridge

/// A header bar button that shows a popover.
@MainActor
package final class PopoverButton: Widget {
    /// Whether the button is there while its popover is closed.
    package var isAlwaysShown: Bool = true {
        didSet { isVisible = isAlwaysShown || gtk_widget_get_visible(popover.pointer()) != 0 }
    }

    package var onOpen: () -> Void = {}
    package var onClose: () -> Void = {}

    private let popover: ObjectReference

    package init(_ title: String, icon: String, content: Widget, margin: Int = 12) {
        popover = ObjectReference(adopting: gtk_popover_new(nil))
        super.init(gtk_menu_button_new())
        showIcon(icon, title: title)
        gtk_widget_set_focus_on_click(native, 0)
        content.setMargins(x: margin, y: margin)
        gtk_container_add(popover.pointer(), content.native)
        gtk_menu_button_set_popover(object.pointer(), popover.pointer())
        popover.signals.on("map", after: true) { [weak self] in self?.onOpen() }
        popover.signals.on("closed") { [weak self] in self?.onClose() }
        popover.signals.on("hide", after: true) { [weak self] in
            if let self, !isDestroyed { isVisible = isAlwaysShown }
        }
    }

    package func open() {
        isVisible = true
        gtk_toggle_button_set_active(object.pointer(), 1)
    }

    /// Closes without GTK's animation, during which keys would still go to the popover.
    package func close() {
        gtk_widget_hide(popover.pointer())
    }

    package override func didDestroy() {
        onOpen = {}
        onClose = {}
        gtk_widget_destroy(popover.pointer())
    }
}

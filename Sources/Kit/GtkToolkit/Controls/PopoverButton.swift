import CGtkBridge

/// A flat button in a status bar, which shows a popover above itself.
@MainActor
package final class PopoverButton: Widget {
    package let label: Label = Label(fitting: .shortened)
    package var onOpen: () -> Void = {}
    package var onClose: () -> Void = {}

    private let popover: ObjectReference

    package init(_ title: String, content: Widget) {
        popover = ObjectReference(adopting: gtk_popover_new(nil))
        super.init(gtk_menu_button_new())
        gtk_container_remove(object.pointer(), gtk_bin_get_child(object.pointer()))
        let face = Box(.horizontal, spacing: 4, [label, Icon("pan-down-symbolic", size: 12)])
        withExtendedLifetime(face) { gtk_container_add(object.pointer(), face.native) }
        setTooltip(title)
        makeCompact()
        gtk_widget_set_focus_on_click(native, 0)
        content.setMargins(x: 12, y: 12)
        gtk_container_add(popover.pointer(), content.native)
        gtk_menu_button_set_popover(object.pointer(), popover.pointer())
        popover.signals.on("map", after: true) { [weak self] in self?.onOpen() }
        popover.signals.on("closed") { [weak self] in self?.onClose() }
    }

    package func open() {
        guard gtk_toggle_button_get_active(object.pointer()) == 0 else { return }
        closeOtherPopovers()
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

import CGtkBridge

/// The face of a drop-down: a button with the chosen title and an arrow. Its owner shows the choices.
@MainActor
package final class ChoiceButton: Widget {
    package let label: Label = Label(fitting: .shortened)
    package var onClick: () -> Void = {}
    /// Called with -1 for a step of the wheel upwards, and 1 for one downwards.
    package var onWheel: (Int) -> Void = { _ in }

    package init(name: String) {
        super.init(gtk_button_new())
        let face = Box(.horizontal, spacing: 6)
        face.add(label, expands: true)
        face.add(Icon("pan-down-symbolic", size: 16))
        withExtendedLifetime(face) { gtk_container_add(object.pointer(), face.native) }
        addStyleClass("combo")
        setAccessibleName(name)
        atk_object_set_role(gtk_widget_get_accessible(native), ATK_ROLE_COMBO_BOX)
        signals.on("clicked") { [weak self] in self?.onClick() }
        bridge_listen_to_wheel(native)
        signals.onEvent("scroll-event") { [weak self] event in
            switch event.assumingMemoryBound(to: GdkEventScroll.self).pointee.direction {
            case GDK_SCROLL_UP: self?.onWheel(-1)
            case GDK_SCROLL_DOWN: self?.onWheel(1)
            default: return false
            }
            return true
        }
    }

    package override func didDestroy() {
        onClick = {}
        onWheel = { _ in }
    }
}

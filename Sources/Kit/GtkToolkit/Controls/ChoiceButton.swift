import CGtkBridge

/// The face of a drop-down: a button with the chosen title and an arrow. Its owner shows the choices.
///
/// It leaves the wheel to the pane that it is in, or scrolling that would change choices unseen.
@MainActor
package final class ChoiceButton: Widget {
    package let label: Label = Label(fitting: .shortened)
    package var onClick: () -> Void = {}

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
    }

    package override func didDestroy() {
        onClick = {}
    }
}

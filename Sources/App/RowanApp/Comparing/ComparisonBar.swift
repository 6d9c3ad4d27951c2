import GtkToolkit
import RowanModel
import Translation

/// The counts of a comparison, which show or hide their rows, and the buttons that act on its changes.
@MainActor
final class ComparisonBar: Box {
    private let model: ComparisonModel
    private var counts: [ToggleButton] = []
    private var takeButtons: [Button] = []

    init(model: ComparisonModel, dispatcher: ActionDispatcher) {
        self.model = model
        super.init(.horizontal)
        addStyleClass("background")
        applyStyle("box { padding: 5px 8px; border-bottom: 1px solid @borders; }")
        counts = model.countControls.indices.map { index in
            let button = ToggleButton(model.countControls[index].title)
            button.setTooltip(tr("Show or hide these rows"))
            button.onClick = { [unowned button] in model.countControls[index].toggle(button.isOn) }
            return button
        }
        let steps = [
            Button(tr("Previous Change (Alt+P)"), icon: "go-up-symbolic") {
                dispatcher.perform(.previousChange)
            },
            Button(tr("Next Change (Alt+N)"), icon: "go-down-symbolic") {
                dispatcher.perform(.nextChange)
            },
        ]
        takeButtons = WindowAction.takingChanges.map { action in
            Button(action.title) { dispatcher.perform(action) }
        }
        let groups = [Box(.horizontal, counts), Box(.horizontal, steps)]
        for group in groups { group.addStyleClass("linked") }
        for button in counts + steps + takeButtons as [Widget] {
            button.refuseFocusOnClick()
            button.applyStyle("button { padding: 2px 7px; }")
        }
        add(
            ScrolledFrame(.horizontal, Box(.horizontal, spacing: 8, groups + takeButtons)),
            expands: true)
        model.changed.observe(by: self) { $0.update() }
        update()
    }

    override func focus() { focusFirstControl() }

    private func update() {
        guard !isDestroyed else { return }
        isVisible = model.hasResult
        for (button, control) in zip(counts, model.countControls) {
            button.setTitle(control.title)
            button.isOn = control.isOn
        }
        for (side, button) in takeButtons.enumerated() {
            let title = model.targets.first { $0.side == side }?.title
            button.isVisible = title != nil
            button.setTooltip(
                title.map { tr("Edit “%s”, so that what is selected is as in the other table", $0) }
            )
        }
    }
}

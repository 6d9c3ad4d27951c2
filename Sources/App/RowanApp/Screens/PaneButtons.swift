import RowKitGtk
import RowanModel
import Translation

/// The status bar's buttons that show and hide the panes beside a table.
@MainActor
final class PaneButtons: Box {
    private let steps = ToggleButton(tr("Steps"))

    init(dispatcher: ActionDispatcher) {
        super.init(.horizontal)
        steps.setTooltip(tr("The Steps That Led to This Table (Shift+F9)"))
        steps.onClick = { dispatcher.perform(.toggleSteps) }
        steps.makeCompact()
        add(steps)
    }

    func update(for session: TableSession?) {
        guard !isDestroyed else { return }
        steps.isVisible = session?.tab?.steps.isAvailable == true
        steps.isOn = session?.tab?.steps.isShown == true
    }
}

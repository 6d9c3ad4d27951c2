import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

/// The status bar's buttons that show and hide the panes beside a table.
@MainActor
final class PaneButtons: Box {
    private let columns = ToggleButton(tr("Columns"))
    private let rules = ToggleButton(tr("Rules"))
    private let steps = ToggleButton(tr("Steps"))

    init(dispatcher: ActionDispatcher) {
        super.init(.horizontal)
        let all: [(ToggleButton, String, WindowAction)] = [
            (
                columns, tr("The Values, Gaps and Oddities of Every Column (Ctrl+F9)"),
                .toggleColumns
            ),
            (rules, tr("Check the Table Against Rules"), .toggleRules),
            (steps, tr("The Steps That Led to This Table (Shift+F9)"), .toggleSteps),
        ]
        for (button, tooltip, action) in all {
            button.setTooltip(tooltip)
            button.onClick = { dispatcher.perform(action) }
            button.makeCompact()
            add(button)
        }
    }

    func update(for session: TableSession?) {
        guard !isDestroyed else { return }
        columns.isOn = session?.state.sidePane == .columns
        rules.isOn = session?.state.sidePane == .rules
        steps.isOn = session?.tab?.steps.isShown == true
        for button in [rules, steps] { button.isVisible = session?.tab?.steps.isAvailable == true }
    }
}

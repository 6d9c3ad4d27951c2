import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

/// The values that what is being typed could become, under an editor. A click takes one.
@MainActor
final class CompletionList: Box {
    private let completions: Completions
    private let choose: (String) -> Void
    private var buttons: [Button] = []

    init(_ completions: Completions, choose: @escaping (String) -> Void) {
        self.completions = completions
        self.choose = choose
        super.init(.vertical)
        applyStyle("box { border-top: 1px solid @borders; }")
        completions.changed.observe(by: self) { $0.update() }
        update()
    }

    private func update() {
        guard !isDestroyed else { return }
        for button in buttons { button.destroy() }
        buttons = completions.values.enumerated().map { index, value in
            let isHighlighted = index == completions.highlighted
            let button = Button(value.shortened(to: 50) + (isHighlighted ? "   →" : "")) {
                [choose] in choose(value)
            }
            button.addStyleClass("flat")
            button.applyStyle(
                "button { padding: 0 7px; min-height: 26px; border-radius: 0; \(isHighlighted ? "background: alpha(@theme_selected_bg_color, 0.2);" : "") }"
            )
            button.setTooltip(
                tr("The Right key accepts the marked value, and Alt+Down marks the next"))
            button.alignTitleToStart()
            button.refuseFocus()
            add(button)
            return button
        }
        isVisible = !buttons.isEmpty
    }
}

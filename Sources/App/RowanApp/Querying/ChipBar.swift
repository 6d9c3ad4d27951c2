import RowKitGtk
import RowanModel
import Translation

/// The filters and the order that apply, each as a button that takes it away.
@MainActor
final class ChipBar: Box {
    /// Called when a chip that had the keyboard has gone.
    var onLoseFocus: () -> Void = {}

    private let session: TableSession
    private let row = Box(.horizontal, spacing: 6)
    private var chips: [QueryChip] = []
    private var buttons: [Button] = []

    init(session: TableSession) {
        self.session = session
        super.init(.horizontal, spacing: 6)
        addStyleClass("background")
        applyStyle("box { padding: 4px 8px; border-bottom: 1px solid @borders; }")
        add(ScrolledFrame(.horizontal, row), expands: true)
        let clear = Button(tr("Clear All")) { session.changeQuery { $0.clearFiltersAndOrder() } }
        clear.addStyleClass("flat")
        clear.applyStyle("button { padding: 0 8px; min-height: 24px; }")
        add(clear)
        isVisible = false
    }

    var titles: [String] { chips.map(\.title) }

    override func focus() { focusFirstControl() }

    func update() {
        let oldTitles = titles
        chips = session.wording.chips
        guard titles != oldTitles else { return }
        if holdsFocus { onLoseFocus() }
        for button in buttons { button.destroy() }
        buttons = titles.enumerated().map { index, title in
            let button = Button("\(title)  ✕") { [unowned self] in
                // The change destroys this button, so it has to wait until the click has been handled.
                Task { [session, chip = chips[index]] in session.changeQuery(chip.remove) }
            }
            button.setAccessibleName(tr("Remove: %s", title))
            button.applyStyle("button { border-radius: 12px; padding: 0 10px; min-height: 24px; }")
            row.add(button)
            return button
        }
        isVisible = !chips.isEmpty
    }
}

import CGtkBridge
import Records
import RowKitGtk
import Translation

/// The filters and the order that apply, each as a button that takes it away.
@MainActor
final class ChipBar: Box {
    private(set) var titles: [String] = []
    /// Called when a chip that had the keyboard has gone.
    var onLoseFocus: () -> Void = {}
    private let queries: QueryKeeper
    private let row = Box(.horizontal, spacing: 6)
    private var removals: [(inout Query) -> Void] = []
    private var buttons: [Button] = []

    init(queries: QueryKeeper) {
        self.queries = queries
        super.init(.horizontal, spacing: 6)
        addStyleClass("background")
        applyStyle("box { padding: 4px 8px; border-bottom: 1px solid @borders; }")
        add(row.scrollingSideways(), expands: true)
        let clear = Button(tr("Clear All")) { [weak queries] in
            queries?.change { ($0.filters, $0.sort, $0.offset, $0.limit) = ([], [], 0, nil) }
        }
        clear.addStyleClass("flat")
        clear.applyStyle("button { padding: 0 8px; min-height: 24px; }")
        add(clear)
        isVisible = false
    }

    func show(_ chips: [QueryChip]) {
        removals = chips.map(\.remove)
        guard chips.map(\.title) != titles else { return }
        if holdsFocus { onLoseFocus() }
        for button in buttons { button.destroy() }
        titles = chips.map(\.title)
        buttons = chips.enumerated().map { index, chip in
            // The change replaces this very button.
            let button = Button("\(chip.title)  ✕") { [unowned self] in
                Task { [weak queries, remove = removals[index]] in queries?.change(remove) }
            }
            button.setAccessibleName(tr("Remove: %s", chip.title))
            button.applyStyle("button { border-radius: 12px; padding: 0 10px; min-height: 24px; }")
            row.add(button)
            return button
        }
        isVisible = !chips.isEmpty
    }
}

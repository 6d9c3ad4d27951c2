import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import Translation

/// The filters, the order and the colours that apply, each with a button that takes it away, and the named views.
@MainActor
final class ChipBar: Box {
    /// Called when a chip that had the keyboard has gone.
    var onLoseFocus: () -> Void = {}

    private let session: TableSession
    private let row = Box(.horizontal, spacing: 6)
    private var chips: [QueryChip] = []
    private var colours: [String] = []
    private var pills: [(box: Box, button: Button)] = []
    private lazy var colour = makeButton(tr("As Colour")) { [session] in
        session.viewing.turnFiltersIntoColour()
    }
    private lazy var views: Button = makeButton(tr("Views")) { [unowned self] in showViews() }
    private lazy var clear = makeButton(tr("Clear")) { [session] in
        session.changeQuery { $0.clearFiltersAndOrder() }
    }

    init(session: TableSession) {
        self.session = session
        super.init(.horizontal, spacing: 6)
        addStyleClass("background")
        applyStyle("box { padding: 4px 8px; border-bottom: 1px solid @borders; }")
        add(ScrolledFrame(.horizontal, row), expands: true)
        colour.setTooltip(tr("Show All Rows, and Tint Those That the Filters Let Through"))
        clear.setTooltip(tr("Clear All Filters and Sorting"))
        for button in [clear, colour, views] { add(button) }
        isVisible = false
    }

    var titles: [String] { chips.map(\.title) }
    var buttons: [Button] { pills.map(\.button) }

    override func focus() { focusFirstControl() }

    func update() {
        let old = (titles, colours)
        chips = session.wording.chips
        colours = session.state.colours.map {
            $0.wording(naming: session.table.shortTitle).shortened(to: 80)
        }
        let wasVisible = isVisible
        isVisible =
            chips.contains(where: session.wording.needsBar) || !colours.isEmpty
            || !session.views.names.isEmpty
        guard isVisible || wasVisible else { return }
        if !isVisible, holdsFocus { onLoseFocus() }
        colour.isVisible = !session.viewing.conditions.isEmpty
        clear.isVisible = chips.contains { $0.kind != .hiddenColumns }
        views.setTitle((session.views.current?.shortened(to: 30) ?? tr("Views")) + " ▾")
        guard (titles, colours) != old || !wasVisible else { return }
        if holdsFocus { onLoseFocus() }
        for pill in pills { pill.box.destroy() }
        pills =
            titles.enumerated().map { index, title in
                addChip(title) { [unowned self] in
                    // The change destroys this button, so it has to wait until the click has been handled.
                    Task { [session, chip = chips[index]] in session.changeQuery(chip.remove) }
                }
            }
            + zip(colours, session.state.colours).enumerated().map { index, colour in
                addChip(colour.0, tint: MarkedCell.colour(at: index)) { [session] in
                    Task { session.change { $0.colours.removeAll { $0 == colour.1 } } }
                }
            }
    }

    private func addChip(_ title: String, tint: Colour? = nil, remove: @escaping () -> Void)
        -> (box: Box, button: Button)
    {
        let button = Button("✕", action: remove)
        let pill = Box(.horizontal, [Label(title), button])
        let background =
            tint.map {
                "rgba(\(Int(255 * $0.red)), \(Int(255 * $0.green)), \(Int(255 * $0.blue)), 0.3)"
            } ?? "alpha(currentColor, 0.1)"
        button.setAccessibleName(tr("Remove: %s", title))
        button.addStyleClass("flat")
        button.applyStyle(
            "button { border-radius: 12px; padding: 0 6px; min-height: 24px; min-width: 12px; }")
        pill.applyStyle(
            "box { border-radius: 12px; padding-left: 10px; background: \(background); }")
        row.add(pill)
        return (pill, button)
    }

    private func makeButton(_ title: String, action: @escaping () -> Void) -> Button {
        let button = Button(title, action: action)
        button.addStyleClass("flat")
        button.applyStyle("button { padding: 0 8px; min-height: 24px; }")
        return button
    }

    private func showViews() {
        let named = session.views
        let forget =
            named.current.map { name in
                [RowAction(tr("Forget “%s”", name.shortened(to: 40))) { named.forget(name) }]
            } ?? []
        Menu.show(
            [
                named.names.map { name in RowAction(name.shortened(to: 60)) { named.show(name) } },
                [RowAction(tr("Name This View…"), perform: named.askForName)] + forget,
            ], under: views)
    }
}

import CGtkBridge

/// A row of joined buttons, of which one is always down.
@MainActor
public final class SegmentedControl: Box {
    /// What the buttons say.
    public let titles: [String]
    /// Called with the index that the user has chosen, and not when ``selectedIndex`` is set.
    public var onChange: (Int) -> Void
    /// Which button is down. An index that has no button changes nothing.
    public var selectedIndex: Int {
        didSet {
            if !titles.indices.contains(selectedIndex) { selectedIndex = oldValue }
            showChoice()
        }
    }
    /// There are none if it is headless.
    package private(set) var buttons: [Widget] = []

    /// Makes a button for each title.
    public init(
        _ titles: [String], selectedIndex: Int = 0, onChange: @escaping (Int) -> Void = { _ in }
    ) {
        self.titles = titles
        self.selectedIndex = titles.indices.contains(selectedIndex) ? selectedIndex : 0
        self.onChange = onChange
        super.init(.horizontal)
        guard !isHeadless else { return }
        addStyleClass("linked")
        for title in titles {
            let button = Widget(
                gtk_radio_button_new_with_label_from_widget(buttons.first?.object.pointer(), title))
            gtk_toggle_button_set_mode(button.object.pointer(), 0)
            button.refuseFocusOnClick()
            buttons.append(button)
            add(button)
        }
        showChoice()
        for (index, button) in buttons.enumerated() {
            button.signals.on("toggled") { [weak self, unowned button] in
                if gtk_toggle_button_get_active(button.object.pointer()) != 0 {
                    self?.userDidChoose(index)
                }
            }
        }
    }

    public override func focus() {
        buttons.dropFirst(selectedIndex).first?.focus() ?? super.focus()
    }

    public override func didDestroy() {
        onChange = { _ in }
        buttons = []
    }

    package func userDidChoose(_ index: Int) {
        guard index != selectedIndex else { return }
        selectedIndex = index
        onChange(index)
    }

    private func showChoice() {
        if let button = buttons.dropFirst(selectedIndex).first {
            gtk_toggle_button_set_active(button.object.pointer(), 1)
        }
    }
}

import RowKitGtk

/// The header bar's controls for the document on show, and their keys.
@MainActor
final class DocumentControls {
    weak var screen: DocumentScreen? {
        didSet {
            screen?.onLayoutChange = { [weak self] in self?.update() }
            screen?.onChooseFormat = { [weak self] in self?.format.open() }
            format.screen = screen
            listOptions.browser = screen?.browser
            update()
        }
    }

    let format = FormatButton()
    let listOptions = ListOptionsButton()
    let modeButtons = ViewMode.allCases.map {
        ToggleButton($0.rawValue.prefix(1).uppercased() + $0.rawValue.dropFirst())
    }
    private let paneButton = ToggleButton("Record Pane (F9)", icon: "view-dual-symbolic")
    private let goToRow = GoToRowButton()

    func install(in window: Window) {
        let switcher = Box(.horizontal, modeButtons)
        switcher.addStyleClass("linked")
        window.headerBar.addToStart(switcher)
        for control in [paneButton, listOptions, format, goToRow] {
            window.headerBar.addToEnd(control)
        }

        func add(
            _ name: String, key: String,
            _ perform: @escaping (DocumentControls, DocumentScreen) -> Void
        ) -> () -> Void {
            let action = { [weak self] in
                guard let self, let screen else { return }
                screen.editing.cells.finish()
                perform(self, screen)
                update()
            }
            window.addAction(name, keys: [key], action)
            return action
        }
        for (index, mode) in ViewMode.allCases.enumerated() {
            modeButtons[index].setTooltip("Ctrl+\(index + 1)")
            modeButtons[index].onClick = add("view-\(mode)", key: "<Control>\(index + 1)") {
                $1.browser.setMode(mode)
            }
        }
        paneButton.onClick = add("record-pane", key: "F9") { $1.setPaneShown(!$1.pane.isVisible) }
        _ = add("go-to-row", key: "<Control>l") { controls, _ in controls.goToRow.open() }
        _ = add("list-options", key: "<Control>k") { controls, _ in controls.listOptions.open() }
        _ = add("format", key: "<Control>i") { controls, _ in controls.format.open() }
        _ = add("previous-record", key: "<Alt>Page_Up") { $1.pane.step(-1) }
        _ = add("next-record", key: "<Alt>Page_Down") { $1.pane.step(1) }
        goToRow.onChoose = { [weak self] in self?.screen?.go(toRow: $0) }
        window.headerBar.addShortcut("<Control>c") { [weak self] in self?.screen?.copySelection() }
    }

    private func update() {
        for control in modeButtons + [paneButton, listOptions, format, goToRow] {
            control.isEnabled = screen != nil
        }
        for (button, mode) in zip(modeButtons, ViewMode.allCases) {
            button.isOn = screen?.browser.mode == mode
        }
        paneButton.isOn = screen?.pane.isVisible == true
    }
}

import RowKitGtk
import Translation

/// The header bar's controls for the document on show, and their keys.
@MainActor
final class DocumentControls {
    weak var screen: DocumentScreen? {
        didSet {
            screen?.onLayoutChange = { [weak self] in self?.update() }
            screen?.reporter.onChooseFormat = { [weak self] in self?.format.open() }
            format.screen = screen
            listOptions.browser = screen?.browser
            update()
        }
    }

    let format = FormatButton()
    let listOptions = ListOptionsButton()
    let modeButtons = ViewMode.allCases.map {
        ToggleButton($0.title)
    }
    private let paneButton = ToggleButton(tr("Record Pane (F9)"), icon: "view-dual-symbolic")
    private let goToRow = GoToRowButton()
    private weak var window: Window?
    private var actionNames: [String] = []

    /// Returns the groups that their actions make in the menu.
    func install(in window: Window) -> [[MenuButton.Entry]] {
        self.window = window
        let switcher = Box(.horizontal, modeButtons)
        switcher.addStyleClass("linked")
        window.headerBar.addToStart(switcher)
        for control in [paneButton, format, listOptions, goToRow] {
            window.headerBar.addToEnd(control)
        }

        func add(
            _ name: String, _ title: String, key: String, button: ToggleButton? = nil,
            _ perform: @escaping (DocumentControls, DocumentScreen) -> Void
        ) -> MenuButton.Entry {
            let action = { [weak self] in
                guard let self, let screen else { return }
                screen.editing.cells.finish()
                perform(self, screen)
                update()
            }
            window.addAction(name, keys: [key], action)
            actionNames.append(name)
            button?.onClick = action
            return .action(name, title: title)
        }
        let modes = ViewMode.allCases.enumerated().map { index, mode in
            add(
                "view-\(mode)", mode.title, key: "<Control>\(index + 1)", button: modeButtons[index]
            ) { $1.browser.setMode(mode) }
        }
        goToRow.onChoose = { [weak self] in self?.screen?.go(toRow: $0) }
        window.headerBar.addShortcut("<Control>c") { [weak self] in self?.screen?.copySelection() }
        return [
            modes + [
                add("list-options", tr("_Columns for the List and Sections…"), key: "<Control>k") {
                    controls, _ in controls.listOptions.open()
                }
            ],
            [
                add("record-pane", tr("_Record Pane"), key: "F9", button: paneButton) {
                    $1.setPaneShown(!$1.pane.isVisible)
                },
                add("previous-record", tr("_Previous Record"), key: "<Alt>Page_Up") {
                    $1.pane.step(-1)
                },
                add("next-record", tr("Ne_xt Record"), key: "<Alt>Page_Down") { $1.pane.step(1) },
                add("go-to-row", tr("Go to Ro_w…"), key: "<Control>l") { controls, _ in
                    controls.goToRow.open()
                },
                add("format", tr("_Format and Column Types…"), key: "<Control>i") { controls, _ in
                    controls.format.open()
                },
            ],
        ]
    }

    private func update() {
        for button in modeButtons + [paneButton] { button.isVisible = screen != nil }
        (format.standsReady, goToRow.standsReady) = (screen != nil, false)
        listOptions.standsReady = screen != nil && screen?.browser.mode != .table
        for name in actionNames where window?.isDestroyed == false {
            window?.setAction(name, isEnabled: screen != nil)
        }
        for (button, mode) in zip(modeButtons, ViewMode.allCases) {
            button.isOn = screen?.browser.mode == mode
        }
        paneButton.isOn = screen?.pane.isVisible == true
    }
}

extension ViewMode {
    fileprivate var title: String {
        switch self {
        case .table: tr("Table")
        case .list: tr("List")
        case .sections: tr("Sections")
        }
    }
}

import RowKitGtk
import RowanModel
import Translation

/// The header bar's controls for the table on show.
@MainActor
final class HeaderControls {
    let format = FormatPanel()
    let listOptions = ListOptionsPanel()
    let goToRow = GoToRowPanel()

    var session: TableSession? {
        didSet {
            format.session = session
            listOptions.session = session
        }
    }

    /// Gives the keyboard back to the rows.
    var focusRows: () -> Void = {}

    private let modeButtons = ViewMode.allCases.map { ToggleButton($0.title) }
    private let paneButton = ToggleButton(tr("Record Pane (F9)"), icon: "view-dual-symbolic")
    private var saveButton: Button?
    private var findButton: Button?

    /// The buttons do what the window's actions of the same purpose do.
    func install(in bar: HeaderBar, perform: @escaping (WindowAction) -> Void) {
        let save = Button(tr("Save (Ctrl+S)"), icon: "document-save-symbolic") { perform(.save) }
        let find = Button(tr("Find (Ctrl+F)"), icon: "edit-find-symbolic") {
            perform(.toggleSearch)
        }
        saveButton = save
        findButton = find
        for (button, mode) in zip(modeButtons, ViewMode.allCases) {
            button.onClick = { perform(.show(mode)) }
        }
        paneButton.onClick = { perform(.togglePane) }
        for button in [format.button, listOptions.button] {
            button.onClose = { [weak self] in self?.focusRows() }
        }
        goToRow.onChoose = { [weak self] row in
            self?.focusRows()
            self?.session?.go(toRow: row)
        }
        let switcher = Box(.horizontal, modeButtons)
        switcher.addStyleClass("linked")
        bar.addToStart(switcher)
        for control in [save, find, paneButton, format.button, listOptions.button, goToRow.button] {
            bar.addToEnd(control)
        }
    }

    func update() {
        for case let button? in modeButtons + [paneButton, saveButton, findButton] as [Widget?] {
            button.isVisible = session != nil
        }
        saveButton?.isEnabled = session?.document.hasUnsavedChanges == true
        format.button.isAlwaysShown = session != nil
        listOptions.button.isAlwaysShown = session != nil && session?.mode != .table
        goToRow.button.isAlwaysShown = false
        for (button, mode) in zip(modeButtons, ViewMode.allCases) {
            button.isOn = session?.mode == mode
        }
        paneButton.isOn = session?.showsPane == true
    }
}

extension ViewMode {
    var title: String {
        switch self {
        case .table: tr("Table")
        case .list: tr("List")
        case .sections: tr("Sections")
        }
    }
}

import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

/// The buttons of the header bar. Each does what one of the window's actions does.
@MainActor
final class HeaderControls {
    /// Set it again whenever the session may have changed.
    weak var session: TableSession? { didSet { update() } }

    let modeButtons = ViewMode.allCases.map { ToggleButton($0.title) }
    let paneButton = ToggleButton(tr("Record Pane (F9)"), icon: "sidebar-show-right-symbolic")

    let saveButton: Button
    let filterButton: Button
    let dataButton = Box(.horizontal)
    private let findButton: Button
    private let switcher = Box(.horizontal)

    init(in window: Window, dispatcher: ActionDispatcher) {
        func button(_ title: String, tooltip: String, _ action: WindowAction) -> Button {
            let button = Button(title) { dispatcher.perform(action) }
            button.setTooltip(tooltip)
            button.fitInHeaderBar()
            return button
        }
        saveButton = button(tr("Save"), tooltip: tr("Save the Changes (Ctrl+S)"), .save)
        filterButton = button(
            tr("Filter"), tooltip: tr("Filter by a Column (Ctrl+Shift+F)"), .filter)
        findButton = Button(tr("Find (Ctrl+F)"), icon: "edit-find-symbolic") {
            dispatcher.perform(.toggleSearch)
        }
        for (button, action) in zip(
            [paneButton] + modeButtons,
            [.togglePane] + ViewMode.allCases.map({ WindowAction.show($0) }))
        {
            button.onClick = { [weak self] in
                dispatcher.perform(action)
                // A button that was down already has just come up.
                self?.update()
            }
        }

        for button in modeButtons {
            button.fitInHeaderBar()
            switcher.add(button)
        }
        switcher.add(makeViewButton(dispatcher: dispatcher))
        switcher.addStyleClass("linked")

        let data = Button(tr("Data")) { [unowned dataButton] in
            Menu.show(dispatcher.menu(WindowAction.dataMenu), under: dataButton)
        }
        data.setTooltip(tr("Total, Chart, Clean Up, Look Up, Compare and SQL"))
        data.fitInHeaderBar()
        dataButton.add(data)
        let menu = MenuButton(
            tr("Main Menu (F10)"), icon: "open-menu-symbolic",
            groups: WindowAction.mainMenu.map {
                $0.map { MenuButton.Entry(action: $0.name, title: $0.title) }
            })
        window.addAction("menu", keys: ["F10"], menu.open)
        let bar = window.headerBar
        bar.addToStart(button(tr("Open…"), tooltip: tr("Open a File (Ctrl+O)"), .open))
        bar.addToStart(switcher)
        for control in [
            menu, saveButton, paneButton, findButton, filterButton, dataButton,
        ] {
            bar.addToEnd(control)
        }
        bar.addShortcut("<Control>c") { dispatcher.perform(.copy) }
    }

    private func makeViewButton(dispatcher: ActionDispatcher) -> Button {
        let button = Button(tr("View Options"), icon: "pan-down-symbolic") { [unowned switcher] in
            Menu.show(dispatcher.menu(WindowAction.viewMenu), under: switcher)
        }
        button.fitInHeaderBar()
        button.applyStyle("button { padding-left: 3px; padding-right: 3px; min-width: 18px; }")
        return button
    }

    private func update() {
        guard !switcher.isDestroyed else { return }
        for control in [switcher, paneButton, saveButton, findButton, filterButton, dataButton] {
            control.isVisible = session != nil
        }

        guard let session else { return }

        saveButton.isEnabled = session.editor.canSave
        let modes = session.gallery.modes
        for (button, mode) in zip(modeButtons, ViewMode.allCases) {
            button.isVisible = modes.contains(mode)
            button.isOn = session.mode == mode
        }
        paneButton.isOn = session.showsPane
    }
}

extension ViewMode {
    var title: String {
        switch self {
        case .table: tr("Table")
        case .list: tr("List")
        case .sections: tr("Sections")
        case .gallery: tr("Gallery")
        }
    }
}

import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

/// The buttons of the header bar. Each does what one of the window's actions does.
@MainActor
final class HeaderControls {
    /// Set it again whenever the session may have changed.
    weak var session: TableSession? { didSet { update() } }

    let paneButton = ToggleButton(tr("Side Pane"), icon: "sidebar-show-right-symbolic")
    let saveButton: Button
    let undoButton: Button
    private let redoButton: Button
    private let findButton: Button
    private let history: Box

    init(in window: Window, dispatcher: ActionDispatcher) {
        func button(_ title: String, tooltip: String, _ action: WindowAction) -> Button {
            let button = Button(title) { dispatcher.perform(action) }
            button.setTooltip(tooltip)
            return button
        }
        func button(_ title: String, icon: String, _ action: WindowAction) -> Button {
            Button(title, icon: icon) { dispatcher.perform(action) }
        }
        saveButton = button(tr("Save"), tooltip: tr("Save the Changes (Ctrl+S)"), .save)
        findButton = button(tr("Find (Ctrl+F)"), icon: "edit-find-symbolic", .toggleSearch)
        undoButton = button(tr("Undo (Ctrl+Z)"), icon: "edit-undo-symbolic", .undo)
        redoButton = button(tr("Redo (Ctrl+Shift+Z)"), icon: "edit-redo-symbolic", .redo)
        history = Box(.horizontal, [undoButton, redoButton])
        history.addStyleClass("linked")
        paneButton.onClick = { [weak self] in
            dispatcher.perform(.toggleSidePane)
            self?.update()
        }
        let menu = MenuButton(
            tr("Main Menu (F10)"), icon: "open-menu-symbolic",
            groups: WindowAction.mainMenu.map {
                $0.map { MenuButton.Entry(action: $0.name, title: $0.title) }
            })
        window.addAction("menu", keys: ["F10"], menu.open)
        let bar = window.headerBar
        bar.addToStart(button(tr("Open…"), tooltip: tr("Open a File (Ctrl+O)"), .open))
        bar.addToStart(history)
        for control in [menu, saveButton, paneButton, findButton] { bar.addToEnd(control) }
        bar.addShortcut("<Control>c") { dispatcher.perform(.copy) }
    }

    private func update() {
        guard !history.isDestroyed else { return }
        for control in [history, paneButton, saveButton, findButton] {
            control.isVisible = session != nil
        }
        guard let session else { return }
        saveButton.isEnabled = session.editor.canSave
        undoButton.isEnabled = session.editor.canUndo
        redoButton.isEnabled = session.editor.canRedo
        paneButton.isOn = session.tab?.panes.shown != nil
    }
}

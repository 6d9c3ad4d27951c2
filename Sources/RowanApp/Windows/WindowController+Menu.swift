import Records
import RowKitGtk
import Translation

/// The header bar, and the primary menu with its keys.
extension WindowController {
    func installMenu(for application: Application) {
        let open = Button(tr("Open…")) { [weak self] in self?.choose(.open) }
        open.setTooltip(tr("Open a File (Ctrl+O)"))
        window.headerBar.addToStart(open)
        // The menu is made last, and stands at the very end.
        let menuPlace = Box(.horizontal)
        window.headerBar.addToEnd(menuPlace)

        let files = [
            action("new", tr("_New Table"), "<Control>n") { $0.onChooseFile(.untitled) },
            action("open", tr("_Open…"), "<Control>o") { $0.choose(.open) },
            action("open-folder", tr("Open a Folder of _Photos…"), "<Control><Shift>o") {
                $0.choose(.openFolder)
            },
            action("reload", tr("Re_load"), "F5") { $0.reopen() },
        ]
        let (saving, editing) = actions.install(in: window, of: application)
        let view = MenuButton.Entry.submenu(
            tr("_View"), controls.install(in: window) + viewActions())
        let help = [
            action("shortcuts", tr("_Keyboard Shortcuts"), "<Control>question") {
                ShortcutsWindow.show(over: $0.window)
            },
            action("manual", tr("_Manual"), "F1") { $0.showManual() },
            action("about", tr("A_bout Rowan")) { About.show(over: $0.window) },
        ]
        let closing = [
            action("close", tr("Clos_e"), "<Control>w") { $0.window.close() },
            action("quit", tr("_Quit"), "<Control>q") { $0.onQuit() },
        ]
        let menu = MenuButton(
            tr("Main Menu (F10)"), icon: "open-menu-symbolic",
            groups: [files, saving, editing + [view], help, closing])
        menuPlace.add(menu)
        window.addAction("menu", keys: ["F10"], menu.open)
        _ = action("previous-table", "", "<Control>Page_Up") { $0.sidebar.step(-1) }
        _ = action("next-table", "", "<Control>Page_Down") { $0.sidebar.step(1) }
    }

    private func viewActions() -> [[MenuButton.Entry]] {
        [
            [
                action(
                    "zoom-in", tr("Lar_ger Text"), "<Control>plus", "<Control>equal",
                    "<Control>KP_Add"
                ) { $0.zoom.step(1) },
                action("zoom-out", tr("S_maller Text"), "<Control>minus", "<Control>KP_Subtract") {
                    $0.zoom.step(-1)
                },
                action("zoom-reset", tr("_Normal Text"), "<Control>0") { $0.zoom.set(100) },
            ],
            [action("reset-view", tr("R_eset the View and Format")) { $0.resetView() }],
        ]
    }

    private func action(
        _ name: String, _ title: String, _ keys: String...,
        perform: @escaping (WindowController) -> Void
    ) -> MenuButton.Entry {
        window.addAction(name, keys: keys) { [weak self] in self.map(perform) }
        return .action(name, title: title)
    }

    /// A desktop may have nothing that shows Markdown, and does not always say so.
    private func showManual() {
        let page = Resources.manual.appending("using.md")
        _ = window.launch(address: "file://" + page.percentEncoded)
        notices.show(
            tr("The manual is a set of text files. It starts at “%s”.", page), as: .note,
            steps: [MessageBar.Step(tr("Copy Its Path")) { Clipboard.set(page.description) }])
    }
}

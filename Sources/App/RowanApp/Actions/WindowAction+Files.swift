import RowKitGtk
import RowanModel
import Translation

extension WindowAction {
    static let open = WindowAction(name: "open", title: tr("_Open…"), keys: ["<Control>o"]) {
        $0.model.askToOpen(.open)
    }

    static let save = onScreen("save", tr("_Save"), key: "<Control>s") { $0.session.save() }

    static let opening = [
        WindowAction(name: "new", title: tr("_New Table"), keys: ["<Control>n"]) {
            $0.model.choose(.untitled)
        },
        open,
        WindowAction(
            name: "open-folder", title: tr("Open a Folder of _Photos…"), keys: ["<Control><Shift>o"]
        ) {
            $0.model.askToOpen(.openFolder)
        },
        onScreen("new-window", tr("New W_indow on This File"), key: "<Control><Shift>n") {
            $0.session.window?.workspace.openWindow(like: $0.session)
        },
        onScreen("reload", tr("Re_load"), key: "F5") { $0.session.window?.reopen() },
    ]

    static let saving = [
        save,
        onScreen("save-as", tr("Save _As…"), key: "<Control><Shift>s") { $0.session.saveAs() },
        WindowAction(
            name: "review", title: tr("_Review Changes"), keys: ["<Control>r"],
            applies: save.applies
        ) { controller in
            guard let session = controller.model.session else { return }
            ReviewWindow(
                ReviewModel(session: session), over: controller.window, in: controller.application
            ).present()
        },
        onScreen("export", tr("E_xport…"), key: "<Control><Shift>e") {
            $0.session.window?.exporter.ask()
        },
        onScreen("copy-with-headers", tr("Copy with _Headers"), key: "<Control><Shift>c") {
            $0.session.window?.exporter.copySelection(withHeader: true)
        },
    ]

    static let help = [
        WindowAction(
            name: "shortcuts", title: tr("_Keyboard Shortcuts"), keys: ["<Control>question"]
        ) {
            ShortcutsWindow.show(Shortcuts.groups, over: $0.window)
        },
        WindowAction(name: "manual", title: tr("_Manual"), keys: ["F1"]) {
            _ = $0.window.launch(address: $0.model.showManual())
        },
        WindowAction(name: "about", title: tr("A_bout Rowan")) {
            AboutDialog.show(
                name: Product.name, version: Product.version, icon: Product.identifier,
                summary: tr("Browse and edit the records in plain files"), over: $0.window)
        },
    ]

    static let closing = [
        WindowAction(name: "close", title: tr("Clos_e"), keys: ["<Control>w"]) {
            $0.window.close()
        },
        WindowAction(name: "quit", title: tr("_Quit"), keys: ["<Control>q"]) {
            $0.model.workspace.quit()
        },
    ]

    /// These have keys, and no place in the menu.
    static let switchingTables = [
        WindowAction(name: "previous-table", title: "", keys: ["<Control>Page_Up"]) {
            $0.model.stepThroughTables(by: -1)
        },
        WindowAction(name: "next-table", title: "", keys: ["<Control>Page_Down"]) {
            $0.model.stepThroughTables(by: 1)
        },
    ]
}

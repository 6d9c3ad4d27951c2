import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

extension WindowAction {
    static let newTable = WindowAction(name: "new", title: tr("_New Table"), keys: ["<Control>n"]) {
        $0.tab.choose(.untitled)
    }
    static let open = WindowAction(name: "open", title: tr("Open…"), keys: ["<Control>o"]) {
        $0.tab.askToOpen(.open)
    }

    static let openFolder = WindowAction(
        name: "open-folder", title: tr("_Open a Folder…"), keys: ["<Control><Shift>o"]
    ) {
        $0.tab.askToOpen(.openFolder)
    }

    static let connect = WindowAction(name: "connect", title: tr("Connect to a Ser_ver…")) {
        $0.tab.connector.askToConnect()
    }

    static let unlock = onScreen("unlock", tr("Un_lock for Editing")) {
        $0.session.document.unlock()
    }.only { $0.document.isLocked }

    static let newWindow = onScreen(
        "new-window", tr("New Window on This File"), key: "<Control><Shift>n"
    ) {
        $0.session.tab?.workspace.openWindow(like: $0.session)
    }

    static let reload = onScreen("reload", tr("Reload"), key: "F5") {
        $0.session.tab?.opener.reopen()
    }
    .only { $0.tab?.canReload == true }
    static let format = onScreen("format", tr("Format and Column Types…"), key: "<Control>i") {
        $0.statusBar.format.button.open()
    }
    static let showLayout = onScreen("show-layout", tr("Show Layout…")) {
        $0.session.viewing.showLayout()
    }
    .only { $0.tab?.session?.viewing.hasLayout == true }
    static let save = onScreen("save", tr("Save"), key: "<Control>s") { $0.session.editor.save() }

    static let saving = [
        onScreen("save-as", tr("Save _As…"), key: "<Control><Shift>s") {
            $0.session.editor.saveAs()
        },
        WindowAction(
            name: "review", title: tr("_Review Changes"), keys: ["<Control>r"],
            applies: save.applies
        ) { target in
            guard let session = target.tab.session else { return }
            ReviewWindow(
                ReviewModel(session: session), over: target.window.window,
                in: target.window.application
            ).present()
        },
    ]

    static let export = onScreen("export", tr("E_xport…"), key: "<Control><Shift>e") {
        $0.session.tab?.exporter.ask()
    }

    static let reporting = [
        onScreen("print", tr("_Print…"), key: "<Control>p") { screen in
            screen.session.tab?.reporter.print { [weak screen] report in
                guard let screen else { return }
                ReportPages(report).print(over: screen.view) { [weak screen] in
                    screen?.session.tab?.reporter.printingDidFail(because: $0)
                }
            }
        },
        onScreen("save-pdf", tr("Save as a P_DF…")) {
            $0.session.tab?.reporter.save(as: .pdf, with: ReportPages.pdf)
        },
        onScreen("save-workbook", tr("Save as a Formatted _Workbook…")) {
            $0.session.tab?.reporter.save(as: .xlsx, with: ReportPages.pdf)
        },
    ]

    static let findCommand = WindowAction(
        name: "find-command", title: tr("Find a _Command…"), keys: ["<Control><Shift>p"]
    ) {
        $0.window.openCommandSearch()
    }

    static let help = [
        WindowAction(
            name: "shortcuts", title: tr("_Keyboard Shortcuts"), keys: ["<Control>question"]
        ) {
            ShortcutsWindow.show(Shortcuts.groups, over: $0.window.window)
        },
        WindowAction(name: "help", title: tr("_Help"), keys: ["F1"]) { $0.window.showHelp() },
        WindowAction(name: "about", title: tr("A_bout Rowan")) {
            AboutDialog.show(
                name: Product.name, version: Product.version, icon: Product.identifier,
                summary: tr("Clean, total and compare tables of any size"), over: $0.window.window)
        },
    ]

    static let closing = [
        WindowAction(name: "close", title: tr("Close Tab"), keys: ["<Control>w"]) {
            $0.tab.closer.close()
        },
        WindowAction(name: "close-window", title: tr("Close Window"), keys: ["<Control><Shift>w"]) {
            $0.window.window.close()
        },
        WindowAction(name: "quit", title: tr("Quit"), keys: ["<Control>q"]) {
            $0.tab.workspace.quit()
        },
    ]

    static let switching = [
        WindowAction(name: "new-tab", title: tr("New Tab"), keys: ["<Control>t"]) {
            $0.window.model.showWelcome()
        },
        WindowAction(name: "next-tab", title: tr("Next Tab"), keys: ["<Control>Tab"]) {
            $0.window.model.stepThroughTabs(by: 1)
        },
        WindowAction(
            name: "previous-tab", title: tr("Previous Tab"),
            keys: ["<Control><Shift>Tab", "<Control><Shift>ISO_Left_Tab"]
        ) {
            $0.window.model.stepThroughTabs(by: -1)
        },
        WindowAction(name: "next-table", title: tr("Next Table"), keys: ["<Control>Page_Down"]) {
            $0.tab.opener.stepThroughTables(by: 1)
        },
        WindowAction(
            name: "previous-table", title: tr("Previous Table"), keys: ["<Control>Page_Up"]
        ) { $0.tab.opener.stepThroughTables(by: -1) },
        WindowAction(name: "next-pane", title: tr("Go to the Next Pane"), keys: ["F6"]) {
            $0.window.current?.focusPane(by: 1)
        },
        WindowAction(
            name: "previous-pane", title: tr("Go to the Previous Pane"), keys: ["<Shift>F6"]
        ) { $0.window.current?.focusPane(by: -1) },
    ]
}

import RowKitGtk
import RowanModel
import Translation

extension WindowAction {
    static let toggleSearch = onScreen("toggle-search", "") { screen in
        if screen.searchBar.isVisible {
            screen.searchBar.close()
        } else {
            openSearch(in: screen, replacing: false)
        }
    }

    static let togglePane = onScreen("record-pane", tr("_Record Pane"), key: "F9") { screen in
        screen.session.change { $0.showsPane = !screen.session.showsPane }
    }

    static let finding = [
        onScreen("find", tr("_Find…"), key: "<Control>f") { openSearch(in: $0, replacing: false) },
        onScreen("replace", tr("Find and _Replace…"), key: "<Control>h", needs: .setCells) {
            openSearch(in: $0, replacing: true)
        },
        onScreen("filter", tr("F_ilter…"), key: "<Control><Shift>f") { $0.panels.openFilter() },
        onScreen("summary", tr("Column S_ummary…"), key: "F8") { $0.panels.openSummary() },
    ]

    static let sorting = [
        onScreen("sort", tr("_Sort by This Column"), key: "F7") {
            $0.session.cycleSort(isExtending: false)
        },
        onScreen("sort-also", tr("_Then by This Column"), key: "<Shift>F7") {
            $0.session.cycleSort(isExtending: true)
        },
        onScreen("write-order", tr("_Write This Order into the File"), needs: .moveRows) {
            $0.session.rowCommands.writeOrder()
        },
    ]

    static let layout = [
        onColumn("pin-column", tr("_Pin or Unpin")) { session, column in
            session.arrangeColumns(following: column) { $0.togglePin(column) }
        },
        onColumn("hide-column", tr("_Hide")) { session, column in
            session.arrangeColumns { $0.hide(column) }
        },
        onScreen("show-columns", tr("_Show All")) {
            $0.session.arrangeColumns { $0.show($0.hidden) }
        },
        onColumn("show-left", tr("Show Further _Left"), key: "<Control><Shift>Page_Up") {
            session, column in
            session.arrangeColumns(following: column) { $0.move(column, by: -1) }
        },
        onColumn("show-right", tr("Show Further _Right"), key: "<Control><Shift>Page_Down") {
            session, column in
            session.arrangeColumns(following: column) { $0.move(column, by: 1) }
        },
        onColumn("narrower", tr("_Narrower"), key: "<Control>bracketleft") {
            $0.resize($1, by: -1)
        },
        onColumn("wider", tr("_Wider"), key: "<Control>bracketright") { $0.resize($1, by: 1) },
    ]

    static let modes =
        ViewMode.allCases.map { show($0) } + [
            opening(
                \.listOptions.button, "list-options", tr("_Columns for the List and Sections…"),
                key: "<Control>k")
        ]

    static let records = [
        togglePane,
        onScreen("previous-record", tr("_Previous Record"), key: "<Alt>Page_Up") {
            $0.session.pane.step(-1)
        },
        onScreen("next-record", tr("Ne_xt Record"), key: "<Alt>Page_Down") {
            $0.session.pane.step(1)
        },
        opening(\.goToRow.button, "go-to-row", tr("Go to Ro_w…"), key: "<Control>l"),
        opening(\.format.button, "format", tr("_Format and Column Types…"), key: "<Control>i"),
    ]

    static let zooming = [
        WindowAction(
            name: "zoom-in", title: tr("Lar_ger Text"),
            keys: ["<Control>plus", "<Control>equal", "<Control>KP_Add"]
        ) {
            $0.model.zoom.step(1)
        },
        WindowAction(
            name: "zoom-out", title: tr("S_maller Text"),
            keys: ["<Control>minus", "<Control>KP_Subtract"]
        ) {
            $0.model.zoom.step(-1)
        },
        WindowAction(name: "zoom-reset", title: tr("_Normal Text"), keys: ["<Control>0"]) {
            $0.model.zoom = TextZoom()
        },
    ]

    static let resetView = onScreen("reset-view", tr("R_eset the View and Format")) {
        $0.session.window?.resetView()
    }

    static func show(_ mode: ViewMode) -> WindowAction {
        let number = (ViewMode.allCases.firstIndex(of: mode) ?? 0) + 1
        return onScreen("view-\(mode)", mode.title, key: "<Control>\(number)") {
            $0.session.change { $0.mode = mode }
        }
    }

    private static func opening(
        _ button: KeyPath<HeaderControls, PopoverButton>, _ name: String, _ title: String,
        key: String
    ) -> WindowAction {
        WindowAction(name: name, title: title, keys: [key], applies: save.applies) { controller in
            controller.model.session?.cells.finish()
            controller.controls[keyPath: button].open()
        }
    }

    private static func openSearch(in screen: DocumentScreen, replacing: Bool) {
        screen.searchBar.open(replacing: replacing)
        screen.searchBar.focus()
    }
}

import RowKitGtk
import RowanModel
import Translation

extension WindowAction {
    static let find = onScreen("find", tr("Find…"), key: "<Control>f") {
        openSearch(in: $0, replacing: false)
    }

    static let replace = onScreen(
        "replace", tr("_Find and Replace…"), key: "<Control>h", needs: .setCells
    ) {
        openSearch(in: $0, replacing: true)
    }

    static let toggleSearch = onScreen("toggle-search", tr("Find")) { screen in
        if screen.searchBar.isVisible {
            screen.searchBar.close()
        } else {
            openSearch(in: screen, replacing: false)
        }
    }

    static let filterByValue = onScreen("filter-by-value", tr("Filter by This Cell's Value")) {
        $0.session.viewing.filterByCursorValue()
    }.only(in: .table)
    static let goToRow = onScreen("go-to-row", tr("Go to Row…"), key: "<Control>l") {
        $0.statusBar.goToRow.button.open()
    }

    static let togglePane = toggling(.record, "record-pane", tr("Record Pane"), key: "F9")
    static let toggleSidePane = onScreen("side-pane", tr("Side Pane")) {
        $0.session.tab?.panes.toggle()
    }

    static let sideBySide = WindowAction(
        name: "side-by-side", title: tr("Show Tabs Side by Side"),
        obstacle: {
            $0.window.model.tabs.count > 1
                ? nil : tr("Open a second table to show two side by side.")
        },
        isChecked: { $0.window.model.companion != nil }, perform: { $0.window.model.toggleSplit() })

    static let showRecord = onScreen("show-record", tr("Show Record")) {
        $0.session.tab?.panes.show(.record)
    }.only { !$0.showsPane }

    static let records = [
        onScreen("previous-record", tr("Previous Record"), key: "<Alt>Page_Up") {
            $0.session.pane.step(-1)
        },
        onScreen("next-record", tr("Next Record"), key: "<Alt>Page_Down") {
            $0.session.pane.step(1)
        },
    ]

    static let wrapRows = onScreen("wrap-rows", tr("Wrap Rows")) {
        $0.session.change { $0.wrapsRows.toggle() }
    }
    .only(in: .table).checked(when: \.state.wrapsRows)

    static let groupTiles = onScreen("group-tiles", tr("Show Sections")) {
        $0.session.change { $0.groupsGallery.toggle() }
    }
    .only { $0.mode == .gallery && $0.gallery.gallerySectionColumn != nil }.checked(
        when: \.state.groupsGallery)

    static let preview = onScreen("preview", tr("Preview"), key: "space") {
        $0.session.gallery.togglePreview()
    }
    .only(in: .gallery).withKeys(in: .tableView)

    static let sections = [
        onScreen("collapse-all", tr("Collapse All Sections")) {
            $0.table.setAllSectionsCollapsed(true)
        },
        onScreen("expand-all", tr("Expand All Sections")) {
            $0.table.setAllSectionsCollapsed(false)
        },
    ].map { $0.only { $0.state.query.group != nil } }

    static let zooming = [
        WindowAction(
            name: "zoom-in", title: tr("Zoom In"),
            keys: ["<Control>plus", "<Control>equal", "<Control>KP_Add"]
        ) { $0.tab.zoom(by: 1) },
        WindowAction(
            name: "zoom-out", title: tr("Zoom Out"),
            keys: ["<Control>minus", "<Control>KP_Subtract"]
        ) { $0.tab.zoom(by: -1) },
        WindowAction(name: "zoom-reset", title: tr("Normal Size"), keys: ["<Control>0"]) {
            $0.tab.resetZoom()
        },
    ]

    static let resetView = onScreen("reset-view", tr("Reset the View and Format")) {
        $0.session.tab?.opener.resetView()
    }
    .only { $0.tab?.canReload == true }

    static func show(_ mode: ViewMode) -> WindowAction {
        let number = (ViewMode.allCases.firstIndex(of: mode) ?? 0) + 1
        return onScreen("view-\(mode)", tr("View as %s", mode.title), key: "<Control>\(number)") {
            $0.session.change { $0.mode = mode }
        }.only { $0.gallery.modes.contains(mode) }.checked { $0.mode == mode }
    }

    static func toggling(_ pane: SidePane, _ name: String, _ title: String, key: String? = nil)
        -> WindowAction
    {
        onScreen(name, title, key: key) { $0.session.tab?.panes.toggle(pane) }
            .only { $0.tab?.panes.offered.contains(pane) == true }.checked {
                $0.tab?.panes.shown == pane
            }
    }

    private static func openSearch(in screen: DocumentScreen, replacing: Bool) {
        screen.searchBar.open(replacing: replacing)
        screen.searchBar.focus()
    }
}

extension ViewMode {
    fileprivate var title: String {
        switch self {
        case .table: tr("Table")
        case .list: tr("List")
        case .sections: tr("Sections")
        case .gallery: tr("Gallery")
        }
    }
}

import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import RowanPlans
import RowanTables
import Translation

extension WindowAction {
    static let filter = onColumn("filter", tr("Filter…"), key: "<Control><Shift>f") {
        $0.panels.openFilter(for: $1)
    }
    static let summary = onColumn("summary", tr("Summary…"), key: "F8") {
        $0.panels.openSummary(of: $1)
    }
    static let group = onColumn("group", tr("Group By This Column")) {
        $0.session.viewing.choose($1, for: .group)
    }

    static let sortAscending = onColumn("sort-ascending", tr("Sort Ascending")) { screen, column in
        screen.session.changeQuery { $0.sort = [SortColumn(column)] }
    }

    static let sortDescending = onColumn("sort-descending", tr("Sort Descending")) {
        screen, column in
        screen.session.changeQuery { $0.sort = [SortColumn(column, isDescending: true)] }
    }

    static let sorting = [
        onScreen("sort", tr("Sort by This Column"), key: "F7") {
            $0.session.viewing.cycleSort(isExtending: false)
        },
        onScreen("sort-also", tr("Then Sort by This Column"), key: "<Shift>F7") {
            $0.session.viewing.cycleSort(isExtending: true)
        },
        onScreen("clear-query", tr("Clear All Filters and Sorting")) {
            $0.session.changeQuery { $0.clearFiltersAndOrder() }
        },
    ]

    static let chooseColumns = onScreen("choose-columns", tr("Choose Columns…"), key: "<Control>k")
    { $0.panels.openColumnChoice() }

    static let selectColumn = onColumn("select-column", tr("Select Column"), key: "<Control>space")
    { screen, column in
        screen.session.navigator.select(wholeColumn: column)
        screen.focusRows()
    }.only(in: .table).withKeys(in: .tableView)

    static let pinColumn = onColumn("pin-column", tr("Pin Column")) { screen, column in
        screen.session.viewing.arrangeColumns(following: column) { $0.togglePin(column) }
    }.only(in: .table).checked(for: { $0.layout.isPinned($1) })

    static let hideColumn = onColumn("hide-column", tr("Hide Column")) { screen, column in
        screen.session.viewing.arrangeColumns { $0.hide([column]) }
    }.only { $0.mode == .table && $0.layout.shown.count > 1 }

    static let layout = [
        onScreen("show-columns", tr("Show All Columns")) {
            $0.session.viewing.arrangeColumns { $0.show($0.hidden) }
        },
        onColumn("column-menu", tr("Open the Column's Menu"), key: "<Control>m") { screen, column in
            if let index = screen.session.layout.viewIndex(of: column) {
                screen.table.showMenu(ofColumn: index)
            }
        },
        onColumn("show-left", tr("Show Column Further Left"), key: "<Control><Shift>Page_Up") {
            screen, column in
            screen.session.viewing.arrangeColumns(following: column) { $0.move(column, by: -1) }
        },
        onColumn("show-right", tr("Show Column Further Right"), key: "<Control><Shift>Page_Down") {
            screen, column in
            screen.session.viewing.arrangeColumns(following: column) { $0.move(column, by: 1) }
        },
        onColumn("narrower", tr("Narrower Column"), key: "<Control>bracketleft") {
            $0.session.viewing.resize($1, by: -1)
        },
        onColumn("wider", tr("Wider Column"), key: "<Control>bracketright") {
            $0.session.viewing.resize($1, by: 1)
        },
    ].map { $0.only(in: .table) }

    static let displaying = [
        onColumn("thousands", tr("Show Thousands Marks")) {
            $0.session.viewing.toggleThousands(in: $1)
        }
        .only(for: holdsNumbers).checked(for: { $0.viewing.display(of: $1) == .thousands }),
        onColumn("dates", tr("Show Unix Times as Dates")) { $0.session.viewing.toggleDates(in: $1) }
            .only(for: holdsNumbers).checked(for: { $0.viewing.display(of: $1)?.isDate == true }),
        onColumn("shade", tr("Shade by Value")) { $0.session.viewing.toggleShading(of: $1) }.only(
            for: holdsNumbers
        ).checked(for: { $0.state.shaded.contains($1) }),
    ]

    /// In a menu it leads to the types. Chosen by name, it shows them under the column's title.
    static let columnType: WindowAction = {
        var action = onColumn("column-type", tr("Change Column Type")) { screen, column in
            let title = screen.session.layout.viewIndex(of: column).flatMap {
                screen.table.frame(ofTitle: $0)
            }
            Menu.show(
                [types(for: column, in: screen.session)], in: screen.table,
                under: title ?? Rect(x: 0, y: 0, width: 1, height: 1))
        }
        action.submenu = { target in
            target.tab.session.flatMap { session in
                target.column.map { [types(for: $0, in: session)] }
            } ?? []
        }
        return action
    }()

    private static func types(for column: ColumnID, in session: TableSession) -> [RowAction] {
        guard
            let stored = column.storedPlace.flatMap({
                session.openTable.status.columns.dropFirst($0).first
            }) ?? session.table.column(column)
        else { return [] }
        let setting = FormatSetting.type(of: stored, id: column)
        let entries = setting.titles.enumerated().map { index, title in
            var entry = RowAction(title) { [weak session] in
                session.map { setting.choose(index, in: $0) }
            }
            entry.isChosen = index == setting.chosen
            return entry
        }
        return FormatSetting.typeGroups.map { title, indices in
            guard indices.count > 1 else { return entries[indices[0]] }
            let isCurrent = indices.contains { $0 == setting.chosen }
            var group = RowAction(isCurrent ? tr("%s (now)", title) : title) {}
            group.submenu = [indices.map { entries[$0] }]
            return group
        }
    }

    static let header = [
        onScreen("add-header", tr("Add Header Row"), needs: .nameColumns) {
            $0.session.columnCommands.addHeader()
        },
        onScreen("use-header", tr("Use First Row as Header")) {
            $0.session.viewing.useFirstRowAsHeader()
        },
    ].map { $0.only { !$0.table.schema.hasHeader && !$0.table.columns.isEmpty } }

    static let renameColumn = onColumn("rename-column", tr("Rename Column…"), needs: .setCells) {
        $0.session.columnCommands.rename($1)
    }.only(for: {
        $0.openTable.abilities.allows($1.storedPlace == nil ? .addColumns : .nameColumns)
    })

    static let changingColumns = [
        onColumn("add-column-before", tr("Add Column Before…"), needs: .changeColumns) {
            $0.session.columnCommands.add(beside: $1, after: false)
        },
        addColumn,
        onColumn("column-left", tr("Move Column Left in the File"), needs: .changeColumns) {
            $0.session.columnCommands.move($1, by: -1)
        }
        .only(for: { $0.table.columnIDs.first != $1 }),
        onColumn("column-right", tr("Move Column Right in the File"), needs: .changeColumns) {
            $0.session.columnCommands.move($1, by: 1)
        }
        .only(for: { $0.table.columnIDs.last != $1 }),
        onColumn("delete-column", tr("Delete Column"), needs: .addColumns) {
            $0.session.columnCommands.delete($1)
        }
        .only(for: {
            $0.table.columns.count > 1
                && ($1.storedPlace == nil || $0.openTable.abilities.allows(.changeColumns))
        }),
    ]

    /// It also gives a table with no columns its first.
    static let addColumn = WindowAction(
        name: "add-column", title: tr("Add Column After…"), ability: .addColumns,
        perform: { target in
            target.tab.session?.cells.finish()
            target.tab.session?.columnCommands.add(beside: target.column, after: true)
        })

    private static func holdsNumbers(_ session: TableSession, _ column: ColumnID) -> Bool {
        session.table.column(column)?.type.isNumber == true
    }
}

import RowKitGtk
import RowanEdits
import RowanModel
import RowanTables
import Translation

extension WindowAction {
    static let pivot = onColumn("pivot", tr("Totals and Pivot"), key: "<Control><Shift>t") {
        $0.session.tab?.offshoots.addPivot(for: $1)
    }

    static let chart = onColumn("chart", tr("Chart"), key: "<Control>g") {
        $0.session.tab?.chart.show(for: $1)
    }

    static let sectionTotals = onColumn("section-totals", tr("Show Totals in Sections")) {
        $0.session.viewing.choose($1, for: .total)
    }
    .refused(because: tr("For totals in sections, first click in a column of numbers.")) { target in
        target.column.flatMap { target.tab.session?.table.column($0) }?.type.isNumber == true
    }

    static let charting = [
        onScreen("copy-chart", tr("Copy the Chart as a Picture")) {
            $0.session.tab?.chart.copyPicture()
        },
        onScreen("save-chart", tr("Save the Chart…")) {
            $0.session.tab?.chart.save(as: .png, with: ChartPicture.draw)
        },
        onScreen("close-chart", tr("Close the Chart")) { $0.session.tab?.chart.hide() },
    ].map { $0.only { $0.state.chart != nil } }

    static let showRecords = onScreen("show-records", tr("Show the Records Behind This")) {
        screen in
        screen.session.rows.cursorItem.map {
            screen.session.tab?.pivot?.openRecords(of: $0, column: screen.session.cursorColumn)
        }
    }.only { $0.tab?.pivot != nil }

    static let cleanUp = proposing("clean-up", tr("Clean Up…"), key: "<Control><Shift>k") {
        $0.cleaning.propose(.trim, in: $1)
    }

    /// Those that add a column can make a new table of one that cannot be edited.
    static func cleaning(_ actions: [CleaningAction]) -> [WindowAction] { actions.map(clean) }

    private static func clean(_ cleaning: CleaningAction) -> WindowAction {
        var action = proposing("clean-\(cleaning)", cleaning.title + "…") {
            $0.cleaning.propose(cleaning, in: $1)
        }
        action.ability =
            [.split, .splitRows, .join].contains(cleaning)
            ? nil : [.removeDuplicates, .removeEmptyRows].contains(cleaning) ? .addRows : .setCells
        return action
    }

    static let inspecting = [
        onColumn("duplicates", tr("Show Duplicates")) {
            $0.session.cleaning.showDuplicates(in: $1)
        },
        onColumn("misfits", tr("Show Cells That Do Not Fit the Type")) {
            $0.session.cleaning.showMisfits(in: $1)
        },
    ]

    static let lookUp = proposing("look-up", tr("Look Up Columns…")) {
        $0.cleaning.proposeLookup(by: $1)
    }

    static let append = proposing("append", tr("Append Rows…"), needs: .addRows) { session, _ in
        session.cleaning.proposeAppending()
    }

    static let compute = proposing("compute", tr("Add a Computed Column…")) { session, _ in
        session.cleaning.proposeComputing()
    }

    static let categorize = proposing("categorize", tr("Categories by Rules…")) {
        $0.cleaning.proposeCategories(by: $1)
    }
    static let deleteWhere = proposing(
        "delete-where", tr("Delete Rows by a Condition…"), needs: .addRows
    ) { $0.cleaning.proposeDeleting(by: $1) }
    static let joinTables = proposing("join-tables", tr("Join with Another Table…")) {
        $0.cleaning.proposeJoining(by: $1)
    }
    static let reshaping = [
        proposing("unpivot", tr("Unpivot Columns…")) { session, _ in
            session.cleaning.proposeUnpivoting()
        },
        proposing("transpose", tr("Transpose…")) { session, _ in
            session.cleaning.proposeTransposing()
        },
    ]

    static let sql = [
        WindowAction(name: "sql", title: tr("New SQL Query"), keys: ["<Control><Shift>q"]) {
            $0.tab.session?.cells.finish()
            $0.tab.offshoots.openSQL(showsView: false)
        },
        onScreen("view-as-sql", tr("Open This View as SQL")) {
            $0.session.tab?.offshoots.openSQL(showsView: true)
        },
    ]

    private static func proposing(
        _ name: String, _ title: String, key: String? = nil,
        needs ability: EditAbilities.Action? = nil,
        _ propose: @escaping (TableSession, ColumnID) -> ProposalModel
    ) -> WindowAction {
        var action = WindowAction(
            name: name, title: title, keys: key.map { [$0] } ?? [], ability: ability
        ) { target in
            guard let session = target.tab.session, let column = target.column else { return }
            session.cells.finish()
            target.window.show(propose(session, column))
        }
        action.applies = { $0.takesCommands() }
        action.suits = { $0.column != nil }
        return action
    }
}

import Documents
import RowanCompare
import RowanExecution
import RowanFiles
import RowanPlans
import RowanSQL
import RowanTables
import Translation

/// Opens the tabs that come from a tab: some of its rows, its pivots, queries and comparisons.
@MainActor
package struct TabOffshoots {
    let tab: TabModel

    /// Shows the rows that refer to a record. They can be edited like any others.
    func showRows(of reference: Reference) {
        guard let document = tab.session?.document else { return }
        tab.opener.withTable(named: reference.table) { [weak tab] table, opened in
            var state = opened?.view.state(in: table.savedTable) ?? document.viewState(of: table)
            let parts = zip(reference.columns, reference.values)
            state.query.search = nil
            state.query.expression = nil
            state.query.filters = try parts.map { name, value in
                let place = try table.table.columns.index(of: name)
                let isNumber =
                    table.table.columns[place].type.isNumber
                    && table.table.columns[place].value(of: value) != nil
                return Filter(
                    table.table.columnIDs[place],
                    isNumber
                        ? .compares(.equal, value)
                        : .isAmong([Array(value.utf8)], isInverted: false))
            }
            state.cursor = nil
            state.showsPane = true
            let title =
                reference.table + "  ·  "
                + parts.map { "\($0) \($1.shortened(to: 30))" }.joined(separator: ", ")
            tab?.offshoots.addDerivedTab(title, showing: table, of: document, in: state)
        }
    }

    /// Shows those of the rows on show that pass some more filters. They can be edited like any others.
    func showRecords(matching filters: [Filter]) {
        guard let session = tab.session else { return }
        var state = session.state
        state.cursor = nil
        if state.query.offset > 0 || state.query.limit != nil {
            let numbers = session.shown.numbers(at: RangeSet(0..<session.shown.count))
            state.query.records = RecordChoice(
                title: session.shown.count.counting(.rows), numbers: numbers)
            state.query.offset = 0
            state.query.limit = nil
        }
        state.query.filters += filters.filter { !state.query.filters.contains($0) }
        let values = filters.map(\.test.value).joined(separator: ", ")
        addDerivedTab(
            values.isEmpty ? tr("Records") : tr("Records: %s", values),
            showing: session.openTable, of: session.document, in: state)
    }

    /// Shows a copy of some data, which cannot be edited. `explanation` says so.
    func showCopy(
        _ title: String, explanation: String,
        making make: @escaping @Sendable () throws -> TableSource
    ) {
        tab.opener.opening = tab.tasks.start(tr("Opening"), priority: .interactive) { _ in
            try make()
        } onEnd: { [weak tab] result in
            guard let tab else { return }
            tab.opener.explainingFailure {
                let source = try result.get()
                let document = OpenDocument(source, in: tab.workspace, readOnlyBecause: explanation)
                tab.offshoots.addDerivedTab(
                    title, showing: document.table(for: source), of: document, in: ViewState())
            }
        }
        tab.opener.opening?.waitBriefly(milliseconds: TabModel.openingPatience)
    }

    func addDerivedTab(
        _ title: String, showing table: OpenTable, of document: OpenDocument, in state: ViewState
    ) {
        var state = state
        state.pivots = []
        state.chart = nil
        state.report = nil
        tab.window?.addTab { added in
            added.subject = .excerpt(title: title, table: table.name)
            added.zoom = tab.zoom
            added.knownTables = tab.session?.document === document ? tab.knownTables : []
            added.show(table, of: document, in: state, takesFocus: true)
        }
    }

    var pivotTabs: [TabModel] { tab.window?.tabs.filter { $0.pivot?.source === tab } ?? [] }

    /// Starts a pivot that suits a column, and selects its tab. A column of amounts is added up, and any other is a key.
    package func addPivot(for column: ColumnID?) {
        guard let session = tab.session else { return }
        let table = session.table
        let column = column.flatMap { table.numbersItsRows(by: $0) ? nil : $0 }
        let described = column.flatMap(table.column)
        let isAmount =
            described?.type == .decimal
            || described?.type == .integer && described?.foreignKey == nil
                && (described?.profile.categories.isEmpty == true || column == table.amountColumn)
        let key =
            isAmount || column == nil
            ? session.column(for: .group).flatMap { $0 == column ? nil : $0 } : column
        // A column that is named as an amount is what people want totalled, whatever they group by.
        let amount =
            isAmount
            ? column
            : table.amountColumn.flatMap {
                $0 != key && table.column($0)?.isNamedAsAmount == true ? $0 : nil
            }
        addPivot(
            Pivot(
                keys: key.map { [GroupColumn(suiting: $0, in: table)] } ?? [],
                totals: [amount.map { Total(.sum, of: $0) } ?? .count]))
    }

    package func addPivot(_ pivot: Pivot) {
        guard let session = tab.session else { return }
        let id = (session.state.pivots.map(\.id).max() ?? -1) + 1
        session.change { $0.pivots.append(PivotView(id: id, pivot: pivot)) }
        pivotTabs.first { $0.pivot?.id == id }.map { tab.window?.select($0) }
    }

    /// Gives each pivot of the view a tab, and takes away the others.
    func updatePivotTabs() {
        let wanted = tab.session?.state.pivots.map(\.id) ?? []
        for child in pivotTabs
        where !wanted.contains(where: { $0 == child.pivot?.id })
            || child.pivot?.tableName != tab.session?.openTable.name
        {
            child.offshoots.leaveWindow()
        }
        for id in wanted where !pivotTabs.contains(where: { $0.pivot?.id == id }) {
            tab.window?.addTab(behind: pivotTabs.last ?? tab) { added in
                added.zoom = tab.zoom
                added.subject = .pivot(PivotModel(id: id, of: tab, in: added))
                added.pivot?.start()
            }
        }

    }

    /// Removes the tab with those of its pivots. They stay in its remembered view.
    func leaveWindow(then action: @escaping () -> Void = {}) {
        for child in pivotTabs { child.offshoots.leaveWindow() }
        tab.window?.remove(tab, then: action)
    }

    /// Opens a tab with a query that asks for what this one shows. With `showsView` false, it is for the whole table.
    package func openSQL(showsView: Bool) {
        guard let records = tab.pivot?.source?.session ?? tab.session else {
            return addSQLTab(text: "", runs: false)
        }
        do {
            let server = ServerCatalog(of: records)
            let reference =
                SQLCatalog(of: tab.workspace, for: nil).reference(to: records.openTable) ?? ""
            var writer =
                try records.table.unedited.capability((any SQLSpeaking).self)?.shownWriter()
                ?? SQLWriter(showing: records.table, as: reference)
            var start = Query()
            start.limit = 100
            guard showsView, let result = tab.pivot?.result else {
                return addSQLTab(
                    text: try writer.text(for: showsView ? records.state.query : start), on: server,
                    runs: showsView)
            }
            var text = try writer.text(for: result, shownBy: records.state.query)
            if server == nil, let own = tab.session?.state.query,
                !own.isPlain || own.shownColumns(in: result) != Array(result.columns.indices)
            {
                var outer = SQLWriter(showing: result, as: "pivoted")
                text = "WITH pivoted AS (\n\(text)\n)\n" + (try outer.text(for: own))
            }
            addSQLTab(text: text, on: server, runs: true)
        } catch { tab.notices.report(error, as: .sql, tr("No query was made")) }
    }

    private func addSQLTab(text: String, on server: ServerCatalog? = nil, runs: Bool) {
        tab.window?.addTab { added in
            added.zoom = tab.zoom
            added.subject = .sql(SQLModel(text: text, on: server, in: added))
            added.show(.noResult)
            if runs { added.sql?.run() }
        }
    }

    /// Opens a comparison with the nearest other tab's table. The one further left is taken for the old.
    package func compareWithAnother() {
        guard let tabs = tab.window?.tabs, let own = tabs.firstIndex(where: { $0 === tab }) else {
            return
        }
        let others = tabs.indices.filter {
            tabs[$0].session != nil && tabs[$0].subject.title == nil
                && tabs[$0].session?.openTable !== tab.session?.openTable
        }
        // Another version of a table has its columns.
        let remoteness = { [tab] (index: Int) -> (Int, Int) in
            guard let ours = tab.session?.table, let theirs = tabs[index].session?.table else {
                return (0, 0)
            }
            return (-NameMatch(theirs, to: ours).pairs.count, abs(index - own))
        }
        guard let other = others.min(by: { remoteness($0) < remoteness($1) }) else {
            return addComparison(old: nil, new: TableInput(in: tab))?.askForFile(asSide: 0)
                ?? ()
        }
        addComparison(
            old: TableInput(in: tabs[min(own, other)]),
            new: TableInput(in: tabs[max(own, other)]))
    }

    package func compareWithLastCommit() {
        _ = tab.session.map {
            addComparison(old: .lastCommit(of: $0, in: tab.workspace), new: TableInput(in: tab))
        }
    }

    /// Opens files that were dropped or chosen together. Several can be one table, two can be compared, and a recipe runs on the other.
    package func choose(together files: [FileLocation]) {
        let recipes = files.filter(Recipe.isNamed)
        if files.count == 2, recipes.count == 1 {
            return tab.recipes.open(
                recipes[0], on: files.first { $0 != recipes[0] },
                inNewTab: tab.session != nil || tab.subject.model != nil)
        }
        func openEach() { for file in files { (tab.window?.selected ?? tab).choose(file) } }
        guard files.count > 1, recipes.isEmpty, files.allSatisfy({ $0.status?.isRegular == true })
        else { return openEach() }
        guard files.count == 2 else {
            let choices = [
                Question.Choice(tr("In _Tabs of Their Own"), perform: openEach),
                Question.Choice(tr("As _One Table")) { [weak tab] in tab?.files.openAsOne(files) },
            ]
            return tab.ask(
                Question(
                    title: tr("Open %s", files.count.counting(.files)),
                    detail: tr("As one table, they follow each other, with a column for the file."),
                    choices: choices))
        }
        openEach()
        let compare = Notice.Action(tr("Compare")) { tab in
            // The file that was changed last is the new one.
            let sides = files.sorted {
                $0.status?.st_mtim.tv_sec ?? 0 < $1.status?.st_mtim.tv_sec ?? 0
            }.compactMap(tab.workspace.tab).map { TableInput(in: $0) }
            if sides.count == 2 { tab.offshoots.addComparison(old: sides[0], new: sides[1]) }
        }
        tab.window?.selected?.notices.post(
            .comparing, tr("Compare “%s” and “%s”?", files[0].title, files[1].title), as: .note,
            actions: [
                compare, Notice.Action(tr("Open as One Table")) { $0.files.openAsOne(files) },
            ])
    }

    @discardableResult
    func addComparison(
        old: TableInput?, new: TableInput, options: Comparison.Options = Comparison.Options()
    ) -> ComparisonModel? {
        tab.window?.addComparison(old: old, new: new, options: options).comparison
    }
}

extension WindowModel {
    func addComparison(old: TableInput?, new: TableInput, options: Comparison.Options)
        -> TabModel
    {
        addTab { tab in
            tab.subject = .comparison(
                ComparisonModel(old: old, new: new, options: options, in: tab))
            tab.show(.noResult)

        }
    }
}

extension Workspace {
    /// Opens a window with a tab for each of two tables that are open already, and their comparison.
    package func openComparison(
        of tables: FileVersions.Tables, files: [FileLocation], options: Comparison.Options
    ) {
        addWindow { window in
            let sides = zip(tables.sources, files).map { source, file in
                guard let source else { return TableInput(file.title, ref: nil, in: self) }
                let document = OpenDocument(source, in: self)
                return TableInput(
                    in: window.addTab {
                        $0.show(
                            document.table(for: source), of: document, in: ViewState(),
                            takesFocus: false)
                    })
            }
            _ = window.addComparison(old: sides[0], new: sides[1], options: options)
        }
    }
}

extension Table {
    /// Whether a column has a number of its own for each row, as an order's or a customer's is.
    func numbersItsRows(by id: ColumnID) -> Bool {
        guard let place = place(of: id), case let column = columns[place] else { return false }
        return column.type == .integer && column.isLikelyKey(at: place)
            && column.profile.distinctCount == column.profile.filledCount
    }
}

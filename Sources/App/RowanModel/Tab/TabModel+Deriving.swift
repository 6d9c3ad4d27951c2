import Documents
import RowanExecution
import RowanPlans
import RowanTables
import Translation

/// Tables that are derived from the one on show, and open in a tab of their own.
extension TabModel {
    /// Shows the rows that refer to a record. They can be edited like any others.
    func showRows(of reference: Reference) {
        guard let document = session?.document else { return }
        withTable(named: reference.table) { [weak self] table, opened in
            var state = opened?.view.state(in: table.savedTable) ?? document.viewState(of: table)
            let parts = zip(reference.columns, reference.values)
            state.query.search = nil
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
            self?.addDerivedTab(title, showing: table, of: document, in: state)
        }
    }

    /// Shows those of the rows on show that pass some more filters. They can be edited like any others.
    func showRecords(matching filters: [Filter]) {
        guard let session else { return }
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
        opening = tasks.start(tr("Opening"), priority: .interactive) { _ in
            try make()
        } onEnd: { [weak self] result in
            guard let self else { return }
            explainingFailure {
                let source = try result.get()
                let document = OpenDocument(source, in: workspace, readOnlyBecause: explanation)
                addDerivedTab(
                    title, showing: document.table(for: source), of: document, in: ViewState())
            }
        }
        opening?.waitBriefly(milliseconds: Self.openingPatience)
    }

    private func addDerivedTab(
        _ title: String, showing table: OpenTable, of document: OpenDocument, in state: ViewState
    ) {
        var state = state
        state.pivots = []
        state.chart = nil
        window?.addTab { tab in
            tab.subject = .excerpt(title: title, table: table.name)
            tab.zoom = zoom
            tab.knownTables = session?.document === document ? knownTables : []
            tab.show(table, of: document, in: state, takesFocus: true)
        }
    }
}

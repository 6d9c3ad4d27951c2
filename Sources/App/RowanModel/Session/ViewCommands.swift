import Documents
import RowKit
import RowanPlans
import RowanSteps
import RowanTables
import Translation

/// The commands that change how a table is shown or read.
@MainActor
package struct ViewCommands {
    let session: TableSession

    private static let widthStep = 30

    /// Also switches to a mode in which the choice shows.
    package func choose(_ column: ColumnID?, for role: ColumnRole) {
        session.change { state in
            state.roles[role] = .some(column)
            if role == .group { state.groupsGallery = true }
            state.mode =
                session.mode == .gallery
                ? session.mode
                : role == .group || role == .total
                    ? .sections : session.mode == .table ? .list : session.mode
        }
    }

    package func choose(_ period: DatePeriod) {
        session.change { state in
            state.period = period
            state.groupsGallery = true
            if session.mode != .gallery { state.mode = .sections }
        }
    }

    /// Reads a column as another type. Unsaved edits and their history stay.
    package func choose(_ choice: TypeChoice) {
        // The type that an edit has given the column would hide the choice.
        if let place = try? session.openTable.status.columns.index(of: choice.column),
            case let column = ColumnID(place: place), session.table.edits.types[column] != nil
        {
            session.editor.perform { _ in StepOrder(ResetType(column)) }
        }
        session.openTable.choose(choice) { [weak session] in
            session?.notices.report($0, as: .reading, tr("The column's type was not changed"))
        }
    }

    /// Hides, shows, pins or moves columns. The cursor stays in the column that it is `following`.
    package func arrangeColumns(
        following column: ColumnID? = nil, _ arrange: (inout ColumnLayout) -> Void
    ) {
        var next = session.layout
        arrange(&next)
        session.change { state in
            state.query.columns = next.queryColumns
            state.pinned = next.pinned
        }
        if let column, let record = session.rows.cursorItem {
            session.rows.moveCursor(to: record, column: session.layout.viewIndex(of: column))
        }
    }

    package func resize(_ column: ColumnID, by steps: Int) {
        let columns = session.rows.state.viewport.columns
        guard let index = session.layout.viewIndex(of: column), index < columns.count else {
            return
        }
        let width = session.state.widths[column] ?? columns.span(of: index).count
        session.change {
            $0.widths[column] = Viewport.columnWidths.clamp(
                Viewport.columnWidths.clamp(width) + steps * Self.widthStep)
        }
    }

    package func cycleSort(isExtending: Bool) {
        guard let column = session.navigator.currentColumn else { return }
        session.changeQuery { $0.cycleSort(by: column, isExtending: isExtending) }
    }

    package func filterByCursorValue() {
        guard let record = session.rows.cursorItem, let column = session.cursorColumn else {
            return
        }
        session.cells.readWhole(record, column: column) { [weak session] field in
            session?.changeQuery {
                $0.add(Filter(column, .isAmong([Array(field.text.utf8)], isInverted: false)))
            }
        }
    }

    /// Reads the file again, with its first record as the names of the columns.
    package func useFirstRowAsHeader() {
        var options = session.openTable.source.options
        options.hasHeader = true
        session.tab?.opener.reopen(with: options)
    }

    /// Stops the latest work that Escape may stop, and returns whether there was any.
    package func stopWork() -> Bool {
        stopQuery() || session.tab?.tasks.stopOnEscape() == true
            || session.document.tasks.stopOnEscape()
    }

    package func stopCounting() { session.openTable.readingTask?.stop() }

    /// Goes back to the last query that ran to its end. Returns whether anything was under way.
    @discardableResult
    func stopQuery() -> Bool {
        guard session.query.isBusy else { return false }
        abandonQuery()
        return true
    }

    func abandonQuery() {
        // If the settled query is itself being run again, only the plain one is at hand.
        var settled = session.query.settled
        settled.columns = session.state.query.columns
        if session.mode != .sections, session.mode != .gallery { settled.group = nil }
        if settled == session.state.query {
            settled = Query()
            settled.columns = session.state.query.columns
        }
        session.change { state in
            state.query = settled
            state.adoptGroupOfQuery()
            if settled.group == nil, state.mode == .sections { state.mode = .list }
            if settled.group == nil, state.mode == .gallery { state.groupsGallery = false }
        }
    }

    func group(for state: ViewState) -> GroupColumn? {
        if state.mode == .gallery { return session.gallery.galleryGroup(for: state) }
        guard state.mode == .sections, let column = session.column(for: .group, in: state) else {
            return nil
        }
        return GroupColumn(
            column, period: session.table.column(column)?.type.isDate == true ? state.period : nil)
    }

    /// Shows words of a file whose encoding is a guess in each common encoding that can read them, and reads the file
    /// again in the one that the user chooses. The guess comes first.
    func askForEncoding() {
        guard let guess = session.openTable.source.encodingGuess else { return }
        let choices = EncodingChoice.all(for: [guess])
        let items = choices.map { ListQuestion.Item(text: $0.words, detail: $0.title) }
        let question = ListQuestion(
            title: tr("Which Spelling Is Right?"), items: items, button: tr("_Use"))
        session.tab?.host?.ask(question) { [weak session] index in
            guard let session else { return }
            var options = session.openTable.source.options
            options.encoding = choices[index].name
            session.tab?.opener.reopen(with: options)
        }
    }

    /// Nil if the column is shown as it is written.
    package func display(of column: ColumnID) -> ColumnDisplay? {
        session.table.column(column)?.type.isNumber == true ? session.state.displays[column] : nil
    }

    package func toggleThousands(in column: ColumnID) {
        session.change {
            $0.displays[column] = display(of: column) == .thousands ? nil : .thousands
        }
    }

    /// The unit is told from the cells that are in view, and the first ones.
    package func toggleDates(in id: ColumnID) {
        guard let column = session.table.column(id) else { return }
        let records =
            session.rows.visibleItems + (0..<min(session.shown.count, 20)).map(session.shown.record)
        let cells = records.compactMap { session.openTable.field(of: $0, column: id)?.text }
        session.change {
            $0.displays[id] =
                display(of: id)?.isDate == true ? nil : ColumnDisplay(unitOf: cells, in: column)
        }
    }

    /// Whether its table is on a sheet or in a text, where people lay it out by hand.
    package var hasLayout: Bool {
        session.openTable.source.summary.isFreeForm && session.tab?.canReload == true
    }

    func keepTotals() {
        session.openTable.keepTotals { [weak session] in
            session?.notices.report($0, as: .layout, tr("The totals were not made records"))
        }
    }

    package func showLayout() {
        guard let tab = session.tab else { return }
        tab.opener.opening = tab.tasks.start(tr("Reading"), priority: .interactive) {
            [source = session.openTable.source] in
            try WholeSheet(around: source, progress: $0)
        } onEnd: { [weak session, weak tab] result in
            guard let session, let tab else { return }
            tab.opener.explainingFailure {
                if let sheet = try result.get() {
                    tab.host?.show(LayoutModel(sheet, of: session.openTable.source, in: tab))
                }
            }
        }
    }

    /// Throws if the value makes no sense in the column.
    package func addFilter(
        on column: ColumnID, _ condition: FilterCondition, value: String, end: String = "",
        asAlternativeTo other: Expression? = nil
    ) throws {
        let filter = Filter(column, try condition.test(value, end: end))
        try Query(filter: filter).check(against: session.table)
        // Every cell contains the empty text.
        guard filter.test != .contains("") else { return }
        session.changeQuery { query in
            if let other { query.add(filter, asAlternativeTo: other) } else { query.add(filter) }
        }
    }

    /// The conditions that a new filter could be an alternative to.
    package var conditions: [(title: String, condition: Expression)] {
        let query = session.state.query
        return (query.filters.map(Expression.passes) + query.clauses).map {
            ($0.wording(naming: session.table.shortTitle).shortened(to: 60), $0)
        }
    }

    /// Shows all the rows again, and tints those that the filters let through.
    package func turnFiltersIntoColour() {
        guard let parts = conditions.map(\.condition).nonEmpty else { return }
        session.change { state in
            state.colours.append(parts.count == 1 ? parts[0] : .all(parts))
            state.query.filters = []
            state.query.expression = nil
        }
    }

    package func toggleShading(of column: ColumnID) {
        session.change { $0.shaded.formSymmetricDifference([column]) }
    }

}

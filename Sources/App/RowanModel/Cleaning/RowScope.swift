import Documents
import RowanPlans
import RowanSteps
import RowanTables
import Translation

/// Which rows a command is for. They are in the order that the user sees, which filling down goes by.
struct RowScope: Sendable {
    enum Kind {
        case selected, shown, all
    }

    let kind: Kind
    let title: String
    private var cells: SelectedCells?
    private var query = Query()
    /// The rows on show, if those are all that the query has.
    private var shown: (any QueryResult)?

    /// That of a step which is being changed.
    private var kept: Scope?

    /// Those that differ in a session, from the narrowest to the widest.
    @MainActor
    static func all(in session: TableSession) -> [RowScope] {
        let cells = SelectedCells(in: session)
        let query = session.state.query
        let shown = session.navigator.showsAllRows ? session.shown : nil

        let isNarrowed = query.withoutPresentation != Query()
        let hasSelection =
            cells.count > 1 && !session.isQuerying
            && (session.mode == .table || session.rows.selection.count > 1)
        return [
            hasSelection
                ? RowScope(kind: .selected, title: tr("The selected cells"), cells: cells) : nil,
            isNarrowed
                ? RowScope(
                    kind: .shown, title: tr("The rows that are shown"), query: query, shown: shown)
                : nil,
            RowScope(
                kind: .all, title: tr("All rows"), query: query.ordering,
                shown: isNarrowed ? nil : shown),
        ].compactMap { $0 }
    }

    /// The same for those of its rows that meet some conditions too.
    func meeting(_ conditions: [Filter]) -> RowScope {
        guard !conditions.isEmpty else { return self }
        var scope = kept ?? Scope(query)
        scope.query.filters += conditions
        return RowScope(keeping: scope)
    }

    /// Those that have selected cells, if that is what it is.
    var selectedColumns: [ColumnID]? { cells?.columns }

    /// The same for a table that has only the rows in view, which every scope but a selection takes in.
    func orderInView(_ step: any Step) -> ScopedStep {
        kind == .selected ? order(step).step : ScopedStep(step)
    }

    /// A step on these rows, for another thread.
    func order(_ step: any Step) -> StepOrder {
        cells?.order(step) ?? StepOrder(step, in: kept ?? Scope(query), shown: shown)
    }
}

extension RowScope {
    init(keeping scope: Scope) { self.init(kind: .all, title: "", kept: scope) }
}

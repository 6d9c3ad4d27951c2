import Documents
import RowanTables

extension ViewState {
    /// What a recipe keeps of it.
    func recipeView(of table: any Table) throws -> RecipeView {
        let state = mappingColumns { table.place(of: $0) == nil ? nil : $0 }
        var view = RecipeView.Bound()
        view.rows = state.query
        view.chart = state.chart
        view.named = state.namedViews.nonEmpty
        view.colours = state.colours.nonEmpty
        view.shaded = state.shaded.sorted().nonEmpty
        view.rules = rules
        view.report = report
        view.mode = mode == .table ? nil : mode?.rawValue
        view.pinned = state.pinned.sorted().nonEmpty
        view.thousands = state.displays.filter { $0.value == .thousands }.keys.sorted().nonEmpty
        view.pivots = try state.pivots.map {
            RecipeView.BoundPivot(
                $0.pivot, outline: $0.showsOutline, view: try $0.result.recipeView())
        }.nonEmpty
        return try RecipeView(view, of: table)
    }

    init(_ view: RecipeView.Bound) {
        self.init()
        query = view.rows
        chart = view.chart
        namedViews = view.named ?? []
        colours = view.colours ?? []
        shaded = Set(view.shaded ?? [])
        rules = view.rules
        report = view.report
        mode = view.mode.flatMap(ViewMode.init) ?? .table
        pinned = Set(view.pinned ?? [])
        displays = Dictionary((view.thousands ?? []).map { ($0, .thousands) }) { first, _ in first }
        pivots = (view.pivots ?? []).enumerated().map {
            PivotView(
                id: $0, pivot: $1.pivot, showsOutline: $1.outline, result: RememberedView($1.view))
        }
        adoptGroupOfQuery()
    }
}

extension RememberedView {
    /// For a table that is worked out anew, and is then matched with it by the names of its columns.
    init(_ view: RecipeView?) {
        guard let view, let bound = try? view.bound(to: view.emptyTable) else {
            self.init()
            return
        }
        self.init(names: view.columns, state: ViewState(bound))
    }

    /// Nil if its table has never been shown.
    func recipeView() throws -> RecipeView? {
        names.isEmpty
            ? nil
            : try state.recipeView(
                of: BatchTable(
                    RecordBatch(firstRow: 0), schema: Schema(names.map { Column(name: $0) })))
    }
}

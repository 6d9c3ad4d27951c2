import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables

/// How a table is shown, with its columns by name. It is part of a recipe's stored format.
package struct RecipeView: Codable, Equatable, Sendable {
    /// The same for one table, whose columns it knows by their identities.
    package struct Bound: Codable, Equatable, Sendable {
        package var rows: Query = Query()
        package var chart: Chart?
        /// As `--view` names it.
        package var mode: String?
        package var pinned: [ColumnID]?
        package var thousands: [ColumnID]?
        package var pivots: [BoundPivot]?
        package var named: [NamedView]?
        package var colours: [Expression]?
        package var shaded: [ColumnID]?
        package var rules: TableSchema?
        package var report: ReportChoice?

        package init() {}

        /// Those that decide what the rows, a pivot or the chart come to.
        fileprivate var decidingColumns: [ColumnID] {
            (rows.narrowingColumns ?? rows.filters.map(\.column)) + rows.orderingColumns
                + (pivots ?? []).flatMap(\.pivot.columns)
                + [chart?.x?.column, chart?.y, chart?.series?.column].compactMap { $0 }
        }
    }

    package struct BoundPivot: Codable, Equatable, Sendable {
        package var pivot: Pivot
        package var outline: Bool
        /// How its result is shown.
        package var view: RecipeView?

        package init(_ pivot: Pivot, outline: Bool, view: RecipeView?) {
            self.pivot = pivot
            self.outline = outline
            self.view = view
        }
    }

    /// The names of all the table's columns. Those of a pivot's result may be others next time.
    package let columns: [String]
    private let shows: JSONTree

    package init(_ view: Bound, of table: any Table) throws {
        var view = view
        view.rows.records = nil
        view.rows = view.rows.spelledPlainly(in: table)
        view.named = view.named?.map {
            NamedView($0.name, rows: $0.rows.spelledPlainly(in: table), mode: $0.mode)
        }
        view.colours = view.colours?.map { $0.spelledPlainly(in: table) }
        columns = table.columns.map(\.name)
        shows = try JSONTree(encoding: view, userInfo: Dictionary(context: [table]))
    }

    /// Whether both have the same rows, pivots and charts, whatever columns a pivot's result has this time.
    package func decides(as other: RecipeView?) -> Bool {
        func essence(of view: RecipeView?) -> [JSONTree?] {
            ["rows", "chart", "named", "colours", "rules", "report"].map { view?.shows[$0] }
                + (view?.shows["pivots"]?.list ?? []).flatMap {
                    [$0["pivot"], $0["view"]?["shows"]?["chart"], $0["view"]?["shows"]?["report"]]
                }
        }
        return essence(of: self) == essence(of: other)
    }

    /// Whether it is sent on as a report.
    package var hasReport: Bool { shows["report"] != nil }

    /// The table that it was made for, without rows.
    package var emptyTable: any Table {
        BatchTable(RecordBatch(firstRow: 0), schema: Schema(columns.map { Column(name: $0) }))
    }

    /// It throws by name for a column that decides what the rows, a pivot or the chart come to. One that is merely shown may be gone.
    /// `require` gets the name of each that decides, and may refuse it too.
    package func bound(to table: any Table, requiring require: (String) throws -> Void = { _ in })
        throws -> Bound
    {
        let old = emptyTable
        var view = try shows.decoded(as: Bound.self, userInfo: Dictionary(context: [old]))
        let pairs = Dictionary(
            uniqueKeysWithValues: NameMatch(old, to: table).pairs.map { ($0.other, $0.own) })
        for column in view.decidingColumns {
            let name = old.column(column)?.name ?? ""
            try require(name)
            guard pairs[column] != nil else { throw DataError.noSuchColumn(name) }
        }
        let known = Set(pairs.values)
        view.rows = view.rows.mappingColumns { pairs[$0] }
        view.rows.records = nil
        view.rows.columns? += table.columnIDs.filter { !known.contains($0) }
        view.chart = view.chart?.mappingColumns { pairs[$0] }
        view.named = view.named?.compactMap { $0.mappingColumns { pairs[$0] } }
        view.colours = view.colours?.compactMap { $0.mappingColumns { pairs[$0] } }
        view.shaded = view.shaded?.compactMap { pairs[$0] }
        view.pinned = view.pinned?.compactMap { pairs[$0] }
        view.thousands = view.thousands?.compactMap { pairs[$0] }
        view.pivots = view.pivots?.map {
            BoundPivot($0.pivot.mappingColumns { pairs[$0] }, outline: $0.outline, view: $0.view)
        }
        return view
    }
}

import Records

/// How a table is read and shown, apart from any screen. Columns are given by their places in `names`.
struct ViewState: Equatable, Sendable {
    var names: [String] = []
    /// It has no table and no types.
    var reading = ReadOptions()
    /// The version of the file that `reading` was last right for.
    var stamp: FileStamp?
    /// As `--type` spells them.
    var types: [Int: String] = [:]
    var query = Query()
    /// False if the command line has named the columns to show.
    var showsNewColumns = true
    var mode: ViewMode?
    var showsPane: Bool?
    var roles: [ColumnRole: Int?] = [:]
    var period: GroupColumn.Period?
    var widths: [Int: Int] = [:]
    var pinned: Set<Int> = []
    var cursor: Cursor?

    struct Cursor: Equatable, Sendable {
        var row: Int
        var topRow: Int
        var column: Int?
    }

    /// For a table that may have changed since. What it says of a column that has gone is left out, and
    /// a new column is shown.
    func fitted(to columns: [Column]) -> ViewState {
        // A file that is being written anew is empty for a while.
        guard !columns.isEmpty else { return self }
        let places = places(among: columns)
        func place(_ old: Int) -> Int? { places.indices.contains(old) ? places[old] : nil }
        var state = mappingColumns(place)
        state.names = columns.map(\.name)
        let added = Set(columns.indices).subtracting(places.compactMap { $0 })
        var seen = Set<Int>()
        let order =
            (state.query.columns.map { $0 + (showsNewColumns ? added.sorted() : []) }
            ?? Array(columns.indices)).filter { seen.insert($0).inserted }
        let pinnedFirst =
            order.filter(state.pinned.contains) + order.filter { !state.pinned.contains($0) }
        state.query.columns = pinnedFirst.elementsEqual(columns.indices) ? nil : pinnedFirst
        return state
    }

    /// Whether most of its columns are still there.
    func describes(_ columns: [Column]) -> Bool {
        places(among: columns).count { $0 != nil } * 2 > names.count
    }

    /// Whether it has settings for a column that is not among these.
    func needsMore(than columns: [Column]) -> Bool {
        func settings(_ state: ViewState) -> [Int] {
            [
                state.query.filters.count, state.query.sort.count, state.types.count,
                state.widths.count, state.pinned.count,
            ]
        }
        return settings(fitted(to: columns)) != settings(self)
    }

    func mappingColumns(_ map: (Int) -> Int?) -> ViewState {
        func mapKeys<Value>(_ values: [Int: Value]) -> [Int: Value] {
            Dictionary(values.compactMap { key, value in map(key).map { ($0, value) } }) {
                first, _ in first
            }
        }
        var state = self
        (state.query, state.types, state.widths) = (
            query.mappingColumns(map), mapKeys(types), mapKeys(widths)
        )
        state.pinned = Set(pinned.compactMap(map))
        state.roles = roles.compactMapValues {
            $0 == nil ? .some(nil) : $0.flatMap(map).map(Optional.some)
        }
        state.cursor?.column = cursor?.column.flatMap(map)
        return state
    }

    /// Repeated and blank names are matched in their order.
    private func places(among columns: [Column]) -> [Int?] {
        var unused = Dictionary(grouping: columns.indices.reversed()) { columns[$0].name }
        return names.map { unused[$0]?.popLast() }
    }
}

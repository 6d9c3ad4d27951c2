import RowanTables

/// Which of a table's columns are shown, in what order, and which of them stay in view.
///
/// A view index counts the columns of the table view, the first of which holds the row numbers.
package struct ColumnLayout {
    /// How many view columns come before the table's first.
    package static let leadingCount: Int = 1

    /// The columns that are shown, from left to right.
    package private(set) var shown: [ColumnID] = []

    private(set) var pinned: Set<ColumnID> = []

    private var fileOrder: [ColumnID] = []
    /// False for a list, whose view has one column for everything.
    private var isGrid = false

    init() {}

    init(of table: any Table, in state: ViewState) {
        fileOrder = table.columnIDs
        shown = state.query.columns?.filter { table.place(of: $0) != nil } ?? fileOrder
        pinned = state.pinned
        isGrid = state.mode == .table
    }

    package var hidden: [ColumnID] {
        let visible = Set(shown)
        return fileOrder.filter { !visible.contains($0) }
    }

    /// How many view columns stay in view.
    package var pinnedViewCount: Int { isGrid ? Self.leadingCount + pinnedCount : 0 }

    /// The indices of the view's columns that show columns of the table.
    var viewIndices: Range<Int> {
        isGrid ? Self.leadingCount..<Self.leadingCount + shown.count : 0..<0
    }

    /// What a query says for these columns.
    var queryColumns: [ColumnID]? { shown == fileOrder ? nil : shown }

    package func column(atViewIndex index: Int) -> ColumnID? {
        viewIndices.contains(index) ? shown[index - Self.leadingCount] : nil
    }

    package func viewIndex(of column: ColumnID) -> Int? {
        isGrid ? shown.firstIndex(of: column).map { $0 + Self.leadingCount } : nil
    }

    package func isPinned(_ column: ColumnID) -> Bool { shown.prefix(pinnedCount).contains(column) }

    /// If no column would be left, the first stays.
    package mutating func hide(_ columns: [ColumnID]) {
        let unwanted = Set(columns)
        let rest = shown.filter { !unwanted.contains($0) }
        shown = rest.isEmpty ? Array(shown.prefix(1)) : rest
        pinned.formIntersection(shown)
    }

    package mutating func show(_ columns: [ColumnID]) {
        shown =
            shown.prefix(pinnedCount)
            + Self.insert(columns, into: shown.dropFirst(pinnedCount), as: fileOrder)
    }

    package mutating func togglePin(_ column: ColumnID) {
        let wasPinned = isPinned(column)
        let front = shown.prefix(pinnedCount).filter { $0 != column }
        let rest = shown.filter { $0 != column }.dropFirst(front.count)
        pinned = Set(front + (wasPinned ? [] : [column]))
        shown =
            front + (wasPinned ? Self.insert([column], into: rest, as: fileOrder) : [column] + rest)
    }

    /// A column that lands among the pinned ones is pinned, and one that leaves them is not.
    package mutating func move(_ column: ColumnID, by distance: Int) {
        guard let index = shown.firstIndex(of: column), shown.indices.contains(index + distance)
        else { return }
        if index + distance < pinnedCount { pinned.insert(column) } else { pinned.remove(column) }
        shown.insert(shown.remove(at: index), at: index + distance)
    }

    /// The columns for a state's query, after the table's own have been added to or moved.
    static func follow(_ state: ViewState, from old: [ColumnID], to new: [ColumnID]) -> [ColumnID]?
    {
        guard let chosen = state.query.columns, old != new else { return state.query.columns }
        let present = Set(new)
        let front = chosen.prefix(while: state.pinned.contains)
        let rest = chosen.dropFirst(front.count).filter(present.contains)
        guard Set(old) == present else {
            return front
                + insert(
                    Array(present.subtracting(old).subtracting(chosen)), into: rest[...], as: new)
        }
        // Only an order that was the file's own follows the file.
        return rest == old.filter(Set(rest).contains)
            ? front + insert(rest, into: [], as: new) : chosen
    }

    private var pinnedCount: Int { shown.prefix(while: pinned.contains).count }

    /// Each goes before the first that follows it in the file.
    private static func insert(
        _ columns: [ColumnID], into order: ArraySlice<ColumnID>, as fileOrder: [ColumnID]
    )
        -> [ColumnID]
    {
        let places = Dictionary(uniqueKeysWithValues: zip(fileOrder, 0...))
        var waiting = columns.sorted { places[$0] ?? 0 < places[$1] ?? 0 }[...]
        return order.flatMap { column in
            let earlier = waiting.prefix { places[$0] ?? 0 < places[column] ?? 0 }
            waiting = waiting[earlier.endIndex...]
            return earlier + [column]
        } + waiting
    }
}

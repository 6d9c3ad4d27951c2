import Records
import RowKitGtk

/// Which columns the table shows, in what order, how wide, and which stay in view. None of it changes
/// the file. Columns are given by number.
@MainActor
final class ColumnLayout {
    private static let widthStep = 30

    /// From left to right.
    private(set) var shown: [Int] = []
    private(set) var pinned: Set<Int> = []
    private(set) var showsNewColumns = true

    private let table: TableView<RecordID>
    private let file: OpenDocument
    private let queries: QueryKeeper
    /// They hold for columns that are not in the table now.
    private var keptWidths: [Int: Int] = [:]
    private var isInTable = false

    init(table: TableView<RecordID>, file: OpenDocument, queries: QueryKeeper) {
        (self.table, self.file, self.queries) = (table, file, queries)
    }

    /// Those that the user has chosen.
    var widths: [Int: Int] {
        guard isInTable else { return keptWidths }
        var widths = keptWidths
        for (index, width) in table.chosenColumnWidths {
            number(at: index).map { widths[$0] = width }
        }
        return widths
    }

    var pinnedCount: Int { shown.prefix(while: pinned.contains).count }
    var isOutOfDate: Bool { wanted != shown }

    var hidden: [Int] {
        let visible = Set(shown)
        return file.table.columnNumbers.filter { !visible.contains($0) }
    }

    /// `index` counts the table view's columns.
    func number(at index: Int) -> Int? {
        index < GridColumns.leadingCount
            ? nil : shown.dropFirst(index - GridColumns.leadingCount).first
    }

    func viewIndex(of number: Int) -> Int? {
        isInTable ? shown.firstIndex(of: number).map { $0 + GridColumns.leadingCount } : nil
    }

    func isPinned(_ column: Int) -> Bool { shown.prefix(pinnedCount).contains(column) }

    func start(in state: ViewState) {
        (keptWidths, pinned, showsNewColumns) = (state.widths, state.pinned, state.showsNewColumns)
        apply()
    }

    /// `replace` gives the table view its new columns, which may be a list's.
    func update(isTable: Bool, _ replace: () -> Void) {
        (keptWidths, shown, isInTable) = (widths, wanted, isTable)
        replace()
        apply()
    }

    func hide(_ column: Int) {
        guard shown.count > 1 else { return }
        pinned.remove(column)
        arrange(shown.filter { $0 != column })
    }

    func show(_ columns: [Int]) {
        arrange(order(showing: columns) ?? file.table.columnNumbers)
    }

    /// The order with hidden columns put back. Nil if that is the file's.
    func order(showing columns: [Int]) -> [Int]? {
        let order =
            Array(shown.prefix(pinnedCount))
            + inserting(columns, into: Array(shown.dropFirst(pinnedCount)))
        return order == file.table.columnNumbers ? nil : order
    }

    func togglePin(_ column: Int) {
        let (wasPinned, others) = (isPinned(column), shown.filter { $0 != column })
        let front = Array(shown.prefix(pinnedCount).filter { $0 != column })
        let rest = Array(others.dropFirst(front.count))
        pinned = Set(front + (wasPinned ? [] : [column]))
        let order: [Int] = wasPinned ? inserting([column], into: rest) : [column] + rest
        arrange(front + order, following: column)
    }

    /// A column that lands among the pinned ones is pinned, and one that leaves them is not.
    func move(_ column: Int, to place: Int) {
        guard shown.indices.contains(place) else { return }
        var order = shown.filter { $0 != column }
        order.insert(column, at: place)
        if place < pinnedCount { pinned.insert(column) } else { pinned.remove(column) }
        arrange(order, following: column)
    }

    func move(_ column: Int, by distance: Int) {
        shown.firstIndex(of: column).map { move(column, to: $0 + distance) }
    }

    func resize(_ column: Int, by steps: Int) {
        guard let index = viewIndex(of: column),
            let width = table.chosenColumnWidths[index]
                ?? table.frame(ofTitle: index).map({ Int($0.width) })
        else { return }
        table.chosenColumnWidths[index] = width + steps * Self.widthStep
    }

    /// The columns to show after the file's own have been added to or moved. Nil is all of them.
    func following(_ chosen: [Int]?, from old: [Int]) -> [Int]? {
        guard let chosen, old != file.table.columnNumbers else { return chosen }
        let (before, now) = (Set(old), Set(file.table.columnNumbers))
        let (front, rest) = (
            chosen.prefix(while: pinned.contains),
            Array(chosen.drop(while: pinned.contains)).filter(now.contains)
        )
        guard before == now else {
            return front + inserting(Array(now.subtracting(before).subtracting(chosen)), into: rest)
        }
        // Only an order that was the file's own follows the file.
        return rest == old.filter(Set(rest).contains) ? front + inserting(rest, into: []) : chosen
    }

    private var wanted: [Int] {
        queries.query.shownColumns(in: file.table).map { file.table.columnNumbers[$0] }
    }

    /// Each goes before the first that follows it in the file.
    private func inserting(_ columns: [Int], into order: [Int]) -> [Int] {
        let places = Dictionary(uniqueKeysWithValues: zip(file.table.columnNumbers, 0...))
        var waiting = columns.sorted { places[$0] ?? 0 < places[$1] ?? 0 }[...]
        return order.flatMap { column in
            let earlier = waiting.prefix { places[$0] ?? 0 < places[column] ?? 0 }
            waiting = waiting[earlier.endIndex...]
            return earlier + [column]
        } + waiting
    }

    private func arrange(_ order: [Int], following column: Int? = nil) {
        queries.change { $0.columns = order == file.table.columnNumbers ? nil : order }
        table.pinnedColumnCount = isInTable ? GridColumns.leadingCount + pinnedCount : 0
        if let column, let record = table.cursorItem {
            table.moveCursor(to: record, column: viewIndex(of: column))
        }
    }

    private func apply() {
        table.pinnedColumnCount = isInTable ? GridColumns.leadingCount + pinnedCount : 0
        guard isInTable else { return }
        let widths = zip(shown, GridColumns.leadingCount...).compactMap { number, index in
            keptWidths[number].map { (index, $0) }
        }
        table.chosenColumnWidths = Dictionary(uniqueKeysWithValues: widths)
    }
}

import RowKit
import RowanPlans
import RowanTables

/// Takes the selection from one result to the next, where the rows cannot by themselves: when it is too large
/// to convert within a frame, or its records have yet to be found.
@MainActor
final class SelectionKeeper {
    private struct Awaited {
        let records: @Sendable () -> RangeSet<Int>
        /// View indices, or nil for whole rows.
        var columns: RangeSet<Int>?
        var then: () -> Void = {}
        /// Whether no more rows are to come, so that the next look for the records is the last.
        var isFinal = false
    }

    private static let largeSelection = 10_000

    private let rows: TableModel<RecordID>
    /// The records that should be selected, until the rows settle or the user selects others.
    private var awaited: Awaited?
    private var finding: Job?
    private var isSelecting = false
    /// Whether the first row was selected for want of another.
    private var isGuess = false

    init(rows: TableModel<RecordID>) { self.rows = rows }

    /// `swap` puts the new result in place.
    func carry(
        from old: any QueryResult, to new: any QueryResult, isPartial: Bool = false,
        _ swap: () -> Void
    ) {
        if isPartial || rows.selection.count > Self.largeSelection { dropScatteredCells() }
        let cursor = rows.cursorItem
        let columns = rows.state.selectedColumns
        let keptCursor = { cursor.flatMap { new.position(of: $0) == nil ? nil : $0 } }
        guard !rows.state.isSelectingAll else {
            stop()
            return selecting {
                rows.clearSelection()
                swap()
                if new.count > 0 { rows.moveCursor(to: keptCursor() ?? new.record(at: 0)) }
                rows.state.selectAll(columns: columns)
            }
        }
        let positions = rows.selection.positions
        let cost =
            old.isContiguous && new.isContiguous ? positions.ranges.count : positions.numberCount
        let isLarge = cost > Self.largeSelection
        if awaited == nil, isLarge || isPartial {
            awaited = Awaited(records: { old.numbers(at: positions) }, columns: columns)
        }
        selecting {
            if isLarge { rows.clearSelection() }
            swap()
            guard rows.selection.isEmpty, !isLarge, new.count > 0,
                new.query != old.query || old.count == 0
            else { return }
            let record = (positions.isEmpty ? keptCursor() : nil) ?? new.record(at: 0)
            rows.select(cellOf: record)
            rows.scroll(to: record)
            isGuess = record != cursor
        }
        rowsDidGrow(to: new)
    }

    func rowsDidGrow(to new: any QueryResult) {
        guard let awaited else { return }
        finding = Job(.interactive) { [records = awaited.records] _ in
            new.positions(of: records())
        } onEnd: { [weak self] result in
            guard let self, let positions = try? result.get() else { return }
            if self.awaited?.isFinal == true { self.awaited = nil }
            selecting {
                select(positions, columns: awaited.columns, in: new)
                awaited.then()
            }
        }
        finding?.waitBriefly(milliseconds: 20)
    }

    /// `then` is called each time that they have been looked for.
    func select(
        _ records: RangeSet<Int>, columns: RangeSet<Int>?, in result: any QueryResult,
        isFinal: Bool,
        then: @escaping () -> Void
    ) {
        awaited = Awaited(records: { records }, columns: columns, then: then, isFinal: isFinal)
        isGuess = false
        rowsDidGrow(to: result)
    }

    /// Keeps the rows, and selects other columns of them.
    func reselect(columns: RangeSet<Int>?, cursorColumn: Int?) {
        guard let cursor = rows.cursorItem else { return }
        let isAll = rows.state.isSelectingAll
        // Hiding the only selected column has left no cell.
        let positions =
            rows.selection.isEmpty && awaited == nil
            ? RangeSet(values: [rows.state.cursorPosition].compactMap { $0 })
            : rows.selection.positions
        selecting {
            rows.state.apply(
                .moveCursor, atRow: rows.state.selection.cursorRow ?? 0, column: cursorColumn)
            rows.select(positions: positions, columns: columns)
            rows.moveCursor(to: cursor)
            if isAll { rows.state.selectAll(columns: columns) }
        }
    }

    /// Leaves only the cursor's cell of a selection whose columns have different rows. Carried as rows and
    /// columns, it would grow to cells that the user never chose.
    func dropScatteredCells() {
        let bands = rows.state.selection.cells.bands
        guard bands.contains(where: { $0.positions != bands[0].positions }),
            let cursor = rows.cursorItem
        else { return }
        selecting { rows.select(cellOf: cursor) }
    }

    /// The first match of half a word should not stay selected for the whole of it.
    func dropGuess() {
        if isGuess { selecting(rows.clearSelection) }
    }

    func rowsDidSettle() {
        if finding.isRunning { awaited?.isFinal = true } else { awaited = nil }
    }

    /// Returns whether it was somebody else who changed it.
    func selectionDidChange() -> Bool {
        guard !isSelecting else { return false }
        stop()
        isGuess = false
        return true
    }

    func stop() {
        awaited = nil
        finding = nil
    }

    private func select(
        _ positions: RangeSet<Int>, columns: RangeSet<Int>?, in result: any QueryResult
    ) {
        guard !positions.isEmpty else { return }
        let cursor = rows.cursorItem
        rows.select(positions: positions, columns: columns)
        if let cursor, result.position(of: cursor).map(positions.contains) == true {
            rows.moveCursor(to: cursor)
        }
        if isGuess, let record = rows.cursorItem { rows.scroll(to: record) }
        isGuess = false
    }

    private func selecting(_ work: () -> Void) {
        let wasSelecting = isSelecting
        isSelecting = true
        work()
        isSelecting = wasSelecting
    }
}

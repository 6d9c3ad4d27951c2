import Records
import RowKit
import RowKitGtk

/// Takes the selection from one arrangement to the next, where the table cannot by itself: when it is
/// too large to convert within a frame, or its records have yet to be found.
@MainActor
final class SelectionKeeper {
    private static let largeSelection = 10_000

    private let table: TableView<RecordID>

    /// The records that should be selected, until the rows settle or the user selects others.
    private var awaited: (records: @Sendable () -> RangeSet<Int>, then: () -> Void)?
    private var isSelecting = false
    /// Whether the first row was selected for want of another.
    private var isGuess = false
    private var attempts = 0

    init(table: TableView<RecordID>) {
        self.table = table
    }

    func carry(
        from old: Arrangement, to new: Arrangement, isPartial: Bool = false, _ swap: () -> Void
    ) {
        guard !table.isSelectingAll else {
            awaited = nil
            return selecting {
                let cursor = table.cursorItem
                table.clearSelection()
                swap()
                if new.count > 0 {
                    table.moveCursor(
                        to: cursor.flatMap { new.position(of: $0) == nil ? nil : $0 }
                            ?? new.record(at: 0))
                }
                table.selectAll()
            }
        }
        let positions = table.selection.positions
        let isLarge =
            (old.isContiguous && new.isContiguous ? positions.ranges.count : positions.numberCount)
            > Self.largeSelection
        if awaited == nil, isLarge || isPartial { awaited = ({ old.numbers(at: positions) }, {}) }
        selecting {
            let cursor = table.cursorItem
            if isLarge { table.clearSelection() }
            swap()
            if table.selection.isEmpty, !isLarge, new.count > 0,
                new.query != old.query || old.count == 0
            {
                let record =
                    cursor.flatMap { positions.isEmpty && new.position(of: $0) != nil ? $0 : nil }
                    ?? new.record(at: 0)
                table.select([record])
                table.scroll(to: record)
                isGuess = record != cursor
            }
        }
        rowsDidGrow(to: new)
    }

    func rowsDidGrow(to new: Arrangement) {

        guard let awaited else { return }
        attempts += 1
        let finish: @MainActor (Result<RangeSet<Int>, any Error>) -> Void = {
            [weak self, attempts] result in
            guard let self, self.attempts == attempts, !table.isDestroyed,
                let positions = try? result.get()
            else { return }
            selecting {
                let cursor = table.cursorItem
                if !positions.isEmpty { table.select(positions: positions) }
                if let cursor, new.position(of: cursor).map(positions.contains) == true {
                    table.moveCursor(to: cursor)
                }
                if isGuess, !positions.isEmpty {
                    isGuess = false
                    table.cursorItem.map { table.scroll(to: $0) }
                }
                awaited.then()
            }
        }
        BriefWait.run(
            milliseconds: 20, { [records = awaited.records] in new.positions(of: records()) },
            late: finish
        ).map(finish)
    }

    /// `then` is called each time that they have been looked for.
    func select(
        _ records: RangeSet<Int>, in arrangement: Arrangement, isFinal: Bool,
        then: @escaping () -> Void
    ) {
        (awaited, isGuess) = (({ records }, then), false)
        rowsDidGrow(to: arrangement)
        if isFinal { awaited = nil }
    }

    /// The first match of half a word should not stay selected for the whole of it.
    func dropGuess() {
        if isGuess { selecting(table.clearSelection) }
    }

    func rowsDidSettle() {
        awaited = nil
    }

    /// Returns whether it was somebody else who changed it.
    func selectionDidChange() -> Bool {
        guard !isSelecting else { return false }
        (awaited, attempts, isGuess) = (nil, attempts + 1, false)
        return true
    }

    private func selecting(_ work: () -> Void) {
        let wasSelecting = isSelecting
        isSelecting = true
        work()
        isSelecting = wasSelecting
    }
}

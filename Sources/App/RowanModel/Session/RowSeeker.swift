import RowKit
import RowanExecution
import Translation

/// Moves the cursor to a place that takes a while to find: a row that has yet to be counted, or the edge of the data.
@MainActor
package final class RowSeeker {
    /// Enough to fill a window below its top row.
    private static let pageRows = 200

    private(set) var awaitedRow: Int?
    private(set) var awaitedCursor: ViewState.Cursor?

    private var jumping: Job?
    private unowned let session: TableSession

    init(session: TableSession) { self.session = session }

    /// Reads a row's number as people type or paste it, with or without marks between the thousands. The
    /// result counts from 0.
    package nonisolated static func row(from text: String) -> Int? {
        let groups = text.split { ",.'_".contains($0) || $0.isWhitespace }
        let digits = groups.joined()
        guard groups.dropFirst().allSatisfy({ $0.count == 3 }),
            digits.contains(where: { $0 != "0" }),
            digits.allSatisfy({ ("0"..."9").contains($0) })
        else { return nil }
        return (Int(digits) ?? .max) - 1
    }

    var isWaiting: Bool { awaitedRow != nil || awaitedCursor != nil || jumping.isRunning }

    /// It selects the last row if there are not so many.
    func go(toRow row: Int) {
        guard session.table.server(for: session.state.query) == nil || session.query.isBusy else {
            return fetch(row: row)
        }
        let count = session.table.rowCount
        awaitedCursor = nil
        awaitedRow =
            row >= count && session.openTable.status.isLoading || session.query.isBusy ? row : nil
        defer { session.placeChanged.send() }
        guard awaitedRow == nil, count > 0 else { return }
        let record = session.table.record(at: min(row, count - 1))
        guard session.shown.position(of: record) != nil else {
            session.remark = tr(
                "Row %s is hidden by the search or a filter", (min(row, count - 1) + 1).grouped)
            return
        }
        session.navigator.select(record, at: .middle)
        if row >= count { session.remark = tr("There is no row after %s", count.grouped) }
    }

    private func fetch(row: Int) {
        awaitedRow = nil
        session.pager.fetch(upTo: row + 1) { [weak session] in
            guard let session, case let count = session.shown.count, count > 0 else { return }
            session.navigator.select(session.shown.record(at: min(row, count - 1)), at: .middle)
            if row >= count { session.remark = tr("There is no row after %s", count.grouped) }
        }
    }

    /// Takes up where an earlier session stood.
    func go(to cursor: ViewState.Cursor) {
        let table = session.table
        let row = table.order.position(of: cursor.record.number) ?? 0
        let topRow = table.order.position(of: cursor.topRecord.number) ?? row
        let isCounted =
            !session.openTable.status.isLoading
            || row < table.rowCount && topRow < table.rowCount - Self.pageRows
        awaitedCursor = isCounted && !session.query.isBusy ? nil : cursor
        guard awaitedCursor == nil, table.rowCount > 0 else { return }
        let record = table.record(at: min(row, table.rowCount - 1))
        if session.shown.position(of: record) != nil {
            session.navigator.select(record, at: .middle)
        }
        if let current = session.rows.cursorItem {
            session.rows.select(
                cellOf: current, column: cursor.column.flatMap(session.layout.viewIndex))
        }
        if let left = cursor.leftColumn.flatMap(session.layout.viewIndex) {
            session.rows.state.pendingColumn = ColumnScroll(column: left, offset: cursor.leftOffset)
        }
        session.rows.scroll(to: table.record(at: min(topRow, table.rowCount - 1)), at: .top)
    }

    /// Call it when more rows have been counted, or a query has ended.
    func retry() {
        awaitedCursor.map(go)
        awaitedRow.map(go)
    }

    func userDidSelect() {
        awaitedCursor = nil
        jumping = nil
    }

    func stop() { jumping = nil }

    /// Goes to the edge of the filled cells in a direction, or across a gap to the next of them.
    func jump(_ direction: CursorMove, isExtending: Bool) {
        let state = session.rows.state
        guard let position = state.cursorPosition, let column = session.cursorColumn else { return }
        let isVertical = direction == .up || direction == .down
        let isForward = direction == .down || direction == .right
        let start = state.cursorColumn
        let ahead =
            isForward
            ? Array(session.layout.shown.drop { $0 != column })
            : session.layout.shown.reversed().drop { $0 != column }.map { $0 }
        jumping = session.tab?.tasks.start(tr("Finding"), priority: .interactive) {
            [table = session.table, shown = session.shown] progress in
            guard !isVertical else {
                return try table.dataEdge(
                    in: column, of: shown, from: position, goingDown: isForward, progress: progress)
            }
            let fields = try table.read(shown.record(at: position)).fields
            var edge = DataEdge()
            _ = try ahead.first {
                try !edge.advance(isFilled: !fields[table.requirePlace(of: $0)].text.isEmpty)
            }
            return start + (isForward ? edge.distance : -edge.distance)
        } onEnd: { [weak session, count = session.shown.count] result in
            session?.editor.explainRefusal {
                let target = try result.get()
                guard state.cursorPosition == position,
                    !isVertical || target < state.rowMap.itemCount
                else { return }
                let gesture: SelectionGesture = isExtending ? .extend : .replace
                // The last row may not have been counted yet.
                guard direction != .down || target < count - 1 else {
                    return state.move(.last, gesture: gesture)
                }
                state.moveCursor(
                    toPosition: isVertical ? target : position, column: isVertical ? nil : target,
                    gesture: gesture)
            }
        }
        jumping?.waitBriefly(milliseconds: 40)
    }
}

import RowanEdits
import RowanSteps
import RowanSupport
import RowanTables

/// Where the rows of a transfer go.
extension Transfer {
    struct Addition {
        /// In the source.
        let row: Int
        let others: OwnCells?
        /// How many of the target's rows are above it.
        fileprivate let gap: Int
        /// The row of the target that it has to be right under.
        fileprivate let below: Int?
        fileprivate(set) var record = RecordID(number: 0)
        /// Whether it is another version of the row above it.
        fileprivate(set) var isSecondVersion = false
    }

    struct RowChanges {
        var edits: [Edit] = []
        /// From top to bottom.
        var additions: [Addition] = []
    }

    /// The target's rows once they have been reordered.
    private struct Order {
        /// Both are empty if no row moves.
        let rows: [Int]
        private var positions: [Int]

        init(of count: Int, after reorderings: [Reordering]) {
            rows = reorderings.isEmpty ? [] : Reordering.order(of: count, after: reorderings)
            positions = rows
            for (position, row) in rows.enumerated() { positions[row] = position }
        }

        func position(of row: Int) -> Int { rows.isEmpty ? row : positions[row] }

        func row(at position: Int) -> Int { rows.isEmpty ? position : rows[position] }
    }

    func rowChanges(for actions: [Action], progress: WorkProgress) throws -> RowChanges {
        var reorderings: [Reordering] = []
        for case .reorderRows(let reordering) in actions { reorderings.append(reordering) }
        let order = Order(of: target.rowCount, after: reorderings)
        var changes = RowChanges()
        if !reorderings.isEmpty {
            let numbers = order.rows.map { target.record(at: $0).number }
            changes.edits.append(
                .arrangeRows(IdentityOrder(numbers: numbers, stored: target.stored.rowCount)))
        }
        var removed: [Int] = []
        var last = (row: -2, gap: 0)
        for action in actions {
            try progress.checkCancellation()
            switch action {
            case .addRow(let row, let below, let others):
                if below == nil { last = (row, gap(for: row, after: last, in: order)) }
                let gap = below.map { order.position(of: $0) + 1 } ?? last.gap
                changes.additions.append(Addition(row: row, others: others, gap: gap, below: below))
            case .removeRow(let row): removed.append(row)
            default: break
            }
        }
        if !removed.isEmpty || !changes.additions.isEmpty { try target.abilities.require(.addRows) }
        if !removed.isEmpty {
            let numbers = removed.map { target.record(at: $0).number }.sorted()
            changes.edits.append(.removeRows(RangeSet(numbers.map { $0..<$0 + 1 })))
        }
        place(&changes, without: .list(removed.map { UInt32(order.position(of: $0)) }.sorted()))
        return changes
    }

    /// Gives the additions their records. `removed` are the positions of the rows that go.
    private func place(_ changes: inout RowChanges, without removed: RowList) {
        changes.additions.sort {
            ($0.gap, $0.below == nil ? 1 : 0, $0.row) < ($1.gap, $1.below == nil ? 1 : 0, $1.row)
        }
        let numbers = RecordID.blanks(
            changes.additions.count, generation: target.edits.nextGeneration)
        var placements: [IdentityOrder.Placement] = []
        for (index, number) in numbers.enumerated() {
            let addition = changes.additions[index]
            let position = addition.gap - removed.count(before: addition.gap) + index
            if let last = placements.last, last.positions.upperBound == position {
                placements[placements.count - 1] = .init(
                    position: last.position, numbers: last.numbers.lowerBound..<number + 1)
            } else {
                placements.append(.init(position: position, numbers: number..<number + 1))
            }
            changes.additions[index].record = RecordID(number: number)
            changes.additions[index].isSecondVersion =
                addition.below != nil && removed.place(of: addition.gap - 1) == nil
        }
        if !placements.isEmpty { changes.edits.append(.insertRows(placements)) }
    }

    /// A row goes after the one that it follows in the source. Where the order cannot be stored, it goes at the end.
    private func gap(for row: Int, after last: (row: Int, gap: Int), in order: Order) -> Int {
        guard target.abilities.allows(.moveRows) else { return target.rowCount }
        if let own = standIns[row] { return order.position(of: own) + 1 }
        func ownRow(_ row: Int) -> Int? { targetRow(row) ?? standIns[row] }
        var gap = 0
        for previous in (0..<row).reversed() {
            guard previous != last.row else { return last.gap }
            if let own = ownRow(previous) {
                gap = order.position(of: own) + 1
                break
            }
        }
        guard (row + 1..<source.table.rowCount).contains(where: { ownRow($0) != nil }) else {
            return target.rowCount
        }
        while gap < target.rowCount, isOwnAddition(order.row(at: gap)) { gap += 1 }
        return gap
    }
}

extension IdentityOrder {
    /// The order of all the rows or columns of a table whose file has `stored` of them.
    init(numbers: [Int], stored: Int) {
        var runs: [Range<Int>] = []
        for number in numbers { runs.extend(with: number..<number + 1) }
        runs.extend(with: stored..<RecordID.storedLimit)
        self.init(runs)
    }
}

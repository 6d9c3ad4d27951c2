import FileSupport
import QueryEngine
import TableCore
import TableEditing
import Translation

/// Turns some of another table's cells, rows and columns into edits of a table.
struct Transfer: Sendable {
    /// Rows and places are the source's, unless they are called the target's.
    enum Step: Sendable {
        case setCell(row: Int, place: Int)
        /// With `below`, it goes right under that row of the target. `others` are cells by the target's places, in
        /// place of the source's.
        case addRow(Int, below: Int? = nil, others: [Int: Field] = [:])
        case removeRow(ofTarget: Int)
        /// With its values in all the rows that the target has too, but those left out.
        case addColumn(Int, leavingOut: Set<Int> = [])
        case removeColumn(ofTarget: Int)
        case renameColumn(Int)
    }

    /// The cells of the rows that steps name are read from its copies.
    let source: Comparison.Side
    let target: EditedTable
    /// By the source's place.
    let targetPlaces: [Int?]
    let targetRow: @Sendable (_ sourceRow: Int) -> Int?
    /// Whether a row of the target is its own addition. Rows from the source go after those.
    var isOwnAddition: @Sendable (_ targetRow: Int) -> Bool = { _ in false }

    /// Also returns the record that each added row has become, by its row in the source.
    func edits(for steps: [Step], progress: WorkProgress) throws -> (
        edits: [Edit], added: [Int: RecordID]
    ) {
        var ids = targetPlaces.map { $0.map { target.columnIDs[$0] } }
        var edits = try columnEdits(for: steps, ids: &ids)
        var values = Values()
        try fillNewColumns(for: steps, ids: ids, into: &values, progress: progress)
        var (removed, additions) = (
            [Int](), [(gap: Int, rank: Int, row: Int, others: [Int: Field])]()
        )
        var (batch, lastGap) = (RecordBatch(firstRow: 0), (row: -2, gap: 0))
        for step in steps {
            try progress.checkCancellation()
            switch step {
            case .setCell(let row, let place):
                guard let id = ids[place], let own = targetRow(row),
                    try takesCell(row: row, place: place, into: own, column: id)
                else { continue }
                try target.abilities.requireEditable(column: id)
                if !batch.rows.contains(row) { batch = try source.rows.batch(of: row) }
                try values.set(
                    batch, row: row, place: place, to: target.record(at: own), column: id,
                    keepsNulls: target.abilities.hasNulls)
            case .addRow(let row, let below?, let others):
                additions.append((below + 1, 0, row, others))
            case .addRow(let row, nil, let others):
                lastGap = (row, gap(for: row, after: lastGap))
                additions.append((lastGap.gap, 1, row, others))
            case .removeRow(let row): removed.append(row)
            case .addColumn, .removeColumn, .renameColumn: break
            }
        }
        if !removed.isEmpty || !additions.isEmpty { try target.abilities.require(.addRows) }
        removed.sort()
        additions.sort { ($0.gap, $0.rank, $0.row) < ($1.gap, $1.rank, $1.row) }
        let numbers = RecordID.blanks(additions.count, generation: target.edits.nextGeneration)
        var (placements, added) = ([IdentityOrder.Placement](), [Int: RecordID]())
        for (addition, number) in zip(additions, numbers) {
            try progress.checkCancellation()
            let position =
                addition.gap - (0..<removed.count + 1).lastValue { removed[$0 - 1] < addition.gap }
                + added.count
            if let last = placements.last, last.positions.upperBound == position {
                placements[placements.count - 1] = .init(
                    position: last.position, numbers: last.numbers.lowerBound..<number + 1)
            } else {
                placements.append(.init(position: position, numbers: number..<number + 1))
            }
            added[addition.row] = RecordID(number: number)
            try fill(
                RecordID(number: number), from: addition.row, others: addition.others, ids: ids,
                into: &values)
        }
        if !removed.isEmpty {
            edits.append(
                .removeRows(
                    RangeSet(
                        removed.map { target.record(at: $0).number }.sorted().map { $0..<$0 + 1 })))
        }
        if !placements.isEmpty { edits.append(.insertRows(placements)) }
        return (edits + values.finish(), added)
    }

    /// New cells by column.
    private struct Values {
        private var builders: [ColumnID: ValueRuns.Builder] = [:]
        private var size = (cells: 0, bytes: 0)

        mutating func set(
            _ batch: RecordBatch, row: Int, place: Int, to record: RecordID, column: ColumnID,
            keepsNulls: Bool
        ) throws {
            let isAbsent = batch.withCells { $0.notation(row: row, column: place) == .absent }
            let kind = !keepsNulls ? .text : isAbsent ? .null : batch.kind(row: row, column: place)
            try batch.withBytes(row: row, column: place) {
                try set($0, kind: kind, to: record, column: column)
            }
        }

        mutating func set(
            _ cell: UnsafeBufferPointer<UInt8>, kind: Field.Kind, to record: RecordID,
            column: ColumnID
        ) throws {
            guard cell.reduce(0, |) < 0x80 || (try? UTF8Span(validating: cell.span)) != nil else {
                throw DataError.refused(
                    tr(
                        "A cell has bytes that are not valid text, and cannot be copied as it is: “%s”",
                        String(decoding: cell, as: UTF8.self).excerpt))
            }
            size = (size.cells + 1, size.bytes + cell.count)
            try Limits.requireOneStep(cells: size.cells, bytes: size.bytes)
            builders[column, default: ValueRuns.Builder()].add(cell, kind: kind, to: record)
        }

        mutating func finish() -> [Edit] {
            builders.keys.sorted().map { .patch(column: $0, builders[$0]?.finish() ?? ValueRuns()) }
        }
    }

    /// A row goes after the one that it follows in the source. Where the order cannot be stored, it goes at the end.
    private func gap(for row: Int, after last: (row: Int, gap: Int)) -> Int {
        guard target.abilities.allows(.moveRows) else { return target.rowCount }
        var gap = 0
        for previous in (0..<row).reversed() {
            guard previous != last.row else { return last.gap }
            if let own = targetRow(previous) {
                gap = own + 1
                break
            }
        }
        guard (row + 1..<source.table.rowCount).contains(where: { targetRow($0) != nil }) else {
            return target.rowCount
        }
        while gap < target.rowCount, isOwnAddition(gap) { gap += 1 }
        return gap
    }

    /// A formula's result is no edit. Writing it would put a value in place of the target's formula.
    private func takesCell(row: Int, place: Int, into own: Int?, column: ColumnID) throws -> Bool {
        guard let edited = source.table as? EditedTable,
            let keeper = edited.stored.capability((any FormulaKeeping).self),
            let ownKeeper = target.stored.capability((any FormulaKeeping).self),
            case (let record, let id) = (edited.record(at: row), edited.columnIDs[place]),
            edited.edits.value(of: record, column: id) == nil,
            let formula = keeper.formula(of: record, column: id)
        else { return true }
        guard let own, ownKeeper.formula(of: target.record(at: own), column: column) == formula
        else {
            throw DataError.refused(
                tr(
                    "The formula %s is new or has changed, and Rowan does not write formulas",
                    formula.excerpt))
        }
        return false
    }

    private func fill(
        _ record: RecordID, from row: Int, others: [Int: Field], ids: [ColumnID?],
        into values: inout Values
    ) throws {
        let (batch, taken) = (
            try source.rows.batch(of: row), Set(others.keys.map { target.columnIDs[$0] })
        )
        for (place, field) in others {
            try field.text.withBytes {
                try values.set($0, kind: field.kind, to: record, column: target.columnIDs[place])
            }
        }
        for (place, id) in ids.enumerated() {
            guard let id, !taken.contains(id), target.abilities.lockedColumns[id] == nil,
                try takesCell(row: row, place: place, into: nil, column: id),
                hasValue(batch, row: row, place: place, for: id)
            else { continue }
            try values.set(
                batch, row: row, place: place, to: record, column: id,
                keepsNulls: target.abilities.hasNulls)
        }
    }

    /// Whether a cell says more than a new one does by itself.
    private func hasValue(_ batch: RecordBatch, row: Int, place: Int, for id: ColumnID) -> Bool {
        batch.withCells { cells in
            guard cells[row, place].isEmpty else { return true }
            guard target.abilities.hasNulls else { return false }
            return cells.kind(row: row, column: place) == .null
                || cells.notation(row: row, column: place) != .absent
                    && (target.column(id) ?? source.table.columns[place]).type == .text
        }
    }

    private func fillNewColumns(
        for steps: [Step], ids: [ColumnID?], into values: inout Values, progress: WorkProgress
    ) throws {
        var places: [(place: Int, leftOut: Set<Int>)] = []
        for case .addColumn(let place, let leftOut) in steps { places.append((place, leftOut)) }
        guard !places.isEmpty else { return }
        try source.table.forEach(of: 0..<source.table.rowCount) { row, batch in
            try progress.report(row, of: source.table.rowCount)
            guard let own = targetRow(row) else { return }
            for (place, leftOut) in places where !leftOut.contains(row) {
                guard let id = ids[place], hasValue(batch, row: row, place: place, for: id) else {
                    continue
                }
                try values.set(
                    batch, row: row, place: place, to: target.record(at: own), column: id,
                    keepsNulls: target.abilities.hasNulls)
            }
        }
    }

    /// A new column goes after the one that it follows in the source, and after the target's own new ones there.
    private func columnEdits(for steps: [Step], ids: inout [ColumnID?]) throws -> [Edit] {
        var (edits, order, removed) = ([Edit](), target.columnIDs, [ColumnID]())
        let shared = Set(ids.compactMap { $0 })
        var number = RecordID.blanks(1, generation: target.edits.nextGeneration).lowerBound
        for step in steps {
            switch step {
            case .addColumn(let place, _) where ids[place] == nil:
                let (id, column) = (ColumnID(number: number), source.table.columns[place])
                var position =
                    ids[..<place].compactMap { $0 }.last.flatMap(order.firstIndex).map { $0 + 1 }
                    ?? 0
                while position < order.count, !shared.contains(order[position]), place > 0 {
                    position += 1
                }
                if !target.abilities.allows(.moveRows) { position = order.count }
                order.insert(id, at: position)
                ids[place] = id
                number += 1
                edits += [
                    .insertColumns([.init(position: position, numbers: id.numbers)]),
                    .type(column: id, like: column),
                ]
                if target.schema.hasHeader || target.columns.isEmpty {
                    edits.append(.name(column: id, column.name))
                }
            case .renameColumn(let place):
                edits +=
                    ids[place].map { [.name(column: $0, source.table.columns[place].name)] } ?? []
            case .removeColumn(let place): removed.append(target.columnIDs[place])
            default: continue
            }
            if !target.abilities.takesColumnsOfOthers {
                try target.abilities.require(.changeColumns)
            }
        }
        return edits + (removed.isEmpty ? [] : [.removeColumns(RangeSet(removed.map(\.numbers)))])
    }
}

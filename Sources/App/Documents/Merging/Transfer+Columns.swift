import RowanEdits
import RowanSteps
import RowanTables

extension Transfer {
    /// A new column goes after the one that it follows in the source, and after the target's own new ones there.
    func columnEdits(for actions: [Action], ids: inout [ColumnID?]) throws -> [Edit] {
        var reorderings: [Reordering] = []
        for case .reorderColumns(let reordering) in actions { reorderings.append(reordering) }
        let order = Reordering.order(of: target.columns.count, after: reorderings).map {
            target.columnIDs[$0]
        }
        var edits: [Edit] =
            reorderings.isEmpty
            ? []
            : [
                .arrangeColumns(
                    IdentityOrder(numbers: order.map(\.number), stored: target.stored.columns.count)
                )
            ]
        var removed: [ColumnID] = []
        let shared = Set(ids.compactMap { $0 })
        // By a column, the place in `order` before which the new ones that follow it go.
        var slots: [ColumnID: Int] = [:]
        var firstSlot = order.count
        for (place, id) in order.enumerated().reversed() {
            slots[id] = firstSlot
            if shared.contains(id) { firstSlot = place }
        }
        var added: [(slot: Int, id: ColumnID)] = []
        var details: [Edit] = []
        var number = RecordID.blanks(1, generation: target.edits.nextGeneration).lowerBound
        for action in actions {
            switch action {
            case .addColumn(let place, _) where ids[place] == nil:
                let id = ColumnID(number: number)
                let column = source.table.columns[place]
                let slot = ids[..<place].last { $0 != nil }?.flatMap { slots[$0] } ?? firstSlot
                slots[id] = slot
                added.append(
                    (!target.abilities.allows(.moveRows) ? order.count : place == 0 ? -1 : slot, id)
                )
                ids[place] = id
                number += 1
                details.append(.type(column: id, like: column))
                if target.schema.hasHeader || target.columns.isEmpty {
                    details.append(.name(column: id, column.name))
                }
            case .renameColumn(let place):
                details +=
                    ids[place].map { [.name(column: $0, source.table.columns[place].name)] } ?? []
            case .removeColumn(let place): removed.append(target.columnIDs[place])
            default: continue
            }
            if !target.abilities.takesColumnsOfOthers {
                try target.abilities.require(.changeColumns)
            }
        }
        let placements = added.sorted { $0.slot < $1.slot }.enumerated().map {
            IdentityOrder.Placement(position: max($1.slot, 0) + $0, numbers: $1.id.numbers)
        }
        if !placements.isEmpty { edits.append(.insertColumns(placements)) }
        return edits + details
            + (removed.isEmpty ? [] : [.removeColumns(RangeSet(removed.map(\.numbers)))])
    }
}

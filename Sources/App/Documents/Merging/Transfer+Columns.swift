import RowanEdits
import RowanSteps
import RowanTables

extension Transfer {
    /// A new column goes after the one that it follows in the source, and after the target's own new ones there.
    func columnEdits(for actions: [Action], ids: inout [ColumnID?]) throws -> [Edit] {
        var reorderings: [Reordering] = []
        for case .reorderColumns(let reordering) in actions { reorderings.append(reordering) }
        var order = Reordering.order(of: target.columns.count, after: reorderings).map {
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
        var number = RecordID.blanks(1, generation: target.edits.nextGeneration).lowerBound
        for action in actions {
            switch action {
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

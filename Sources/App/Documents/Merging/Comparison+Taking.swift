import RowanCompare
import RowanEdits
import RowanSupport
import Translation

extension Comparison {
    /// One difference that the old table could be given.
    package enum Change: Sendable {
        /// Of a changed row, only the cells in these columns, or with nil all.
        case row(Row, columns: Set<ColumnPairing.Pair>? = nil)
        case column(ColumnPairing.Pair)

        /// The same difference in the reversed comparison.
        package var reversed: Change {
            switch self {
            case .row(let row, let columns):
                .row(row.reversed, columns: columns.map { Set($0.map(\.reversed)) })
            case .column(let pair): .column(pair.reversed)
            }
        }
    }

    /// The edit that gives some of the changes to `target`, which is the old table.
    package func taking(_ changes: [Change], into target: EditedTable, progress: WorkProgress)
        throws -> EditCommand
    {
        var actions: [Transfer.Action] = []
        for change in changes {
            try progress.checkCancellation()
            switch change {
            case .column(let pair):
                actions.append(
                    pair.new.map { pair.old == nil ? .addColumn($0) : .renameColumn($0) }
                        ?? .removeColumn(ofTarget: pair.old ?? 0))
            case .row(let row, let wanted):
                if row.kind == .added, let new = row.new { actions.append(.addRow(new)) }
                if row.kind == .removed, let old = row.old {
                    actions.append(.removeRow(ofTarget: old))
                }
                guard row.kind == .changed, case (let before?, let after?) = try cells(of: row)
                else { continue }
                actions += changedColumns(from: before, to: after).filter {
                    wanted?.contains($0) != false
                }.compactMap(\.new).map { .setCell(row: after.firstRow, place: $0) }
            }
        }
        var places = [Int?](repeating: nil, count: new.table.columns.count)
        for pair in columns.common { pair.new.map { places[$0] = pair.old } }
        let transfer = Transfer(source: new, target: target, targetPlaces: places) { [pairing] in
            pairing.oldRow(of: $0)
        }
        return EditCommand(
            title: trn(
                "Took %s change", "Took %s changes", count: changes.count, changes.count.grouped),
            edits: try transfer.outcome(of: actions, progress: progress).edits)
    }
}

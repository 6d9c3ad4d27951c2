import RowanEdits
import RowanTables

/// The stretches in which a text file's records are written.
package enum RowPlan {
    package enum Stretch {
        /// Stored rows that are where they were, with no edits: they are copied with all between them.
        case untouched(Range<Int>)
        /// Stored rows that are where they were, and are written one by one.
        case edited(Range<Int>)
        /// Records that are new, or have moved.
        case placed(Range<Int>)

        var rowCount: Int {
            switch self {
            case .untouched(let rows), .edited(let rows), .placed(let rows): rows.count
            }
        }
    }

    /// If it `isCoarse`, the rows among many edited ones count as edited too, which keeps the list short. No stretch goes
    /// on over one of the rising `breaks`, which are rows of the table.
    package static func stretches(
        of table: EditedTable, isCoarse: Bool = false, editsEveryRow: Bool = false,
        breaks: [Int] = []
    ) -> [Stretch] {
        let edits = table.edits
        let moved = OrderDifference.moved(to: edits.rows)
        let edited =
            edits.columns.isUnchanged && !editsEveryRow
            ? RangeSet(
                edits.values.values.flatMap { $0.numbers(fillingPagesWith: isCoarse ? 8 : .max) })
            : RangeSet(0..<RecordID.storedLimit)
        let editedRuns = edited.rangeArray
        let movedRuns = moved.rangeArray
        var stretches: [Stretch] = []
        for run in zip([0] + breaks, breaks + [table.rowCount]).flatMap({
            edits.rows.runs(at: $0..<$1)
        }) where !run.isEmpty {
            guard RecordID(number: run.lowerBound).isStored, movedRuns.overlapping(run).isEmpty
            else {
                stretches.append(.placed(run))
                continue
            }
            var next = run.lowerBound
            for part in editedRuns.overlapping(run).map({ $0.clamped(to: run) }) {
                if next < part.lowerBound { stretches.append(.untouched(next..<part.lowerBound)) }
                stretches.append(.edited(part))
                next = part.upperBound
            }
            if next < run.upperBound { stretches.append(.untouched(next..<run.upperBound)) }
        }
        return stretches
    }
}

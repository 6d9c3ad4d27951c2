import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Replaces every match of a search in the scope's rows, in the columns that can be edited.
package struct ReplaceText: Step {
    package static let name: String = "replace"

    package var search: Search
    package var replacement: String

    package init(_ search: Search, with replacement: String) {
        self.search = search
        self.replacement = replacement
    }

    package func wording(in table: any Table) -> String? {
        tr(
            "Replace “%s” with “%s” in %s", search.pattern.text.excerpt, replacement.excerpt,
            table.labels(of: search.column.map { [$0] } ?? table.columnIDs))
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let abilities = context.table.abilities
        try search.column.map(abilities.requireEditable) ?? abilities.require(.setCells)
        let records = try context.records()
        let table = context.table.reordered(context.table.order.inOrderOfNumbers)
        let columns = search.column.map { [$0] } ?? table.columnIDs
        let rows = RowSubset(table, rows: RowList(table.rows(of: records)))
        let searchedPlace = try search.column.map(table.requirePlace)

        if rows.rowCount * columns.count > Limits.replacedCells {
            try requireAtMost(Limits.replacedCells, among: rows, progress: context.progress)
        }
        let cells = try NewCells(reading: columns, of: rows, progress: context.progress) {
            let finder = try search.pattern.makeFinder()
            // Each thread has its own, because sharing an array makes them wait for its count of references.
            let isEditable = table.columnIDs.map { abilities.lockedColumns[$0] == nil }
            let text = Array(replacement.utf8)
            return { rows, cells, writer in
                var replaced: [UInt8] = []
                for (row, place) in try finder.matchingCells(
                    of: rows, in: cells, column: searchedPlace)
                where place < isEditable.count && isEditable[place]
                    && cells.kind(row: row, column: place) != .null
                {
                    let old = cells[row, place]
                    replaced.removeAll(keepingCapacity: true)
                    try finder.replace(in: old, with: text, appendingTo: &replaced)
                    replaced.withUnsafeBufferPointer {
                        if $0.compare(old) != 0 { writer.set($0, row: row, column: place) }
                    }
                }
            }
        }
        guard cells[.invalidText].count == 0 else {
            throw DataError.refused(
                tr("A cell with a match has bytes that are not text, which replacing would lose"))
        }
        let edits = zip(table.columnIDs, cells.values).filter { !$1.isEmpty }.map(Edit.patch)
        return Proposal(setting: edits) { tr("Replaced matches in %s", $0) }
    }

    /// Throws as soon as it has seen too many cells with a match, and keeps none of them.
    func requireAtMost(_ limit: Int, among rows: RowSubset, progress: WorkProgress) throws {
        let place = try search.column.map(rows.table.requirePlace)
        let total = Atomic(0)
        _ = try NewCells(
            reading: search.column.map { [$0] } ?? rows.table.columnIDs, of: rows,
            progress: progress
        ) {
            let finder = try search.pattern.makeFinder()
            return { rows, cells, _ in
                let count = try finder.matchingCells(of: rows, in: cells, column: place).count
                guard total.add(count, ordering: .relaxed).newValue > limit else { return }
                throw DataError.refused(
                    tr("Rowan replaces at most %s in one step", limit.counting(.cells)))
            }
        }
    }
}

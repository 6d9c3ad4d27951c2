import RowanPlans
import RowanSupport
import RowanTables

// Over an edited table, an executor answers for the stored rows and the engine judges the edited ones.
extension Table {
    /// Past so many runs of edited rows, leaving them out costs an executor more than it saves.
    private static var mostSkippedRuns: Int { 20_000 }

    /// The stored rows that an executor has to skip, and the rows that then remain for the engine. Nil if the edits leave it
    /// too little. `more` are columns that are read besides the query's.
    func editedRows(for query: Query, reading more: [ColumnID] = []) -> (
        skipped: RangeSet<Int>, remaining: RangeSet<Int>
    )? {
        let stored = unedited
        // A search of all the cells would miss a column that has been added.
        let searched = columnIDs == stored.columnIDs ? columnIDs : nil
        guard let used = (query.narrowingColumns ?? searched).map({ $0 + more }),
            used.allSatisfy({ id in
                column(id).flatMap { stored.column(id)?.isRead(like: $0) } == true
            })
        else { return nil }
        let all = RangeSet(0..<stored.rowCount)
        let edited = used.compactMap {
            (self as? any VersionedTable)?.editedValues(in: $0).numbers.rangeArray
        }
        let untouched = order.allNumbers.without(
            RangeSet(edited.joined() + [stored.rowCount..<Int.max]))
        let skipped = all.without(untouched)
        guard skipped.ranges.count <= Self.mostSkippedRuns else { return nil }
        let remaining = RangeSet(0..<rowCount).without(rows(of: untouched))
        return remaining.numberCount * 2 <= rowCount ? (skipped, remaining) : nil
    }

    /// The unedited rows that the executor finds for a query, and the rows that remain to be judged.
    func pushedMatches(of query: Query) throws -> (found: RowBits, remaining: RangeSet<Int>)? {
        guard let executor = executor(for: query), executor.ownRules == nil, extent.isExact,
            let edits = editedRows(for: query),
            let next = try executor.matchingRows(of: query, readAs: unedited.columns)
        else { return nil }
        var found = RowBits(count: rowCount)
        let order = order
        let skipped = edits.skipped.rangeArray
        while let batch = try next() {
            batch.withCells { cells in
                for index in cells.rows {
                    guard let stored = cells.count(row: index, column: 0),
                        skipped.overlapping(stored..<stored + 1).isEmpty
                    else { continue }
                    order.position(of: stored).map { found.insert($0) }
                }
            }
        }
        return (found, edits.remaining)
    }
}

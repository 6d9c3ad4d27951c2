import RowanTables

/// The stored text of an edited table, wherever no edit has touched it. So one edit does not slow down a whole search.
struct UneditedText: RawTextSearching {
    let table: EditedTable
    let source: any RawTextSearching

    func rawText(containing row: Int, toFind text: String) throws -> (
        rows: Range<Int>, bytes: [UInt8]
    )? {
        guard let stored = storedRow(at: row),
            let found = try source.rawText(containing: stored, toFind: text)
        else { return nil }
        return table.rows(ofUnedited: found.rows, around: row).map { ($0, found.bytes) }
    }

    func canFindInLines(_ text: String) -> Bool { source.canFindInLines(text) }

    func lines(containing row: Int) throws -> RecordBatch? {
        guard let batch = try storedRow(at: row).flatMap(source.lines(containing:)) else {
            return nil
        }
        return table.rows(ofUnedited: batch.rows, around: row).map {
            batch.renumbered(from: $0.lowerBound)
        }
    }

    /// Nil if edits are so near that reading the text would be wasted.
    private func storedRow(at row: Int) -> Int? {
        table.record(at: row).storedRow.flatMap {
            table.rows(ofUnedited: $0..<$0 + 16, around: row) == nil ? nil : $0
        }
    }
}

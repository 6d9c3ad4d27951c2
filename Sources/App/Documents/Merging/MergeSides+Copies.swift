import RowanCompare
import RowanSupport
import RowanTables

/// A base can have one record twice, as when git has merged two ancestors that put it in different places.
extension MergeSides {
    /// Ours by theirs, for the records that each side has kept another copy of. Taking both deletions would lose a record
    /// that both sides have.
    func copiesKeptApart(progress: WorkProgress) throws -> [Int: Int] {
        func rows(keptBy side: Comparison, only other: Comparison) -> [Int] {
            other.differences.filter { $0.kind == .removed }.compactMap(\.old).filter {
                side.pairing.newRow(of: $0) != nil
            }.sorted()
        }
        let ownRows = rows(keptBy: ours, only: theirs)
        let otherRows = rows(keptBy: theirs, only: ours)
        guard !ownRows.isEmpty, !otherRows.isEmpty else { return [:] }
        let base = ours.old.table
        let columns = try identifyingPlaces().map {
            try ComparedColumn.pair($0, of: base, with: $0, of: base, by: .text).old
        }
        func identity(of row: Int, in batch: RecordBatch) throws -> UInt64 {
            try progress.checkCancellation()
            return batch.withCells { cells in
                columns.reduce(0) { $0 &+ $1.contentHash(row: row, in: cells) }
            }
        }
        func grouped(_ rows: [Int], in store: RowStore) throws -> [UInt64: [Int]] {
            try Dictionary(grouping: rows) { try identity(of: $0, in: store.batch(of: $0)) }
        }
        let others = try grouped(otherRows, in: ours.old.rows)
        var own = try grouped(ownRows, in: theirs.old.rows).filter {
            $0.key != 0 && others[$0.key] != nil
        }
        guard !own.isEmpty else { return [:] }
        // A copy that both have kept saves the record.
        try base.forEach(of: 0..<base.rowCount) { row, batch in
            guard ours.pairing.newRow(of: row) != nil, theirs.pairing.newRow(of: row) != nil
            else { return }
            own[try identity(of: row, in: batch)] = nil
        }
        var copies: [Int: Int] = [:]
        for (identity, rows) in own {
            let theirRows = others[identity, default: []].compactMap(theirs.pairing.newRow)
            for (ourRow, theirRow) in zip(rows.compactMap(ours.pairing.newRow), theirRows) {
                copies[theirRow] = ourRow
            }
        }
        return copies
    }

    /// The base's columns that say which record a row is. The copies would spoil a guess, so it is made from the sides.
    private func identifyingPlaces() throws -> [Int] {
        guard !isKeyTrusted else { return ours.key.compactMap(\.old) }
        let shared = ours.columns.common.compactMap(\.old).filter {
            $0 != counter && theirs.columns.newPlace(of: $0) != nil
        }
        let key = try KeyGuess(
            for: [ours.new.table, theirs.new.table],
            places: [ours, theirs].map { shared.compactMap($0.columns.newPlace) }
        ).best().key
        return key.isEmpty ? shared : key.map { shared[$0] }
    }
}

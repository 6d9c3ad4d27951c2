import RowanSupport

/// Signs that rows were matched by a counter whose numbers now stand for other records, as after a row was deleted
/// and the rest were numbered again. An id that merely rises shows none.
package struct CounterShift: Sendable {
    /// The cells of a row that differs, as hashes.
    private struct Cells {
        /// The row of the old table that it is or is paired with, or else -1.
        let row: Int
        let hashes: [UInt64]
        /// Those of the row that it is paired with.
        let partner: [UInt64]?

        /// The filled ones that its partner lacks.
        var own: [(column: Int, hash: UInt64)] {
            hashes.indices.filter { hashes[$0] != 0 && hashes[$0] != partner?[$0] }.map {
                ($0, hashes[$0])
            }
        }

        func likeness(to other: [UInt64]?) -> Int {
            zip(hashes, other ?? []).count { $0 != 0 && $0 == $1 }
        }
    }

    /// So many cells of the new table are looked for in the old.
    private static let cellLimit = 500_000
    /// Of the rows that one value has come into, so many are looked at.
    private static let holderLimit = 4

    /// The counter's place in the old table.
    package let counter: Int
    /// The tables matched without the counter, if that explains them with clearly fewer changes.
    package private(set) var comparison: Comparison?
    /// Whether those changes only insert rows or only delete some. Records that have traded numbers may as well be
    /// values that were traded under a real key, as guests are among rooms.
    package private(set) var isPlain: Bool = false
    /// The rows of the old table that may be paired with another record.
    package private(set) var doubtful: Set<Int> = []
    /// The places of the columns that say nothing about which record a row is.
    private var numbered: Set<Int?>

    /// `options` are those that `found` was made with. With `doubtsAnyKey`, a key that looks like no counter is doubted too,
    /// if it has kept its order while the other cells have shifted under it. That is never sure.
    package init?(
        in found: Comparison, options: Comparison.Options, doubtsAnyKey: Bool = false,
        progress: WorkProgress
    ) throws {
        guard options.counter == nil, found.differences.count > 1, found.count(of: .changed) > 0
        else { return nil }
        let counting = try Self.counter(in: found)
        guard let place = (counting ?? (doubtsAnyKey ? Self.steadyKey(in: found) : nil))?.old
        else { return nil }
        counter = place
        numbered = [place]
        // A counter beside a real key is bound to shift under it.
        for pair in found.compared where counting == nil {
            guard let old = pair.old, let new = pair.new,
                try RowCounter.countsByOne(columnAt: old, of: found.old.table),
                try RowCounter.countsByOne(columnAt: new, of: found.new.table)
            else { continue }
            numbered.insert(old)
        }
        guard try findStrays(in: found, progress: progress) else { return nil }
        var options = options
        options.counter = place
        options.alignsRepeats = true
        options.key = options.key?.isEmpty == true ? [] : nil
        let other = try Comparison(
            matching: found.old.table, with: found.new.table, columns: found.columns,
            options: options,
            progress: progress)
        let saving = try cost(of: found, progress: progress) - cost(of: other, progress: progress)
        guard saving > 0 else { return }
        doubtful.formUnion(
            found.differences.filter { row in
                row.new == nil || row.new != row.old.flatMap(other.pairing.newRow)
            }.compactMap(\.old))
        // Two records that trade one value look just like two that trade places, and then an id's name decides.
        let isNamedAsID = KeyGuess.isNamedAsID(found.old.table.columns[place])
        let margin = isNamedAsID && found.old.table.rowCount == found.new.table.rowCount ? 1.0 : 0
        guard counting != nil, saving > margin else { return }
        comparison = other
        isPlain =
            other.pairing.movedOldRows.isEmpty
            && (other.count(of: .added) == 0) != (other.count(of: .removed) == 0)
    }

    /// The rows of the old table whose number may have passed to a new record in the same place: those in which the
    /// next best key has changed. There are none unless the key is a counter that is not named as an id is.
    package static func replacedRows(in found: Comparison, progress: WorkProgress) throws -> [Int] {
        guard found.key.count == 1, let place = try counter(in: found)?.old,
            !KeyGuess.isNamedAsID(found.old.table.columns[place])
        else { return [] }
        let others = found.columns.common.filter { $0.old != place }
        let next = try KeyGuess(
            for: [found.old.table, found.new.table],
            places: [others.compactMap(\.old), others.compactMap(\.new)]
        ).best().key.map { others[$0] }
        return try found.differences.filter { row in
            try progress.checkCancellation()
            guard !next.isEmpty, case (let before?, let after?) = try found.cells(of: row) else {
                return false
            }
            return next.contains { !found.isSame($0, in: before, and: after) }
        }.compactMap(\.old)
    }

    private static func counter(in found: Comparison) throws -> ColumnPairing.Pair? {
        let whole = found.compared.filter { pair in
            pair.old.map { found.old.table.columns[$0].type == .integer || $0 == 0 } == true
        }
        return try (found.key.isEmpty ? whole : found.key.reversed()).first { pair in
            guard let old = pair.old, let new = pair.new else { return false }
            return try RowCounter.resembles(columnAt: old, of: found.old.table)
                || RowCounter.resembles(columnAt: new, of: found.new.table)
        }
    }

    /// The last column of the key, or with none a first column whose values all differ. Nil if any row has moved.
    private static func steadyKey(in found: Comparison) -> ColumnPairing.Pair? {
        guard found.pairing.movedOldRows.isEmpty else { return nil }
        return found.key.last
            ?? found.compared.first { pair in
                guard pair.old == 0, let first = found.old.table.columns.first else { return false }
                return first.profile.distinctCount == first.profile.filledCount
            }
    }

    /// Looks for an old and a new row that are more like each other than like their partners, and returns whether there
    /// are any. If a value has gone from just the one to just the other, their pairs are doubtful.
    private mutating func findStrays(in found: Comparison, progress: WorkProgress) throws -> Bool {
        let columns = found.columns.common.filter { !numbered.contains($0.old) }.compactMap {
            found.readings[$0]
        }
        // A text that no other row has counts for more than any number of other cells.
        let isName = columns.map { reading in
            reading.old.place.map { found.old.table.columns[$0] }.map {
                $0.type == .text && $0.profile.distinctCount == $0.profile.filledCount
            } == true
        }
        func cells(of row: Comparison.Row) throws -> (old: Cells?, new: Cells?) {
            try progress.checkCancellation()
            let (before, after) = try found.cells(of: row)
            let old = before?.withCells { cells in
                columns.map { $0.old.contentHash(row: cells.firstRow, in: cells) }
            }
            let new = after?.withCells { cells in
                columns.map { $0.new.contentHash(row: cells.firstRow, in: cells) }
            }
            let number = row.old ?? -1
            return (
                old.map { Cells(row: number, hashes: $0, partner: new) },
                new.map { Cells(row: number, hashes: $0, partner: old) }
            )
        }
        let spacing = found.differences.count * columns.count / Self.cellLimit + 1
        let arrived = try stride(from: 0, to: found.differences.count, by: spacing).compactMap {
            try cells(of: found.differences[$0]).new
        }
        var holders: [UInt64: [Int]] = [:]
        for (index, new) in arrived.enumerated() {
            for (_, hash) in new.own where holders[hash]?.count != Self.holderLimit {
                holders[hash, default: []].append(index)
            }
        }
        var departures: [UInt64: Int] = [:]
        var strays: [UInt64: [Int]] = [:]
        for row in found.differences where row.kind != .added {
            guard let old = try cells(of: row).old else { continue }
            for (column, hash) in old.own {
                guard let indices = holders[hash] else { continue }
                departures[hash, default: 0] += 1
                for new in indices.map({ arrived[$0] })
                where old.partner != nil || new.partner != nil {
                    let lead =
                        old.likeness(to: new.hashes)
                        - max(old.likeness(to: old.partner), new.likeness(to: new.partner))
                    if lead > 0 || isName[column] {
                        strays[hash] = [old.row, new.row].filter { $0 >= 0 }
                    }
                }
            }
        }
        for (hash, rows) in strays where departures[hash] == 1 && holders[hash]?.count == 1 {
            doubtful.formUnion(rows)
        }
        return !strays.isEmpty
    }

    /// About how many cells a person would have had to touch, if the counter is filled in by itself.
    private func cost(of comparison: Comparison, progress: WorkProgress) throws -> Double {
        var cost = 0.0
        let costOfRow = Double(comparison.columns.common.count + 1) / 2
        for row in comparison.differences {
            try progress.checkCancellation()
            guard case (let before?, let after?) = try comparison.cells(of: row) else {
                cost += costOfRow
                continue
            }
            cost += Double(
                comparison.changedColumns(from: before, to: after).count {
                    $0.old != nil && !numbered.contains($0.old)
                })
        }
        // Among rows that repeat, almost any edit could pass for a move.
        for row in comparison.pairing.movedOldRows.ranges.joined() {
            cost += comparison.pairing.isRepeated(oldRow: row) ? 3 : 1
        }
        return cost
    }
}

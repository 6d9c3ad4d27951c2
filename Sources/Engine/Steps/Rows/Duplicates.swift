import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// The records that have the same texts as another in some columns.
///
/// A null is not an empty text, and a formula with no result is the same as nothing else.
package struct Duplicates: Sendable {
    /// With the first of each kind. It is worked out each time that it is asked for.
    package var all: RangeSet<Int> { order.numbers(at: allRows.ranges) }
    /// All but the first of each kind, in the order of the table.
    package let repeats: RangeSet<Int>
    package let repeatCount: Int
    /// How many of the repeats have nothing in any of the columns.
    package let emptyRepeatCount: Int
    /// Says which rows could not be compared.
    package let findings: [Finding]
    package let similarMatches: [SimilarMatch]
    private let allRows: RowBits
    private let order: IdentityOrder

    /// `rows` are of `table`, and may be restated in another order.
    package init(
        by columns: [ColumnID], among rows: RowSubset, of table: any Table,
        matching: Matching = Matching(), progress: WorkProgress
    ) throws {
        try table.requireQueryable()
        let source = rows.table
        let places = try columns.map(table.requirePlace)
        let order = table.order
        let digesters = places.map { _ in CellDigester() }
        let aliases = try columns.map { column in
            guard matching.mode == .similar, table.column(column)?.type.isMeasured == false else {
                return KeyAliases()
            }
            let values = try LooseValues(of: column, in: rows, progress: progress.part(0, 0))
            return KeyAliases(
                try values.leaders(progress: progress.part(0, 0)), from: values, to: values,
                under: matching)
        }
        let looseParts = zip(places, aliases).map { place, aliases in
            KeyPart(
                place: place,
                reader: table.columns[place].type.isMeasured
                    ? CellReader(table.columns[place]) : nil, keepsUnits: true, isLoose: true,
                aliases: aliases)
        }
        similarMatches = aliases.flatMap(\.matches)
        let digests = try SharedBuffer<UInt128>(count: table.rowCount)
        let reordering = order == source.order ? nil : (from: source.order, to: order)
        let tallies = try Scan(
            table: source, rows: rows.ascendingRows, columns: ColumnSet(columns), progress: progress
        ).run { _ in
            Digesting(
                columns: Array(zip(places, digesters)),
                loose: matching.mode == .exact ? nil : KeyReader(looseParts), digests: digests,
                reordering: reordering,
                outcome: places.map { _ in CellTally() })
        }
        findings =
            similarMatches.findings(under: matching)
            + columns.enumerated().compactMap { index, id in
                CellTally(tallies.map { $0[index] }).unavailable(
                    id: id, named: table.label(of: id))?
                    .reworded { tr("%s. Those rows cannot be compared, and are no duplicates", $0) }
            }

        let shares = try DigestSet.withShares(capacity: rows.rowCount) { set in
            let digests = digests.values
            var firsts = RowBits(count: digests.count)
            var repeats = firsts
            var emptyCount = 0
            try set.insert(count: digests.count) { row in
                digests[row] == 0
                    ? 0 : digests[row] & ~0xFFFF_FFFF | UInt128(UInt32(truncatingIfNeeded: row))
            } visit: { row, first in
                guard let first else { return }
                firsts.insert(Int(first))
                repeats.insert(Int(row))
                if digests[Int(row)] & Digesting.isEmpty != 0 { emptyCount += 1 }
            }
            return (firsts: firsts, repeats: repeats, emptyCount: emptyCount)
        }
        let repeats = shares.reduce(RowBits(count: table.rowCount)) { $0.union($1.repeats) }
        allRows = shares.reduce(repeats) { $0.union($1.firsts) }
        self.order = order
        repeatCount = repeats.count
        self.repeats = order.numbers(at: repeats.ranges)
        emptyRepeatCount = shares.reduce(0) { $0 + $1.emptyCount }
    }

    /// Gives each row of the table a digest of its cells. A row that cannot be compared keeps zero.
    private struct Digesting: ScanWorker {
        /// The low bit of the digest of a row that has only blank cells.
        static let isEmpty: UInt128 = 1

        let columns: [(place: Int, digester: CellDigester)]
        /// Nil if the texts have to be the same.
        let loose: KeyReader?
        let digests: SharedBuffer<UInt128>
        /// Nil if the rows are read in the table's own order.
        let reordering: (from: IdentityOrder, to: IdentityOrder)?
        /// The unavailable cells of each column.
        var outcome: [CellTally]

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
            let digests = digests.values
            let isReordered = reordering != nil
            let columns = columns
            let loose = loose
            columns.withUnsafeBufferPointer { columns in
                for row in rows {
                    // Not even a row of empty cells has zero.
                    var digest = UInt128.max << 32
                    var isBlank = true
                    var isAvailable = true
                    for index in columns.indices {
                        let (place, digester) = columns[index]
                        let cell = cells[row, place]
                        if let loose {
                            digest &+=
                                loose.withKey(of: cell, inPart: index, digester.digest)
                                ?? 0
                        } else {
                            digest &+= digester.digest(of: cell)
                        }
                        isBlank = isBlank && cell.isBlank
                        guard case let kind = cells.kind(row: row, column: place),
                            kind != .text || cell.isUnavailable
                        else { continue }
                        // No text has the first of these bytes.
                        digest &+= withUnsafeBytes(of: (UInt8.max, kind.rawValue)) {
                            digester.digest(of: $0.assumingMemoryBound(to: UInt8.self))
                        }
                        guard cell.isUnavailable else { continue }
                        outcome[index].add(cell, row: row)
                        isAvailable = false
                    }
                    guard isAvailable, let own = isReordered ? tableRow(of: row) : row else {
                        continue
                    }
                    digests[own] = digest | (isBlank ? Self.isEmpty : 0)
                }
            }
        }

        private func tableRow(of row: Int) -> Int? {
            reordering.flatMap { $0.to.position(of: $0.from.number(at: row)) }
        }
    }
}

import RowanExecution
import RowanSupport
import RowanTables

/// The table that a join gives, and the rows of either side that found no match.
struct JoinedRows {
    let table: any Table
    let misses: (own: RowList, other: RowList)
    /// How many of our rows have more than one match.
    let repeatedCount: Int
    /// How many have only the one match that an earlier row has too.
    let sharingCount: Int

    /// `missing` is the kind of the cells that an unmatched row lacks.
    init(_ pairing: KeyPairing, keep: JoinTables.Kind, missing: Field.Kind, progress: WorkProgress)
        throws
    {
        let own = pairing.own
        let other = pairing.other
        let taken =
            keep == .unmatched
            ? []
            : other.table.columns.indices.filter { place in
                !other.parts.contains { $0.place == place }
            }
        let index = try KeyIndex(of: other, taking: taken, progress: progress.part(0, 0.3))
        let matches = try SharedBuffer<Int32>(count: own.table.rowCount)
        let expansion = Expansion(
            own: own.table.columnIDs, takenCount: taken.count, index: index, matches: matches,
            missing: missing)
        let columns =
            own.table.columns.map(\.detached) + taken.map { other.table.columns[$0].detached }
        let joined = try ExpandedTable(
            own.table, by: expansion, columns: columns, countedFrom: own.columns,
            progress: progress.part(0.3, 1)
        ) {
            let reader = KeyReader(own.parts)
            return { rows, cells, counts in
                try own.requireResults(in: rows, of: cells)
                let matches = matches.values
                for (row, key) in zip(
                    rows,
                    reader.keys(of: rows, in: cells).withCells(index.keys.knownNumbers(ofCells:)))
                {
                    matches[row] = Int32(key)
                    counts[row] =
                        key < 0
                        ? (keep == .matched ? 0 : 1)
                        : keep == .unmatched
                            ? 0 : index.isUnique ? 1 : UInt32(index.rows(withKey: key).count)
                }
            }
        }
        var isMatched = RowBits(count: index.keys.values.count)
        var ownMisses: [UInt32] = []
        var repeatedCount = 0
        var sharingCount = 0
        for (row, key) in matches.values.enumerated() {
            guard key >= 0 else {
                ownMisses.append(UInt32(row))
                continue
            }
            if !index.isUnique, index.rows(withKey: Int(key)).count > 1 {
                repeatedCount += 1
            } else if isMatched.contains(Int(key)) {
                sharingCount += 1
            }
            isMatched.insert(Int(key))
        }
        self.sharingCount = sharingCount
        self.repeatedCount = keep == .unmatched ? 0 : repeatedCount
        let otherMisses = RowList.list(
            index.keyOfRow.indices.filter {
                index.keyOfRow[$0] < 0 || !isMatched.contains(Int(index.keyOfRow[$0]))
            }.map { UInt32($0) })
        misses = (.list(ownMisses), otherMisses)
        guard keep == .all, !otherMisses.isEmpty else {
            table = joined
            return
        }
        let rest = try Self.spool(otherMisses, of: pairing, taking: taken, missing: missing)
        table = try RetypedTable(
            Followed(first: joined, rest: SpooledTable(rest, schema: joined.schema)),
            inferringTypesAt: zip(own.parts, other.parts).filter {
                own.table.columns[$0.place].type != other.table.columns[$1.place].type
            }.map(\.0.place))
    }

    /// Rows of the other table as the join gives them, with their keys in our columns.
    private static func spool(
        _ rows: RowList, of pairing: KeyPairing, taking taken: [Int], missing: Field.Kind
    ) throws -> BatchSpool {
        let own = pairing.own
        let other = pairing.other
        let keys = own.table.columns.indices.map { place in
            zip(own.parts, other.parts).first { $0.0.place == place }.map {
                (
                    $1.place,
                    Conversion(from: other.table.columns[$1.place], to: own.table.columns[place])
                )
            }
        }
        let spool = try BatchSpool()
        let subset = RowSubset(other.table, scanning: rows)
        try subset.forEachBatch(in: 0..<subset.rowCount, columns: .all) { rows, cells in
            var assembler = BatchAssembler(expectedBytes: cells.text.count, expectedCells: 0)
            for row in rows {
                for key in keys {
                    guard let (place, conversion) = key else {
                        assembler.addEmpty(kind: missing)
                        continue
                    }
                    if let text = conversion?.text(for: cells[row, place]) {
                        text.withBytes { assembler.add($0) }
                    } else {
                        assembler.copy(row: row, column: place, of: cells)
                    }
                }
                for place in taken { assembler.copy(row: row, column: place, of: cells) }
                assembler.endRecord()
            }
            try spool.append(assembler.batch(firstRow: 0))
        }
        return spool
    }

    /// A table's rows by their keys.
    private final class KeyIndex: Sendable {
        let keys: ValueTable
        /// It is -1 for a row that has no key.
        let keyOfRow: [Int32]
        let cells: PackedRows
        /// Whether each row has a key of its own, whose number is then the row's.
        let isUnique: Bool
        /// The rows in the order of their keys, and where each key's begin.
        private let sortedRows: [UInt32]
        private let starts: [UInt32]

        init(of side: KeyPairing.Side, taking taken: [Int], progress: WorkProgress) throws {
            var keys = ValueTable()
            var keyOfRow: [Int32] = []
            let reader = KeyReader(side.parts)
            cells = try PackedRows(
                taken, of: side.table, alsoReading: side.columns, progress: progress
            ) { rows, cells in
                try side.requireResults(in: rows, of: cells)
                for row in rows {
                    keyOfRow.append(
                        Int32(reader.withKey(row: row, of: cells) { keys.number(of: $0) } ?? -1))
                }
            }
            isUnique = keys.values.count == keyOfRow.count
            var starts = [UInt32](repeating: 0, count: isUnique ? 0 : keys.values.count + 1)
            var sortedRows = [UInt32](repeating: 0, count: isUnique ? 0 : keyOfRow.count)
            if !isUnique {
                for key in keyOfRow where key >= 0 { starts[Int(key)] += 1 }
                for key in starts.indices.dropFirst() { starts[key] += starts[key - 1] }
                for (row, key) in keyOfRow.enumerated().reversed() where key >= 0 {
                    starts[Int(key)] -= 1
                    sortedRows[Int(starts[Int(key)])] = UInt32(row)
                }
            }
            self.keys = keys
            self.keyOfRow = keyOfRow
            self.starts = starts
            self.sortedRows = sortedRows
        }

        /// Positions, which `row(at:)` turns into rows.
        @inline(__always) func rows(withKey key: Int) -> Range<Int> {
            isUnique ? key..<key + 1 : Int(starts[key])..<Int(starts[key + 1])
        }

        @inline(__always) func row(at position: Int) -> Int {
            isUnique ? position : Int(sortedRows[position])
        }
    }

    private struct Expansion: RowExpansion {
        let own: [ColumnID]
        let takenCount: Int
        let index: KeyIndex
        /// For each of our rows, the number of its key among theirs, or -1.
        let matches: SharedBuffer<Int32>
        let missing: Field.Kind

        func inputs(for columns: ColumnSet) -> ColumnSet {
            ColumnSet(
                columns.ids?.filter { $0.number < own.count }.map { own[$0.number] },
                cellLimit: columns.cellLimit)
        }

        func expand(
            _ rows: Range<Int>, of cells: BatchCells, parts: (Int) -> Range<Int>,
            columns: ColumnSet, into assembler: inout BatchAssembler
        ) throws {
            let width = columns.places(among: own.count + takenCount).upperBound
            let matches = matches.values
            let index = index
            let ownPlaces = 0..<min(own.count, width)
            let takesTheirs = width > own.count
            for row in rows {
                if row + 8 < rows.upperBound, matches[row + 8] >= 0 {
                    index.cells.prefetch(
                        row: index.row(at: index.rows(withKey: Int(matches[row + 8])).lowerBound))
                }
                for part in parts(row) {
                    assembler.copy(row: row, columns: ownPlaces, of: cells)
                    if takesTheirs, matches[row] >= 0 {
                        try index.cells.forEachCell(
                            ofRow: index.row(
                                at: index.rows(withKey: Int(matches[row])).lowerBound + part)
                        ) { cell, whole, kind, notation in
                            assembler.add(cell, within: whole, kind: kind, notation: notation)
                        }
                    } else if takesTheirs {
                        for _ in 0..<takenCount { assembler.addEmpty(kind: missing) }
                    }
                    assembler.endRecord()
                }
            }
        }
    }

    /// The rows of one table, and then those of another with the same columns.
    private struct Followed: Table {
        let first: any Table
        let rest: any Table

        var schema: Schema { first.schema }
        var extent: Extent { .exactly(first.rowCount + rest.rowCount) }

        func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
            guard rows.lowerBound >= first.rowCount else {
                return try first.read(rows.clamped(to: 0..<first.rowCount), columns: columns)
            }
            let batch = try rest.read(rows.shifted(by: -first.rowCount), columns: columns)
            return batch.renumbered(from: batch.firstRow + first.rowCount)
        }
    }
}

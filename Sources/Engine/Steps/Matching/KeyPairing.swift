import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// A column of this table, and the one of another that has to hold the same.
package struct KeyPair: Codable, Equatable, Sendable {
    package var column: ColumnID
    /// As `[Column].index(of:)` takes it.
    package var equals: String

    package init(_ column: ColumnID, equals: String) {
        self.column = column
        self.equals = equals
    }
}

/// How the keys of two tables are compared.
///
/// Keys match as text without the blanks around it, or by value where both columns hold numbers, dates or times. Where both have
/// units, a key with one is a text, since 5 g is not 5 kg. A key whose cells are all empty matches nothing.
struct KeyPairing: Sendable {
    /// One of the two tables.
    struct Side: Sendable {
        let table: any Table
        let columns: [ColumnID]
        var parts: [KeyPart] = []

        /// Throws if any of these keys is a formula with no result.
        func requireResults(in rows: some Sequence<Int>, of cells: BatchCells) throws {
            for part in parts { try cells.requireResults(in: rows, column: part.place, of: table) }
        }

        /// A row's key, for a message.
        func text(ofRow row: Int, in cells: BatchCells) -> String {
            parts.map { String(decoding: cells[row, $0.place].prefix(400), as: UTF8.self) }.joined(
                separator: ", ")
        }

        var loosened: Side {
            var side = self
            for index in parts.indices { side.parts[index].isLoose = true }
            return side
        }
    }

    private(set) var own: Side
    private(set) var other: Side
    private(set) var findings: [Finding] = []
    private(set) var similarMatches: [SimilarMatch] = []
    private let matching: Matching

    /// `other` has been counted, and has only records.
    init(
        _ keys: [KeyPair], of rows: RowSubset, and other: any Table, matching: Matching,
        progress: WorkProgress
    ) throws {
        guard !keys.isEmpty else {
            throw DataError.refused(tr("Choose the columns that have to match"))
        }
        guard other.rowCount <= Limits.lookupRows else {
            throw DataError.refused(
                tr(
                    "Rowan looks keys up in a table of at most %s",
                    Limits.lookupRows.counting(.rows)))
        }
        self.matching = matching
        own = Side(table: rows.table, columns: keys.map(\.column))
        self.other = Side(
            table: other, columns: try keys.map { try other.column(ofOtherTable: $0.equals) })
        for (index, (key, otherKey)) in zip(own.columns, self.other.columns).enumerated() {
            var parts = try parts(for: key, and: otherKey)
            if matching.mode == .similar, parts[0].reader == nil {
                let share = progress.part(index, of: keys.count)
                let ours = try LooseValues(of: key, in: rows, progress: share.part(0, 0.3))
                let theirs = try LooseValues(
                    of: otherKey, in: other.allRecords, progress: share.part(0.3, 0.5))
                parts[0].aliases = KeyAliases(
                    try ours.nearest(in: theirs, progress: share.part(0.5, 1)), from: ours,
                    to: theirs, under: matching)
                similarMatches += parts[0].aliases.matches
            }
            own.parts.append(parts[0])
            self.other.parts.append(parts[1])
        }
        findings += similarMatches.findings(under: matching)
    }

    /// Says how many of the rows that have no exact match would have a loose one, if any would.
    func looseFindings(forMisses misses: RowList, progress: WorkProgress) throws -> [Finding] {
        guard matching.mode == .exact, !misses.isEmpty,
            own.parts.contains(where: { $0.reader == nil })
        else { return [] }
        var keys = ValueTable()
        let theirs = KeyReader(other.loosened.parts)
        try other.table.forEachBatch(
            in: 0..<other.table.rowCount, columns: ColumnSet(other.columns)
        ) { rows, cells in
            try progress.checkCancellation()
            for row in rows { _ = theirs.withKey(row: row, of: cells) { keys.number(of: $0) } }
        }
        var cells = try NewCells(
            reading: own.columns, of: RowSubset(own.table, scanning: misses), progress: progress
        ) { [keys] in
            let reader = KeyReader(own.loosened.parts)
            return { rows, cells, writer in
                for (row, number) in zip(
                    rows, reader.keys(of: rows, in: cells).withCells(keys.knownNumbers(ofCells:)))
                where number >= 0 {
                    writer.count(cells[row, reader.parts[0].place], as: .unmatched, row: row)
                }
            }
        }
        cells.report(.unmatched) {
            trn(
                "%s more row would match loosely: “%s”",
                "%s more rows would match loosely, such as “%s”", count: $0, $0.grouped, $1)
        }
        return cells.findings
    }

    private mutating func parts(for key: ColumnID, and otherKey: ColumnID) throws -> [KeyPart] {
        var parts = [
            try own.table.requirePlace(of: key), try other.table.requirePlace(of: otherKey),
        ].map { KeyPart(place: $0, isLoose: matching.mode != .exact) }
        var sides = [
            try JoinedColumn(key, of: own.table), try JoinedColumn(otherKey, of: other.table),
        ]
        guard sides[0].holdsSameKind(as: sides[1]) else { return parts }
        let doubts = sides.indices.compactMap { side -> String? in
            let opposite = sides[1 - side]
            guard sides[side].settleDoubt(by: opposite) else {
                return side == 0 ? sides[side].column.profile.doubt : nil
            }
            return side == 0
                ? tr("The keys here could be read in two ways, and are read like the other table's")
                : tr(
                    "The other table's keys could be read in two ways, and are read like those here"
                )
        }
        findings += doubts.map { Finding(.doubt, $0, column: key) }
        for side in sides.indices {
            parts[side].reader = CellReader(sides[side].column)
            parts[side].keepsUnits = sides.allSatisfy(\.hasUnits)
        }
        return parts
    }
}

extension Table {
    /// Its error says that it is not the table in hand that lacks the column.
    func column(ofOtherTable name: String) throws -> ColumnID {
        do { return try column(named: name) } catch DataError.noSuchColumn {
            throw DataError.refused(
                tr(
                    "There is no column “%s” in the other table, which has %s", name.excerpt,
                    columns.map(\.name).listed(atMost: 8)))
        }
    }
}

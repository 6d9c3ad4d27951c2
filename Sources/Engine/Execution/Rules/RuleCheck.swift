import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// Every failure of a table's records to meet some rules, in the order of the rows and then of the rules.
package struct RuleCheck: Sendable {
    /// Opens the table that a foreign key names.
    package typealias Opener = @Sendable (_ name: String) throws -> any Table

    package let records: any Table
    package let rules: BoundRules
    /// Each has a row in its upper half, and the number of a rule in its lower.
    private let failures: [UInt64]

    /// Of a server's table, only the rows that may fail are among the `records`. These are their places among all its rows.
    private let serverPlaces: [RecordID: Int]?

    /// `table` is a snapshot of the source's.
    package init(
        _ schema: TableSchema, of table: EditedTable, in source: TableSource,
        progress: WorkProgress, opening open: Opener
    ) throws {
        let table =
            try table.remote == nil ? source.whole(table, progress: progress.part(0, 0.1)) : table
        let rules = try BoundRules(schema, in: table)
        let known = try rules.keys.map { key in
            try key.reference.map {
                try KeyDigests(key, of: rules).all(
                    of: $0, in: $0.table.isEmpty ? table : try open($0.table),
                    progress: progress.part(0.1, 0.1))
            }
        }
        let suspects = try Self.suspects(
            by: rules, knownKeys: known, in: table, progress: progress.part(0.1, 0.1))
        serverPlaces = suspects?.places
        let records =
            try suspects?.table
            ?? source.whole(table, progress: progress.part(0.1, 0.1)).onlyRecords
        try records.requireQueryable()
        let keys = try zip(rules.keys, known).map { key, known in
            try Worker.Key(
                key: key, known: known,
                digests: known == nil ? SharedBuffer(count: records.rowCount) : nil)
        }
        let checked = rules.fields.filter(\.isChecked).map(\.id)
        var failures = try Array(
            Scan(
                table: records, rows: .range(0..<records.rowCount), columns: ColumnSet(checked),
                progress: progress.part(0.1, 0.9)
            ).run { _ in
                Worker(
                    rules: rules, table: records,
                    judges: try rules.fields.map {
                        $0.isChecked ? try FieldJudge($0, of: rules) : nil
                    }, keys: keys)
            }.joined())
        for key in keys {
            guard let digests = key.digests else { continue }
            failures += try DigestSet.withShares(capacity: records.rowCount) {
                [rule = key.key.rule] set in
                var repeats: [UInt64] = []
                let digests = digests.values
                try set.insert(count: digests.count) {
                    digests[$0]
                } visit: { row, first in
                    if first != nil { repeats.append(Self.failure(row: Int(row), rule: rule)) }
                }
                return repeats
            }.joined()
        }
        failures.sort()
        self.records = records
        self.rules = rules
        self.failures = failures
    }

    package var count: Int { failures.count }

    package subscript(index: Int) -> (row: Int, rule: Rule) {
        (Int(failures[index] >> 32), rules.rules[Int(failures[index] & 0xFFFF_FFFF)])
    }

    /// The number that the user knows a row of the `records` by, from 1.
    package func number(ofRow row: Int) -> Int {
        (serverPlaces?[records.record(at: row)] ?? row) + 1
    }

    /// Whether a server has chosen the rows to judge, without knowing of some edits.
    package var isScreened: Bool { serverPlaces != nil }

    /// The indices of a row's failures, or the place where they would be.
    package func indices(inRow row: Int) -> Range<Int> {
        func start(of row: Int) -> Int {
            (0..<count + 1).lastValue { $0 == 0 || Int(failures[$0 - 1] >> 32) < row }
        }
        return start(of: row)..<start(of: row + 1)
    }

    /// The rows that have any.
    package var rows: RowList {
        .list(
            failures.reduce(into: []) { rows, failure in
                if case let row = UInt32(failure >> 32), row != rows.last { rows.append(row) }
            })
    }

    package var rowRanges: RangeSet<Int> {
        RangeSet(
            failures.reduce(into: [Range<Int>]()) { ranges, failure in
                if case let row = Int(failure >> 32), ranges.last?.last != row {
                    ranges.extend(with: row..<row + 1)
                }
            })
    }

    /// The rules that any row fails.
    var failedRules: [Rule] {
        Set(failures.lazy.map { Int($0 & 0xFFFF_FFFF) }).sorted().map { rules.rules[$0] }
    }

    package var summary: String {
        count == 0
            ? tr("Every row meets the rules")
            : trn(
                "%s failure in %s", "%s failures in %s", count: count, count.grouped,
                rows.count.counting(.rows))
    }

    /// Has a server find the rows that may fail. Nil if all have to be judged here.
    private static func suspects(
        by rules: BoundRules, knownKeys: [ValueTable?], in table: EditedTable,
        progress: WorkProgress
    ) throws -> (table: any Table, places: [RecordID: Int])? {
        guard let remote = table.remote(for: rules.fields.filter(\.isChecked).map(\.id)),
            var screen = try ServerScreen(rules, in: table)
        else { return nil }
        for case (let key, let known?) in zip(rules.keys, knownKeys) {
            let columns = rules.rules[key.rule].columns
            let isEmptyMissing = key.fields.allSatisfy { rules.fields[$0].missing.contains([]) }
            var strays = columns.map { _ in Set<[UInt8]>() }
            try KeyDigests(key, of: rules).forEach(in: columns, of: table, progress: progress) {
                digest, cell in
                guard digest != 0 || !isEmptyMissing, !digest.withBytes(known.contains) else {
                    return
                }
                for part in strays.indices { strays[part].insert(Array(cell(part))) }
            }
            guard strays.allSatisfy({ $0.count <= ServerScreen.mostListedValues }) else {
                return nil
            }
            screen.addRows(withKeys: strays, in: columns)
        }
        let (snapshot, rows) = try remote.fetchRows(
            meeting: .any(screen.conditions), orRepeating: screen.uniqueColumns, progress: progress)
        return (
            table.withStored(snapshot).excerpt(of: rows.map { $0.record }),
            Dictionary(rows.map { ($0, $1) }) { first, _ in first }
        )
    }

    fileprivate static func failure(row: Int, rule: Int) -> UInt64 {
        UInt64(row) << 32 | UInt64(rule)
    }
}

private struct Worker: ScanWorker {
    struct Key: Sendable {
        let key: BoundRules.Key
        /// What a foreign key may be.
        let known: ValueTable?
        /// Of any other key, by row.
        let digests: SharedBuffer<UInt128>?
    }

    /// The columns are judged one after another, so only so many rows are taken at once as stay in the core's cache.
    private static let rowsAtOnce = 512

    let rules: BoundRules
    let table: any Table
    /// By field.
    let judges: [FieldJudge?]
    let keys: [Key]
    var outcome: [UInt64] = []

    mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
        var found: [UInt64] = []
        for (judge, field) in zip(judges, rules.fields) where judge != nil && !cells.kinds.isEmpty {
            guard !rows.contains(where: { cells[$0, field.place].isUnavailable }) else {
                throw DataError.noResults(in: table.label(of: field.id))
            }
        }
        for start in stride(from: 0, to: rows.count, by: Self.rowsAtOnce) {
            judge(Array(rows[start...].prefix(Self.rowsAtOnce)), in: cells, addingTo: &found)
        }
        for index in judges.indices {
            try judges[index]?.judgePattern(column: rules.fields[index].place, of: cells) {
                found.append(RuleCheck.failure(row: $0, rule: $1))
            }
        }
        outcome += found.sorted()
    }

    private func judge(_ rows: [Int], in cells: BatchCells, addingTo found: inout [UInt64]) {
        let parts = judges.indices.map { index in
            judges[index]?.judge(rows, column: rules.fields[index].place, of: cells) {
                found.append(RuleCheck.failure(row: $0, rule: $1))
            } ?? []
        }
        for key in keys {
            var digests = parts[key.key.fields[0]]
            let isWhole = rules.rules[key.key.rule].kind == .uniqueKeys
            for part in key.key.fields.dropFirst().map({ parts[$0] }) {
                for index in rows.indices {
                    digests[index] =
                        isWhole && (digests[index] == 0 || part[index] == 0)
                        ? 0 : KeyDigests.joined(digests[index], part[index])
                }
            }
            if let all = key.digests?.values {
                for index in rows.indices {
                    all[rows[index]] =
                        digests[index] == 0 ? 0 : digests[index] | UInt128(rows[index])
                }
            }
            guard let known = key.known else { continue }
            for index in rows.indices
            where digests[index] != 0
                && !digests[index].withBytes(known.contains)
            {
                found.append(RuleCheck.failure(row: rows[index], rule: key.key.rule))
            }
        }
    }
}

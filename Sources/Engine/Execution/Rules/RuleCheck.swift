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

    package init(
        _ schema: TableSchema, of table: any Table, progress: WorkProgress, opening open: Opener
    ) throws {
        let records = try table.whenCounted(progress: progress.part(0, 0.1)).onlyRecords
        try records.requireQueryable()
        let rules = try BoundRules(schema, in: records)
        let keys = try rules.keys.map { key in
            try Worker.Key(
                key: key,
                known: key.reference.map {
                    try Self.values(
                        of: $0, for: key, of: rules,
                        in: $0.table.isEmpty ? records : open($0.table),
                        progress: progress.part(0.1, 0.1))
                },
                digests: key.reference == nil ? SharedBuffer(count: records.rowCount) : nil)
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

    fileprivate static func failure(row: Int, rule: Int) -> UInt64 {
        UInt64(row) << 32 | UInt64(rule)
    }

    /// Joins the digests of a key's fields. A field with no value counts too, but if none has one the result is zero.
    @inline(__always) fileprivate static func joined(_ digest: UInt128, _ next: UInt128) -> UInt128
    {
        ((digest >> 32) &* 0x9E37_79B9_7F4A_7C15_F39C_C061 &+ next >> 32) << 32
    }

    /// The digests of the keys that another table has. Its cells are read as the rules' own are, or else as plain values.
    private static func values(
        of reference: TableSchema.Reference, for key: BoundRules.Key, of rules: BoundRules,
        in table: any Table, progress: WorkProgress
    ) throws -> ValueTable {
        let other = try table.whenCounted(progress: progress).onlyRecords
        let places = try reference.otherFields.map { name in
            guard let place = try? other.columns.index(of: name) else {
                throw DataError.refused(
                    tr(
                        "The rules refer to a column “%s” of “%s”, which is not there",
                        name.excerpt, reference.table.excerpt))
            }
            return place
        }
        let types = try key.fields.map { index in
            [
                rules.fields[index].type,
                try FieldType(["type": .text(rules.fields[index].type.kind.rawValue)]),
            ]
        }
        let readers = places.map { CellReader(other.columns[$0]) }
        var known = ValueTable()
        try other.forEachBatch(
            in: 0..<other.rowCount, columns: ColumnSet(places.map { other.columnIDs[$0] })
        ) { rows, cells in
            try progress.checkCancellation()
            for row in rows {
                let digest = places.indices.reduce(UInt128(0)) { digest, part in
                    let cell = cells[row, places[part]]
                    let own =
                        cell.isEmpty
                        ? 0
                        : types[part][0].digest(of: cell, by: rules.digester)
                            ?? readers[part].plainSpelling(of: cell)?.withBytes {
                                types[part][1].digest(of: $0, by: rules.digester)
                            }
                    return joined(digest, own ?? 0)
                }
                withUnsafeBytes(of: digest) {
                    _ = known.number(of: $0.assumingMemoryBound(to: UInt8.self))
                }
            }
        }
        return known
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

    let rules: BoundRules
    let table: any Table
    /// By field.
    let judges: [FieldJudge?]
    let keys: [Key]
    var outcome: [UInt64] = []

    mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
        var found: [UInt64] = []
        let parts = try zip(judges, rules.fields).map { [rows] judge, field in
            guard
                judge == nil || cells.kinds.isEmpty
                    || !rows.contains(where: { cells[$0, field.place].isUnavailable })
            else { throw DataError.noResults(in: table.label(of: field.id)) }
            return try judge?.judge(rows, column: field.place, of: cells) {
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
                        ? 0 : RuleCheck.joined(digests[index], part[index])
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
                && !withUnsafeBytes(
                    of: digests[index], { known.contains($0.assumingMemoryBound(to: UInt8.self)) })
            {
                found.append(RuleCheck.failure(row: rows[index], rule: key.key.rule))
            }
        }
        outcome += found.sorted()
    }
}

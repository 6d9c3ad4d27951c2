import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// What some edits by hand have made of a table, told by the keys of its rows and not by their places.
struct HandEdits {
    private let before: EditedTable
    private let after: EditedTable
    private let computed: Set<ColumnID>
    private let rows: OrderDifference
    /// For each column, the records that are in both tables and have another value there.
    private let changes: [(column: ColumnID, records: RangeSet<Int>)]

    /// The `computed` columns follow the others by themselves.
    init(from before: EditedTable, to after: EditedTable, computed: Set<ColumnID>) {
        self.computed = computed
        self.before = before
        self.after = after
        rows = OrderDifference(from: before.order, to: after.order)
        changes = after.edits.editedColumns(since: before.edits).filter { !computed.contains($0) }
            .map {
                ($0, after.edits.changedRecords(inColumn: $0, since: before.edits))
            }
    }

    private var changed: RangeSet<Int> { RangeSet(changes.flatMap(\.records.ranges)) }

    var rowCount: Int {
        changed.union(rows.moved).numberCount + rows.added.numberCount + rows.removed.numberCount
    }

    /// The steps that change the columns, and then the corrections.
    func steps(progress: WorkProgress) throws -> [StoredStep] {
        guard rowCount <= Limits.corrections else {
            throw DataError.refused(
                tr(
                    "A recipe keeps at most %s that were changed by hand. Choose such rows with a filter instead",
                    Limits.corrections.counting(.rows)))
        }
        var table = try before.whenCounted(progress: progress.part(0, 0.1))
        var stored: [StoredStep] = []
        // Each step is given the identities that the edits gave, which its own proposal would not have.
        func add(_ step: any Step, making edit: [Edit]) throws {
            stored.append(try StepCoder(for: table).encode(ScopedStep(step)))
            table = table.after(Proposal("", edit))
        }
        for id in before.columnIDs where after.place(of: id) == nil {
            try add(DeleteColumn(id), making: [.removeColumns(RangeSet(id.numbers))])
        }
        for (place, (id, column)) in zip(after.columnIDs, after.columns).enumerated() {
            let placing = Edit.insertColumns([.init(position: place, numbers: id.numbers)])
            guard let old = table.column(id) else {
                try add(
                    AddColumn(named: column.name, at: place),
                    making: [placing]
                        + (column.name.isEmpty ? [] : [.name(column: id, column.name)]))
                continue
            }
            if old.name != column.name {
                try add(RenameColumn(id, to: column.name), making: [.name(column: id, column.name)])
            }
            if table.place(of: id) != place {
                try add(
                    MoveColumn(id, to: place),
                    making: [.removeColumns(RangeSet(id.numbers)), placing])
            }
        }
        guard rowCount > 0 else { return stored }
        return try stored + [
            StepCoder(for: table).encode(
                ScopedStep(corrections(in: table, progress: progress.rest)))
        ]
    }

    /// `table` has the columns of `after`, and the rows and the cells of `before`.
    private func corrections(in table: EditedTable, progress: WorkProgress) throws -> Corrections {
        let after = after.withStored(table.stored)
        let names = table.columns.indices.map(table.columns.reference)
        let key = try keyColumn(in: table, progress: progress.part(0, 0.5))
        var stored = StoredRecords(table.stored)
        func fields(of number: Int, in table: EditedTable) throws -> [Field] {
            let record = RecordID(number: number)
            return try table.columnIDs.map {
                try table.editedValue(of: record, column: $0)
                    ?? stored.field(of: record, column: $0)
            }
        }
        func cells(_ fields: [Field], at places: some Sequence<Int>) -> Corrections.Cells {
            Dictionary(
                uniqueKeysWithValues: places.filter { !computed.contains(table.columnIDs[$0]) }.map
                {
                    (names[$0], fields[$0].kind == .null ? nil : fields[$0].text)
                })
        }
        func row(_ fields: [Field], besides changed: [Int] = []) -> Corrections.Cells {
            guard let key, !fields[key].text.trimmed.isEmpty else {
                let others = names.indices.filter {
                    !changed.contains($0)
                        && table.abilities.lockedColumns[table.columnIDs[$0]] == nil
                }
                return cells(fields, at: others.nonEmpty ?? Array(names.indices))
            }
            return cells(fields, at: [key])
        }
        var found: [(change: Corrections.Change, number: Int?)] = []
        for number in changed.ranges.joined() {
            let old = try fields(of: number, in: table)
            let new = try fields(of: number, in: after)
            guard let places = names.indices.filter({ old[$0] != new[$0] }).nonEmpty else {
                continue
            }
            found.append(
                (
                    .init(
                        row: row(old, besides: places), was: cells(old, at: places),
                        now: cells(new, at: places)), number
                ))
        }
        for number in rows.removed.ranges.joined() {
            let old = try fields(of: number, in: table)
            let key = row(old)
            let others = names.indices.filter {
                key[names[$0]] == nil && table.abilities.lockedColumns[table.columnIDs[$0]] == nil
            }
            found.append(
                (
                    .init(row: key, was: cells(old, at: others.prefix(20)).nonEmpty, delete: true),
                    number
                ))
        }
        // A row that is added or moved follows the last one above it that has stayed where it was.
        var anchor: (number: Int?, end: Int) = (nil, 0)
        for placement in after.order.placements(of: rows.added.union(rows.moved)) {
            if placement.position != anchor.end {
                anchor.number = after.order.number(at: placement.position - 1)
            }
            anchor.end = placement.positions.upperBound
            found.append(
                (
                    .init(
                        row: try anchor.number.map { row(try fields(of: $0, in: table)) },
                        isFollowedBy: true), anchor.number
                ))
            for number in placement.numbers {
                guard rows.added.contains(number) else {
                    found.append(
                        (.init(row: row(try fields(of: number, in: table)), move: true), number))
                    continue
                }
                let new = try fields(of: number, in: after)
                found.append(
                    (.init(now: cells(new, at: names.indices.filter { new[$0] != Field("") })), nil)
                )
            }
        }
        let candidates = try Corrections(found.map(\.change)).candidates(
            in: table, progress: progress.part(0.5, 1))
        for (index, candidate) in candidates.enumerated() where candidate.fitting.count > 1 {
            let place = found[index].number.flatMap { candidate.fitting.firstIndex(of: $0) } ?? 0
            found[index].change.copy = [place + 1, candidate.fitting.count]
        }
        return Corrections(found.map(\.change))
    }

    /// A column that has another value in each row, and is meant to: it is named as a key, or it is the first and holds no dates or
    /// amounts. Without one, all of a row's cells tell it from the others.
    private func keyColumn(in table: EditedTable, progress: WorkProgress) throws -> Int? {
        let suitable = table.columns.indices.filter {
            table.columns[$0].isLikelyKey(at: $0) && before.place(of: table.columnIDs[$0]) != nil
                && !computed.contains(table.columnIDs[$0])
        }
        let named = suitable.filter { table.columns[$0].isNamedAsKey }
        return try (named.prefix(3) + suitable.filter { !named.contains($0) }).first {
            try Duplicates(
                by: [table.columnIDs[$0]], among: table.allRecords, of: table, progress: progress
            ).repeatCount == 0
        }
    }
}

import RowanPlans
import RowanSupport
import RowanTables
import Translation

// These commands read the file, to leave out what would change nothing.
extension EditedTable {
    /// Past so many records, setting a field does not look at what each holds.
    private static let comparedLimit = 64

    package func setting(_ field: Field, column: ColumnID, of records: RangeSet<Int>) throws
        -> EditCommand
    {
        let count = records.numberCount
        return EditCommand(
            title: count == 1 ? tr("Edited a cell") : tr("Set %s", count.counting(.cells)),
            edits: try steps(setting: [(column, field)], of: records))
    }

    /// The same for bands of records.
    package func setting(_ field: Field, in bands: [CellBand]) throws -> EditCommand {
        let steps = try bands.flatMap { band in
            try self.steps(setting: band.columns.map { ($0, field) }, of: band.rows)
        }
        return EditCommand(steps) {
            field == Field("") ? tr("Emptied %s", $0) : tr("Filled %s", $0)
        }
    }

    /// Copies the cells of each band's `source` to its records.
    package func filling(_ bands: [(source: RecordID, band: CellBand)]) throws -> EditCommand {
        let steps = try bands.flatMap { source, band in
            let fields = try read(source).fields
            return try self.steps(
                setting: band.columns.map { ($0, fields[try requirePlace(of: $0)]) }, of: band.rows)
        }
        return EditCommand(steps) { tr("Filled %s", $0) }
    }

    /// Lays a block of cells over `records` and `columns`. Rows that are left over are
    /// added at the end, and so are columns. `nulls` tells, row by row, which of its empty cells are nulls.
    package func pasting(
        _ block: [[String]], nulls: [Bool] = [], over records: [RecordID],
        columns covered: [ColumnID],
        progress: WorkProgress = WorkProgress()
    ) throws -> EditCommand {
        let width = block.map(\.count).max() ?? 0
        let newRows = RecordID.blanks(
            max(block.count - records.count, 0), generation: edits.nextGeneration)
        let newColumns = RecordID.blanks(
            max(width - covered.count, 0), generation: edits.nextGeneration)
        var steps: [Edit] = []
        if !newRows.isEmpty {
            try abilities.require(.addRows)
            steps.append(.insertRows([.init(position: rowCount, numbers: newRows)]))
        }
        if !newColumns.isEmpty {
            try abilities.require(.changeColumns)
            steps.append(.insertColumns([.init(position: columns.count, numbers: newColumns)]))
        }
        let targets = Array((covered + newColumns.map(ColumnID.init(number:))).prefix(width))
        try targets.forEach(abilities.requireEditable)
        let rows = zip(records.map(\.number) + newRows, block.indices).sorted { $0.0 < $1.0 }
        var runs = [[ValueRun]](repeating: [], count: width)
        var stored = StoredRecords(self.stored)
        let hasNulls = nulls.count == block.count * width
        for (done, (number, line)) in rows.enumerated() {
            try progress.report(done, of: rows.count)
            for (index, text) in block[line].enumerated() {
                let isNull = hasNulls && nulls[line * width + index]
                let record = RecordID(number: number)
                let column = targets[index]
                // Text cannot tell them apart, so a null or a blob that reads the same stays what it is.
                let shown =
                    try edits.value(of: record, column: column)
                    ?? stored.field(of: record, column: column)
                guard isNull ? shown.kind != .null : Field(shown.text) != Field(text) else {
                    continue
                }
                guard text != Field.awaiting.text else {
                    throw DataError.noResults(in: label(of: column))
                }
                guard
                    let run = try run(
                        setting: isNull ? .null : Field(text), column: column, of: record,
                        stored: &stored)
                else { continue }
                runs[index].append(run)
            }
        }
        steps += zip(targets, runs).filter { !$1.isEmpty }.map(Edit.set)
        var command = EditCommand(steps) { cells in
            let added = [(newRows.count, Noun.rows), (newColumns.count, .columns)].filter {
                $0.0 > 0
            }.map { $0.counting($1) }
            return added.isEmpty
                ? tr("The paste changed %s", cells)
                : tr(
                    "The paste changed %s, and added %s", cells,
                    added.joined(separator: " " + tr("and") + " "))
        }
        command.selection = RangeSet(rows.map { $0.0..<$0.0 + 1 })
        command.columns = targets
        return command
    }

    private func steps(setting cells: [(column: ColumnID, field: Field)], of records: RangeSet<Int>)
        throws -> [Edit]
    {
        try cells.map(\.column).forEach(abilities.requireEditable)
        if let unknown = cells.first(where: { $0.field == .awaiting }) {
            throw DataError.noResults(in: label(of: unknown.column))
        }
        guard records.numberCount <= Self.comparedLimit else {
            return cells.map { column, field in
                .set(column: column, records.ranges.map { ValueRun($0, field) })
            }
        }
        // Going record by record reads each batch once, however many columns there are.
        var stored = StoredRecords(self.stored)
        var runs = [[ValueRun]](repeating: [], count: cells.count)
        for record in records.ranges.joined().map(RecordID.init(number:)) {
            for (index, (column, field)) in cells.enumerated() {
                if let run = try run(setting: field, column: column, of: record, stored: &stored) {
                    runs[index].append(run)
                }
            }
        }
        return zip(cells.map(\.column), runs).filter { !$1.isEmpty }.map(Edit.set)
    }

    private func run(
        setting field: Field, column: ColumnID, of record: RecordID, stored: inout StoredRecords
    ) throws -> ValueRun? {
        let old = try stored.field(of: record, column: column)
        // A stale result is no longer what the cell holds, so typing it anew is a change.
        guard editedValue(of: record, column: column) != .awaiting else {
            return field.text == Field.awaiting.text ? nil : ValueRun(record, field)
        }
        let value = old == field || old.kind == .blob && old.text == field.text ? nil : field
        return value == edits.value(of: record, column: column) ? nil : ValueRun(record, value)
    }
}

extension EditCommand {
    /// `title` is given the number of cells that are set, in words.
    fileprivate init(_ edits: [Edit], title: (String) -> String) {
        self.init(
            title: title(EditCommand(title: "", edits: edits).cellCount.counting(.cells)),
            edits: edits)
    }
}

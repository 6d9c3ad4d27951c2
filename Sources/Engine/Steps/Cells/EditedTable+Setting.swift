import RowanEdits
import RowanSupport
import RowanTables

// Setting cells reads the file, to leave out what would change nothing.
extension EditedTable {
    /// Past so many records, setting a field does not look at what each holds.
    private static let comparedLimit = 64

    func patches(setting cells: [(column: ColumnID, field: Field)], of records: RangeSet<Int>)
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

    func run(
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

extension Proposal {
    /// `title` is given the number of cells that are set, in words.
    init(setting edits: [Edit], title: (String) -> String) {
        self.init(title(EditCommand(title: "", edits: edits).cellCount.counting(.cells)), edits)
    }
}

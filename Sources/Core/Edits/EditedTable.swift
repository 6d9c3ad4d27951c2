import RowanSupport
import RowanTables

/// A table with edits laid over it, at one moment.
///
/// It is a value, so work on another thread can go on reading it while the user edits.
package struct EditedTable: VersionedTable {
    /// The table without the edits. A stored record's number is its row there, and a column's its place.
    package let stored: any Table
    package let edits: Edits
    /// The edits that the table's source can take. Commands refuse the others.
    package let abilities: EditAbilities
    package let schema: Schema
    package let extent: Extent
    package let nonRecords: NonRecords
    /// A capability that all the snapshots of one source share, whatever their edits.
    private let attachment: (any Sendable)?
    /// The edited cells, and those whose stored results the edits have made stale.
    private let overlay: [ColumnID: ValueRuns]
    /// What has been worked out for just these edits, with those to the other tables of its file.
    package let results: FormulaResults

    package init(
        _ stored: any Table, edits: Edits = Edits(), abilities: EditAbilities = EditAbilities(),
        attachment: (any Sendable)? = nil, results: FormulaResults = [:]
    ) {
        self.results = results
        self.attachment = attachment
        self.stored = stored
        self.edits = edits
        self.abilities = abilities
        let stale =
            edits.isEmpty
            ? nil : stored.capability((any FormulaKeeping).self)?.derivedCells(after: edits)
        overlay = [stale ?? [:], results, edits.values].reduce([:]) { lower, upper in
            lower.merging(upper) { lower, upper in
                var both = lower
                both.add(upper)
                return both
            }
        }
        schema = Self.schema(of: stored.schema, with: edits)
        nonRecords = Self.nonRecords(among: stored.nonRecords, after: edits)
        let rowCount = edits.rows.count(stored: stored.rowCount)
        extent = stored.extent.isExact ? .exactly(rowCount) : .atLeast(rowCount)
    }

    package var order: IdentityOrder { edits.rows }
    package var isAsStored: Bool { edits.isEmpty && results.isEmpty }

    /// The same stored table with other edits, such as those that were last saved.
    package func withEdits(_ other: Edits) -> EditedTable {
        EditedTable(stored, edits: other, abilities: abilities, attachment: attachment)
    }

    package func withOrder(_ order: IdentityOrder) -> EditedTable {
        EditedTable(
            stored, edits: edits.withRows(order), abilities: abilities, attachment: attachment,
            results: results)
    }

    package func editedValues(in column: ColumnID) -> ValueRuns { overlay[column] ?? ValueRuns() }

    /// What is shown in place of the stored cell, if anything.
    package func editedValue(of record: RecordID, column: ColumnID) -> Field? {
        overlay[column]?[record]
    }

    package func whenCounted(progress: WorkProgress) throws -> EditedTable {
        withStored(try stored.whenCounted(progress: progress))
    }

    /// The same edits over a later snapshot of the stored table.
    package func withStored(_ later: any Table) -> EditedTable {
        EditedTable(
            later, edits: edits, abilities: abilities, attachment: attachment, results: results)
    }

    /// The source knows nothing of the edits, so it is asked only while there are none, or about the rows that have none.
    package func capability<Capability>(_ type: Capability.Type) -> Capability? {
        if let shared = attachment.flatMap({ $0 as? Capability }) { return shared }
        guard !isAsStored else { return stored.capability(type) }
        guard type == (any RawTextSearching).self, edits.columns.isUnchanged,
            let source = stored.capability((any RawTextSearching).self)
        else { return nil }
        return UneditedText(table: self, source: source) as? Capability
    }

    /// Where some stored rows are, of which one is in `row`. Nil if an edit has touched or parted them.
    func rows(ofUnedited storedRows: Range<Int>, around row: Int, columns: ColumnSet = .all)
        -> Range<Int>?
    {
        let run = edits.rows.placement(at: row)
        guard storedRows.clamped(to: run.numbers) == storedRows,
            !overlay.contains(where: { columns.contains($0) && $1.touches(storedRows) })
        else { return nil }
        return storedRows.shifted(by: run.position - run.numbers.lowerBound)
    }

    /// Every field of one record, in full.
    package func read(_ record: RecordID) throws -> Record {
        var storedRecords = StoredRecords(stored)
        let fields = try columnIDs.map {
            try editedValue(of: record, column: $0) ?? storedRecords.field(of: record, column: $0)
        }
        return Record(columns: columns, fields: fields)
    }

    package func read(_ wanted: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let row = wanted.lowerBound
        guard let storedRow = record(at: row).storedRow else {
            let blanks = wanted.clamped(to: edits.rows.placement(at: row).positions).prefix(256)
            return try rebuild(row..<max(blanks.upperBound, row + 1), from: nil, columns: columns)
        }
        let storedEnd = max(min(storedRow + wanted.count, stored.rowCount), storedRow + 1)
        let batch = try stored.read(storedRow..<storedEnd, columns: columns)
        // A batch that no edit touches is passed on without copying a cell.
        if areInStoredPlaces(columns),
            let rows = rows(ofUnedited: batch.rows, around: row, columns: columns)
        {
            return batch.renumbered(from: rows.lowerBound)
        }
        return try rebuild(rowsServed(by: batch, from: row), from: batch, columns: columns)
    }

    /// An empty row or a repeated header becomes a record once something is put into it.
    private static func nonRecords(among stored: NonRecords, after edits: Edits) -> NonRecords {
        guard !stored.isEmpty else { return stored }
        var filled: [Range<Int>] = []
        for values in edits.values.values {
            for range in Array(stored[.empty].ranges) + stored[.repeatedHeader].ranges
            where values.touches(range) {
                values.forEach(in: range) { numbers, value in
                    if value?.text.isEmpty == false { filled.append(numbers) }
                }
            }
        }
        var remaining = stored
        remaining.remove(RangeSet(filled))
        return remaining
    }

    private static func schema(of stored: Schema, with edits: Edits) -> Schema {
        guard !edits.columns.isUnchanged || !edits.names.isEmpty || !edits.types.isEmpty else {
            return stored
        }
        let places = 0..<edits.columns.count(stored: stored.columns.count)
        let columns = edits.columns.runs(at: places).joined().map { number in
            var column = number < stored.columns.count ? stored.columns[number] : Column(name: "")
            column.name = edits.names[ColumnID(number: number)] ?? column.name
            if let model = edits.types[ColumnID(number: number)] { column.read(like: model) }
            return column
        }
        return Schema(
            columns, order: edits.columns, hasHeader: stored.hasHeader || !edits.names.isEmpty,
            encoding: stored.encoding)
    }

    private func areInStoredPlaces(_ columns: ColumnSet) -> Bool {
        edits.columns.isUnchanged
            || columns.ids?.allSatisfy { $0.storedPlace == place(of: $0) } == true
    }

    /// The rows from `row` on that need no other batch, however many runs they make.
    private func rowsServed(by batch: RecordBatch, from row: Int) -> Range<Int> {
        let rest = row + 1..<max(min(rowCount, row + 2 * batch.rows.count), row + 1)
        let end = rest.first {
            RecordID(number: edits.rows.number(at: $0)).storedRow.map(batch.rows.contains) == false
        }
        return row..<(end ?? rest.upperBound)
    }

    private func rebuild(_ rows: Range<Int>, from batch: RecordBatch?, columns: ColumnSet) throws
        -> RecordBatch
    {
        let needed = columns.ids?.compactMap(place(of:))
        let first = needed?.min() ?? 0
        var builder = RecordBatch.Builder(
            firstRow: rows.lowerBound, firstColumn: first, cellLimit: columns.cellLimit)
        let sources = columnIDs.prefix(needed.map { ($0.max() ?? 0) + 1 } ?? .max).dropFirst(first)
            .map { id in
                columns.contains(id) ? (overlay[id], id.storedPlace) : (nil, nil)
            }
        for number in edits.rows.runs(at: rows).joined() {
            let record = RecordID(number: number)
            for (values, storedPlace) in sources {
                if let value = values?.value(of: record) {
                    value.text.withUnsafeBufferPointer { builder.append($0) }
                    try builder.endCell(kind: value.kind)
                } else if let batch, let row = record.storedRow, let storedPlace {
                    try builder.copyCell(of: batch, row: row, column: storedPlace)
                } else {
                    // Nothing has been put in this cell of a new column, which is not the same as an empty text.
                    let isUnset = abilities.hasNulls && values != nil && storedPlace == nil
                    try builder.endCell(notation: isUnset ? .absent : .unknown)
                }
            }
            builder.endRecord()
        }
        return builder.batch
    }
}

import RowanSupport
import RowanTables
import Translation

// The commands that add, remove and move rows and columns. None reads the file. A row or an index is
// the place where something ends up.
extension EditedTable {
    func requireRoomForRow() throws {
        try abilities.require(.addRows)
        guard !columns.isEmpty else { throw DataError.refused(tr("A row needs a column first")) }
    }

    package func insertingRow(at row: Int) throws -> EditCommand {
        try requireRoomForRow()
        let numbers = RecordID.blanks(1, generation: edits.nextGeneration)
        return EditCommand(
            title: tr("Inserted a row"),
            edits: [.insertRows([.init(position: row, numbers: numbers)])],
            selection: RangeSet(numbers))
    }

    package func deleting(_ records: RangeSet<Int>) throws -> EditCommand {
        try abilities.require(.addRows)
        return EditCommand(
            title: tr("Deleted %s", records.numberCount.counting(.rows)),
            edits: records.isEmpty ? [] : [.removeRows(records)])
    }

    /// The copies follow the last of the records.
    package func duplicating(_ records: RangeSet<Int>) throws -> EditCommand {
        try abilities.require(.addRows)
        let originals = edits.rows.placements(of: records)
        var position = originals.last?.positions.upperBound ?? 0
        var generations: [Int: Int] = [:]
        let copies = originals.map { original in
            let old = original.numbers.lowerBound / RecordID.generationSize
            let new = generations[old] ?? edits.nextGeneration + generations.count
            generations[old] = new
            defer { position += original.numbers.count }
            return IdentityOrder.Placement(
                position: position,
                numbers: original.numbers.shifted(by: (new - old) * RecordID.generationSize))
        }
        let pairs = zip(originals.map(\.numbers), copies.map(\.numbers)).sorted {
            $0.1.lowerBound < $1.1.lowerBound
        }
        var steps: [Edit] = [.insertRows(copies)]
        for (column, values) in edits.values {
            var copied = ValueRuns()
            for (original, copy) in pairs {
                values.forEach(in: original) { numbers, value in
                    guard value != nil else { return }
                    copied.append(numbers.shifted(by: copy.lowerBound - original.lowerBound), value)
                }
            }
            steps.append(.patch(column: column, copied))
        }
        if let serial = abilities.serialColumn {
            steps.append(.set(column: serial, pairs.map { ValueRun($0.1, .null) }))
        }
        return EditCommand(
            title: tr("Duplicated %s", records.numberCount.counting(.rows)),
            edits: copies.isEmpty ? [] : steps,
            selection: RangeSet(pairs.map(\.1)))
    }

    /// The records end up together, with the first of them at `row`.
    package func moving(_ records: RangeSet<Int>, to row: Int) throws -> EditCommand {
        try abilities.require(.moveRows)
        let old = edits.rows.placements(of: records)
        var position = max(min(row, rowCount - records.numberCount), 0)
        let new = old.map { placement in
            defer { position += placement.numbers.count }
            return IdentityOrder.Placement(position: position, numbers: placement.numbers)
        }
        return EditCommand(
            title: tr("Moved %s", records.numberCount.counting(.rows)),
            edits: old.map(\.position) == new.map(\.position)
                ? [] : [.removeRows(records), .insertRows(new)],
            selection: records)
    }

    package func addingColumn(named name: String, at index: Int) throws -> EditCommand {
        try abilities.require(.changeColumns)
        if !name.isEmpty { try abilities.require(.nameColumns) }
        guard columns.count < Limits.columns else { throw DataError.tooManyColumns }
        let numbers = RecordID.blanks(1, generation: edits.nextGeneration)
        let column = ColumnID(number: numbers.lowerBound)
        return EditCommand(
            title: tr("Added a column"),
            edits: [
                .insertColumns([.init(position: index, numbers: numbers)]),
                .name(column: column, name),
            ] + (name.isEmpty ? [] : namesForNewHeader), column: column)
    }

    package func renaming(column: ColumnID, to name: String) throws -> EditCommand {
        try abilities.require(.nameColumns)
        let isStoredName = stored.column(column).map { Field($0.name) } == Field(name)
        let new = isStoredName ? nil : name
        return EditCommand(
            title: tr("Renamed a column"),
            edits: new == edits.names[column]
                ? [] : namesForNewHeader + [.name(column: column, new)])
    }

    /// Gives a table that has no header one, which names the columns by their numbers.
    package func addingHeader() throws -> EditCommand {
        try abilities.require(.nameColumns)
        return EditCommand(title: tr("Added a header row"), edits: namesForNewHeader)
    }

    private var namesForNewHeader: [Edit] {
        schema.hasHeader ? [] : zip(columnIDs, 1...).map { .name(column: $0, tr("Column %s", $1)) }
    }

    package func moving(column: ColumnID, to index: Int) throws -> EditCommand {
        try abilities.require(.changeColumns)
        let numbers = column.numbers
        let moves = columns.indices.contains(index) && columnIDs[index] != column
        return EditCommand(
            title: tr("Moved a column"),
            edits: moves
                ? [
                    .removeColumns(RangeSet(numbers)),
                    .insertColumns([.init(position: index, numbers: numbers)]),
                ] : [],
            column: column)
    }

    package func deleting(column: ColumnID) throws -> EditCommand {
        try abilities.require(.changeColumns)
        guard columns.count > 1 else {
            throw DataError.refused(tr("A table keeps at least one column"))
        }
        return EditCommand(
            title: tr("Deleted a column of %s", rowCount.counting(.cells)),
            edits: [.removeColumns(RangeSet(column.numbers))])
    }
}

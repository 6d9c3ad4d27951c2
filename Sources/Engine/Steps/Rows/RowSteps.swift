import RowanEdits
import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Adds an empty row, which ends up at `row`.
package struct InsertRow: Step {
    package static let name: String = "insert-row"

    package var row: Int

    package init(at row: Int) { self.row = row }

    package var isByPlace: Bool { true }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = context.table
        try table.requireRoomForRow()
        let numbers = RecordID.blanks(1, generation: table.edits.nextGeneration)
        return Proposal(
            tr("Inserted a row"),
            [.insertRows([.init(position: min(row, table.placeForNewRows), numbers: numbers)])],
            selection: RangeSet(numbers))
    }
}

/// Deletes the scope's rows.
package struct DeleteRows: Step {
    package static let name: String = "delete-rows"

    package init() {}

    package func wording(in table: any Table) -> String? { tr("Delete the rows") }

    package func propose(in context: StepContext) throws -> Proposal {
        let records = try context.records()
        let table = context.table
        try table.abilities.require(.addRows)
        return Proposal(
            tr("Deleted %s", records.numberCount.counting(.rows)),
            records.isEmpty ? [] : [.removeRows(records)]
        ).showing(removalOf: records, from: table)
    }
}

/// Copies the scope's rows. The copies follow the last of them.
package struct DuplicateRows: Step {
    package static let name: String = "duplicate-rows"

    package init() {}

    package var isByPlace: Bool { true }

    package func propose(in context: StepContext) throws -> Proposal {
        let records = try context.records()
        let table = context.table
        try table.abilities.require(.addRows)
        let originals = table.edits.rows.placements(of: records)
        var position = originals.last?.positions.upperBound ?? 0
        var generations: [Int: Int] = [:]
        let copies = originals.map { original in
            let old = original.numbers.lowerBound / RecordID.generationSize
            let new = generations[old] ?? table.edits.nextGeneration + generations.count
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
        for (column, values) in table.edits.values {
            var copied = ValueRuns()
            for (original, copy) in pairs {
                values.forEach(in: original) { numbers, value in
                    guard value != nil else { return }
                    copied.append(numbers.shifted(by: copy.lowerBound - original.lowerBound), value)
                }
            }
            steps.append(.patch(column: column, copied))
        }
        if let serial = table.abilities.serialColumn {
            steps.append(.set(column: serial, pairs.map { ValueRun($0.1, .null) }))
        }
        return Proposal(
            tr("Duplicated %s", records.numberCount.counting(.rows)), copies.isEmpty ? [] : steps,
            selection: RangeSet(pairs.map(\.1)))
    }
}

/// Moves the scope's rows, which end up together with the first of them at `row`.
package struct MoveRows: Step {
    package static let name: String = "move-rows"

    package var row: Int

    package init(to row: Int) { self.row = row }

    package var isByPlace: Bool { true }

    package func propose(in context: StepContext) throws -> Proposal {
        let records = try context.records()
        let table = context.table
        try table.abilities.require(.moveRows)
        let old = table.edits.rows.placements(of: records)
        var position = max(min(row, table.rowCount - records.numberCount), 0)
        let new = old.map { placement in
            defer { position += placement.numbers.count }
            return IdentityOrder.Placement(position: position, numbers: placement.numbers)
        }
        return Proposal(
            tr("Moved %s", records.numberCount.counting(.rows)),
            old.map(\.position) == new.map(\.position)
                ? [] : [.removeRows(records), .insertRows(new)],
            selection: records)
    }
}

/// Puts all the records, shown or not, in the order of the scope's groups and sorting.
package struct SortRows: Step {
    package static let name: String = "sort-rows"

    package init() {}

    package func wording(in table: any Table) -> String? { tr("Put the rows in order") }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = context.table
        try table.abilities.require(.moveRows)
        guard table.rowCount <= Limits.reorderedRows else {
            throw DataError.refused(
                tr(
                    "Rowan reorders at most %s in a file. Export the sorted rows instead",
                    Limits.reorderedRows.counting(.rows))
            )
        }
        guard table.extent.isExact else {
            throw DataError.refused(tr("The file has not been read to its end"))
        }
        var runs = try table.recordRuns(inOrderOf: context.scope.query, progress: context.progress)
        runs.extend(with: table.stored.rowCount..<RecordID.storedLimit)
        return Proposal(
            tr("Reordered the rows"),
            runs == table.edits.rows.runs ? [] : [.arrangeRows(IdentityOrder(runs))])
    }
}

/// Deletes the rows that have nothing but blank cells.
package struct RemoveEmptyRows: Step {
    package static let name: String = "remove-empty-rows"

    package init() {}

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? { tr("Remove the empty rows") }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = try context.countedTable()
        try table.abilities.require(.addRows)
        var query = Query()
        query.filters = table.columnIDs.filter { table.abilities.lockedColumns[$0] == nil }.map {
            Filter($0, .isEmpty(true))
        }
        let found = try Planner(table, progress: context.progress).records(shownBy: query)
        let ruled = table.rows(of: table.nonRecords[.empty])
        let records =
            (query.filters.isEmpty ? RangeSet() : found.numbers(at: RangeSet(0..<found.count)))
            .union(table.order.numbers(at: ruled))
        let count = records.numberCount
        return Proposal(
            trn("Removed %s empty row", "Removed %s empty rows", count: count, count.grouped),
            records.isEmpty ? [] : [.removeRows(records)]
        )
        .showing(removalOf: records, from: table)
    }
}

extension Proposal {
    fileprivate func showing(removalOf records: RangeSet<Int>, from table: any Table) -> Proposal {
        var proposal = self
        proposal.summary =
            records.isEmpty
            ? tr("No row would be removed")
            : tr("%s will be removed", records.numberCount.counting(.rows))
        proposal.examples = records.ranges.joined().prefix(Self.exampleLimit).map {
            .init(record: RecordID(number: $0), old: table.columnIDs, new: [])
        }
        return proposal
    }
}

extension EditedTable {
    /// Where rows that are added at the end go.
    var placeForNewRows: Int {
        rowCount - trailingTotalCount(among: (0..<rowCount).reversed().lazy.map(record))
    }

    /// How many of some rows, which are given from the last upwards, have to stay below new ones.
    func trailingTotalCount(among rows: some Sequence<RecordID>) -> Int {
        guard abilities.addsRowsAboveTotals else { return 0 }
        let kinds: [NonRecords.Kind?] = Array(rows.lazy.map(nonRecords.kind).prefix { $0 != nil })
        return kinds.contains(.total) ? kinds.count : 0
    }

    func requireRoomForRow() throws {
        try abilities.require(.addRows)
        guard !columns.isEmpty else { throw DataError.refused(tr("A row needs a column first")) }
    }
}

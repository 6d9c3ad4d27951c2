import Translation

extension EditedTable {
    private typealias Change = (column: Int, run: ValueRun)

    private struct Replacer: ScanWorker {
        let table: EditedTable
        let finder: any Finder
        let replacement: [UInt8]
        /// By place.
        let searched: Int?
        let editable: [Int]
        /// By column.
        let collected: Delivered<[Int: [ValueRun]]>
        var changes: [Change] = []
        /// So that equal texts share their memory.
        var made: [[UInt8]: String] = [:]
        let outcome: Void = ()

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            try finder.narrow(&rows, in: cells, column: searched)
            for row in rows {
                for index in editable where cells.kind(row: row, column: index) != .blob {
                    let old = cells[row, index]
                    guard let new = try finder.replacing(in: old, with: replacement),
                        !new.elementsEqual(old)
                    else { continue }
                    guard let text = made[new] ?? String(validating: new, as: UTF8.self) else {
                        throw RecordsError.refused(
                            tr(
                                "A cell with a match has bytes that are not text, which replacing would lose"
                            )
                        )
                    }
                    if made.count < 10_000 { made[new] = text }
                    changes.append(
                        (table.columnNumbers[index], ValueRun(table.record(at: row), Field(text))))
                }
            }
        }

        mutating func deliver() throws {
            for (column, run) in changes { collected.value[column, default: []].append(run) }
            guard collected.value.values.reduce(0, { $0 + $1.count }) <= Limits.replacedCells else {
                throw RecordsError.refused(
                    tr(
                        "Rowan replaces at most %s in one step",
                        Limits.replacedCells.counting(.cells)))
            }
            changes = []
        }
    }

    /// Replaces every match in these records, in the columns that can be edited.
    package func replacing(
        _ search: Search, with replacement: String, in records: RangeSet<Int>,
        progress: WorkProgress
    ) throws -> EditCommand {
        try search.column.map(document.abilities.requireEditable)
            ?? document.abilities.require(.setCells)
        try requireQueryable()
        let (source, collected) = (
            reordered(edits.rows.inOrderOfNumbers), Delivered<[Int: [ValueRun]]>([:])
        )
        let (searched, locked) = (try search.column.map(place), document.abilities.lockedColumns)
        let editable =
            searched.map { [$0] } ?? columns.indices.filter { locked[columnNumbers[$0]] == nil }
        let rows = RowList.list(source.rows(of: records).ranges.joined().map { UInt32($0) })
        try Scan(table: source, rows: rows, progress: progress).run { _ in
            Replacer(
                table: source, finder: try search.pattern.makeFinder(),
                replacement: Array(replacement.utf8),
                searched: searched, editable: editable, collected: collected)
        }
        let found = collected.value
        // New records are read before the stored ones, whose numbers are lower.
        let steps = found.map {
            Edit.set(column: $0, $1.sorted { $0.numbers.lowerBound < $1.numbers.lowerBound })
        }
        return EditCommand(
            title: tr(
                "Replaced matches in %s", found.values.reduce(0) { $0 + $1.count }.counting(.cells)),
            edits: steps)
    }
}

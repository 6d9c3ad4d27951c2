import FileSupport
import TableCore
import Translation

/// The new texts that replacing a search's matches gives. Finding them changes nothing.
package struct Replacements {
    package typealias Cell = (record: RecordID, text: String)

    private struct Worker: ScanWorker {
        let order: IdentityOrder
        let finder: any Finder
        let replacement: [UInt8]
        /// The place of the only column that is searched, if there is one.
        let searchedPlace: Int?
        let columns: [(id: ColumnID, place: Int)]
        let collected: Accumulator<[ColumnID: [Cell]]>
        var found: [(column: ColumnID, cell: Cell)] = []
        /// Equal texts share their memory through this.
        var interned: [[UInt8]: String] = [:]
        let outcome: Void = ()

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            try finder.narrow(&rows, in: cells, column: searchedPlace)
            for row in rows {
                for (id, place) in columns where cells.kind(row: row, column: place) != .blob {
                    let old = cells[row, place]
                    guard let new = try finder.replacing(in: old, with: replacement),
                        !new.elementsEqual(old)
                    else { continue }
                    guard let text = interned[new] ?? String(validating: new, as: UTF8.self) else {
                        throw DataError.refused(
                            tr(
                                "A cell with a match has bytes that are not text, which replacing would lose"
                            ))
                    }
                    if interned.count < 10_000 { interned[new] = text }
                    found.append((id, (RecordID(number: order.number(at: row)), text)))
                }
            }
        }

        mutating func deliver() throws {
            for (column, cell) in found { collected.value[column, default: []].append(cell) }
            guard collected.value.values.reduce(0, { $0 + $1.count }) <= Limits.replacedCells else {
                throw DataError.refused(
                    tr(
                        "Rowan replaces at most %s in one step",
                        Limits.replacedCells.counting(.cells)))
            }
            found = []
        }
    }

    package let cellsByColumn: [ColumnID: [Cell]]

    /// Looks only at these records and these columns of the table.
    package init(
        of search: Search, with replacement: String, in table: any Table, records: RangeSet<Int>,
        columns: [ColumnID], progress: WorkProgress
    ) throws {
        try table.requireQueryable()
        let source = table.reordered(table.order.inOrderOfNumbers)
        let collected = Accumulator<[ColumnID: [Cell]]>([:])
        let searchedPlace = try search.column.map(table.requirePlace)
        let places = try columns.map { (id: $0, place: try table.requirePlace(of: $0)) }
        let rows = RowList.list(source.rows(of: records).ranges.joined().map { UInt32($0) })
        try Scan(table: source, rows: rows, progress: progress).run { _ in
            Worker(
                order: source.order, finder: try search.pattern.makeFinder(),
                replacement: Array(replacement.utf8), searchedPlace: searchedPlace, columns: places,
                collected: collected)
        }
        cellsByColumn = collected.value
    }
}

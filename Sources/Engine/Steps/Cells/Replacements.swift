import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// The new texts that replacing a search's matches gives. Finding them changes nothing.
package struct Replacements {
    private struct Worker: ScanWorker {
        let order: IdentityOrder
        let finder: any Finder
        let replacement: [UInt8]
        /// The place of the only column that is searched, if there is one.
        let searchedPlace: Int?
        /// By the columns' places. Nil for one that is left alone.
        var builders: [ValueRuns.Builder?]
        let totalBytes: Accumulator<Int>
        var newBytes = 0
        var replaced: [UInt8] = []

        var outcome: [ValueRuns.Builder?] { builders }

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            var run = IdentityOrder.Placement(position: 0, numbers: 0..<0)
            for (row, place) in try finder.matchingCells(of: rows, in: cells, column: searchedPlace)
            where place < builders.count && builders[place] != nil
                && cells.kind(row: row, column: place) != .null
            {
                let old = cells[row, place]
                replaced.removeAll(keepingCapacity: true)
                try finder.replace(in: old, with: replacement, appendingTo: &replaced)
                if !run.positions.contains(row) { run = order.placement(at: row) }
                let record = RecordID(number: run.numbers.lowerBound + row - run.position)
                try replaced.withUnsafeBufferPointer { new in
                    guard new.compare(old) != 0 else { return }
                    guard (try? UTF8Span(validating: new.span)) != nil else {
                        throw DataError.refused(
                            tr(
                                "A cell with a match has bytes that are not text, which replacing would lose"
                            ))
                    }
                    builders[place]?.add(new, to: record)
                    newBytes += new.count
                }
            }
        }

        mutating func deliver() throws {
            totalBytes.value += exchange(&newBytes, with: 0)
            guard totalBytes.value <= Limits.replacedBytes else {
                throw DataError.refused(
                    tr("Rowan makes at most %s GB of text in one step", Limits.replacedBytes >> 30))
            }
        }
    }

    /// Stops as soon as it has seen too many cells with a match, and keeps none.
    private struct Counter: ScanWorker {
        let finder: any Finder
        let searchedPlace: Int?
        let limit: Int
        let total: Accumulator<Int>
        var count = 0
        let outcome: Void = ()

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            count += try finder.matchingCells(of: rows, in: cells, column: searchedPlace).count
        }

        mutating func deliver() throws {
            total.value += exchange(&count, with: 0)
            guard total.value > limit else { return }
            throw DataError.refused(
                tr("Rowan replaces at most %s in one step", limit.counting(.cells)))
        }
    }

    package let cellsByColumn: [ColumnID: ValueRuns]

    /// Looks only at these records and these columns of the table.
    package init(
        of search: Search, with replacement: String, in table: any Table, records: RangeSet<Int>,
        columns: [ColumnID], limit: Int = Limits.replacedCells, progress: WorkProgress
    ) throws {
        try table.requireQueryable()
        let source = table.reordered(table.order.inOrderOfNumbers)
        let searchedPlace = try search.column.map(table.requirePlace)
        let places = try columns.map(table.requirePlace)
        let rows = RowList(source.rows(of: records))
        let scan = Scan(
            table: source, rows: rows,
            columns: ColumnSet(search.column.map { [$0] }), progress: progress)
        if rows.count * places.count > limit {
            let total = Accumulator(0)
            try scan.run { _ in
                Counter(
                    finder: try search.pattern.makeFinder(), searchedPlace: searchedPlace,
                    limit: limit,
                    total: total)
            }
        }
        let totalBytes = Accumulator(0)
        let outcomes = try scan.run { _ in
            var builders = [ValueRuns.Builder?](repeating: nil, count: table.columns.count)
            for place in places { builders[place] = ValueRuns.Builder() }
            return Worker(
                order: source.order, finder: try search.pattern.makeFinder(),
                replacement: Array(replacement.utf8), searchedPlace: searchedPlace,
                builders: builders, totalBytes: totalBytes)
        }
        var found: [ColumnID: ValueRuns] = [:]
        for (column, place) in zip(columns, places) {
            for var builder in outcomes.compactMap({ $0[place] }) {
                found[column, default: ValueRuns()].add(builder.finish())
            }
        }
        cellsByColumn = found.filter { !$1.isEmpty }
    }
}

import RowanPlans
import RowanSupport
import RowanTables

// A pivot of columns that are in the cache reads no file.
extension BoundPivot {
    /// The most rows from the first to the last that a worker is given at once.
    private static let rowsPerVisit = 4096

    /// Whether so much of what it and its query read is cached that one pass at most gets the rest.
    func isMostlyCached(in table: any Table, narrowedBy query: Query) -> Bool {
        guard let narrowing = query.narrowingColumns, !pivot.columns.isEmpty,
            let missing = table.uncached(among: Set(pivot.columns + narrowing))
        else { return false }
        return missing.count <= 1
    }

    /// Nil if a column is not to be in the cache. `rows` are ascending.
    func groups(inCacheOf table: any Table, rows: RowList, progress: WorkProgress) throws
        -> [GroupingWorker.Outcome]?
    {
        var columns: [ColumnID: CachedColumn] = [:]
        for id in Set(pivot.columns) {
            guard let column = try table.cachedColumn(id, toRead: rows, progress: progress) else {
                return nil
            }
            columns[id] = column
        }
        return try WorkPool.share(rows.indices, among: WorkPool.cores(for: rows.count)) {
            [columns] indices in
            var worker = GroupingWorker(self)
            var rest = indices
            while !rest.isEmpty {
                try progress.checkCancellation()
                let end = min(
                    rows.count(before: rows[rest.lowerBound] + Self.rowsPerVisit), rest.upperBound)
                var some: [Int] = []
                some.reserveCapacity(end - rest.lowerBound)
                rows.forEach(in: rest.lowerBound..<end) { some.append($1) }
                try worker.visit(some, of: columns)
                rest = end..<rest.upperBound
            }
            return worker.outcome
        }
    }
}

extension CachedColumn {
    /// The cells of some rising rows, as they lie in the dictionary. The other rows, and all of them with no column, are empty.
    static func withCells<Result>(
        of column: CachedColumn?, at place: Int, in rows: [Int], _ body: (BatchCells) -> Result
    ) -> Result {
        let first = rows.first ?? 0
        var spans = [Range<Int>](repeating: 0..<0, count: (rows.last ?? 0) + 1 - first)
        let values = column?.values ?? ByteStrings()
        if let codes = column?.codes.values {
            let bounds = values.bounds
            for row in rows {
                let code = Int(codes[row])
                spans[row &- first] = Range(uncheckedBounds: (bounds[code], bounds[code &+ 1]))
            }
        }
        return values.bytes.withUnsafeBufferPointer { text in
            spans.withUnsafeBufferPointer { spans in
                [Int](counting: 0..<spans.count + 1).withUnsafeBufferPointer {
                    body(
                        BatchCells(
                            firstRow: first, firstColumn: place, text: text, spans: spans,
                            recordBounds: $0))
                }
            }
        }
    }
}

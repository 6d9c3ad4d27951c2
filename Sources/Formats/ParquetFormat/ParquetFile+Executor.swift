import RowanPlans
import RowanSQL
import RowanSupport
import RowanTables

/// DuckDB answers for the file wherever it finds exactly what the engine would.
extension ParquetFile: Executor {
    /// DuckDB sorts in memory, so a longer answer is left to the engine.
    private static let mostSortedCells = 50_000_000
    private static let mostSortedBytes = 200 << 20

    func rows(of query: Query, readAs columns: [Column]) throws -> (any RowStream)? {
        var exact = try ExactConditions(for: self, readAs: columns)
        let keys = query.sort.compactMap { sort in
            exact.sortKey(for: sort.column).map {
                $0 + (sort.isDescending ? " DESC" : "") + " NULLS LAST"
            }
        }
        let share = Double(min(query.limit ?? .max, rowCount)) / Double(max(rowCount, 1))
        let isSortable =
            try keys.count == query.sort.count && !hidesRowNumbers
            && share * Double(rowCount * leaves.count) <= Double(Self.mostSortedCells)
            && share * Double(file.status().st_size) <= Double(Self.mostSortedBytes)
        let places = Set(query.columns?.map(\.number) ?? Array(leaves.indices)).sorted()
        guard query.group == nil, query.offset == 0, query.sort.isEmpty || isSortable,
            !places.isEmpty, rowCount > 0,
            let condition = try exact.condition(.all(query.conditions))
        else { return nil }
        let choice = "FROM \(try source()) WHERE \(condition)"
        let order =
            keys.isEmpty ? "" : " ORDER BY " + (keys + ["file_row_number"]).joined(separator: ", ")
        let statement =
            "SELECT \(places.map(text).joined(separator: ", ")) \(choice)\(order)"
            + (query.limit.map { " LIMIT \($0)" } ?? "")
        let parser = parser(for: places)
        // Whatever makes DuckDB give up has to show before the first row is written.
        if !keys.isEmpty {
            let next = try stream(of: statement, parser: parser)
            guard case .success(var first) = Result(catching: next) else { return nil }
            return Rows(columns: columns) { try first.take() ?? next() }
        }
        let searches = query.conditions.flatMap(\.leaves).contains { $0.filters.isEmpty }
        guard !searches || batchesUnlessItFails(of: "SELECT count(*) " + choice) != nil else {
            return nil
        }
        return Rows(columns: columns, next: try stream(of: statement, parser: parser))
    }

    func matchingRows(of query: Query, readAs columns: [Column]) throws -> Batches? {
        var exact = try ExactConditions(for: self, readAs: columns)
        guard !hidesRowNumbers, rowCount > 0,
            let condition = try exact.condition(.all(query.conditions)),
            var found = batchesUnlessItFails(
                of: "SELECT file_row_number FROM \(try source()) WHERE \(condition)")
        else { return nil }
        return { found.popLast() }
    }

    /// The text of a cell that DuckDB is not sure to judge rightly is one more key of the groups, and the engine then judges each such text once.
    func totals(for request: TotalsRequest) throws -> Batches? {
        var exact = try ExactConditions(for: self, readAs: request.columns)
        let query = request.query
        let ownFigures = request.pivot.totals.reduce(into: [Total: String]()) {
            $0[$1] = exact.figure(for: $1, isFinal: request.isFinal)
        }
        guard canTotal(request, with: ownFigures),
            (request.pivot.columns + query.filters.map(\.column)).allSatisfy(exact.isAsStored),
            let others = try exact.condition(
                .all(Array(query.conditions.dropFirst(query.filters.count))))
        else { return nil }
        let screens = try query.filters.map { try exact.screen(for: $0) }
        let conditions =
            Self.conditions(skipping: request.skippedRows) + screens.map(\.condition) + [others]
        var writer = exact.writer
        var pivot = request.pivot
        // A day that Rowan cannot read is a group of its own, so the engine gathers the days.
        pivot.keys = pivot.keys.map {
            GroupColumn($0.column, period: $0.period == nil ? nil : .day)
        }
        let limit = min(request.limit, Limits.groups)

        let statement = try writer.totals(
            pivot, among: Query(), limit: limit, where: conditions,
            extraKeys: screens.map(\.unsureText),
            ownFigures: ownFigures)

        guard
            let found = batchesUnlessItFails(of: statement.text),
            found.last?.rows.upperBound ?? 0 < limit
        else { return nil }
        let judged = try found.compactMap { try Self.groups(in: $0, passing: request) }
        var rest = judged.makeIterator()
        return judged.count == found.count ? { rest.next() } : nil
    }

    private func canTotal(_ request: TotalsRequest, with ownFigures: [Total: String]) -> Bool {
        let query = request.query
        let pivot = request.pivot

        // Zero and minus zero are one group to DuckDB, and two texts to Rowan.
        let hasExactKeys = pivot.keys.allSatisfy {
            let type = leaves[$0.column.number].type
            return !type.isFloatingPoint && type.columnType != .nested
                && ($0.period == nil || type.columnType.isDate)
        }
        let hasExactFigures = pivot.totals.allSatisfy { total in
            guard let type = total.column.map({ leaves[$0.number].type }), total.function != .count
            else { return true }
            let isFinalMedian = total.function == .median && request.isFinal
            return ownFigures[total] != nil
                || type.scale != nil && total.function != .distinct && !isFinalMedian
        }
        return hasExactKeys && hasExactFigures && rowCount > 0

            && query.offset == 0
            && query.limit == nil && (request.skippedRows.isEmpty || !hidesRowNumbers)
    }

    private static func conditions(skipping rows: RangeSet<Int>) -> [String] {
        let listed = rows.ranges.filter { $0.count <= 8 }.joined().map(String.init)
        return
            (listed.isEmpty
            ? [] : ["file_row_number NOT IN (FROM unnest([\(listed.joined(separator: ", "))]))"])
            + rows.ranges.filter { $0.count > 8 }.map {
                "file_row_number NOT BETWEEN \($0.lowerBound) AND \($0.upperBound - 1)"
            }
    }

    /// The groups whose unjudged texts pass the filters. Nil if a filter has something to say of them, which takes the rows.
    private static func groups(in batch: RecordBatch, passing request: TotalsRequest) throws
        -> RecordBatch?
    {
        let width = request.pivot.keys.count + 2 * request.pivot.totals.count
        var failing = Set<Int>()
        for (place, filter) in zip(width..., request.query.filters) {
            let unjudged = batch.rows.filter { batch.kind(row: $0, column: place) != .null }
            guard
                let passing = try filter.passing(
                    unjudged, in: batch, at: place, readAs: request.columns[filter.column.number])
            else { return nil }
            failing.formUnion(Set(unjudged).subtracting(passing))
        }
        guard !failing.isEmpty else { return batch }
        var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
        for row in batch.rows where !failing.contains(row) {
            try builder.copyRecord(of: batch, row: row, cellCount: width)
        }
        return builder.batch
    }
}

/// Sendable because a stream is for one thread at a time.
private final class Rows: RowStream, @unchecked Sendable {
    let columns: [Column]
    private let batches: Executor.Batches

    init(columns: [Column], next: @escaping Executor.Batches) {
        self.columns = columns
        batches = next
    }

    func next() throws -> RecordBatch? { try batches()?.renumbered(from: 0) }
}

import RowanPlans
import RowanSQL
import RowanSupport
import RowanTables

/// DuckDB totals the file wherever it finds exactly what the engine would.
///
/// It puts a filter only to the cells that it is sure to judge as the engine does. The text of any other is one more key of the groups,
/// and the engine then judges each such text once.
extension ParquetFile: Executor {
    func totals(for request: TotalsRequest) throws -> Batches? {
        guard canTotal(request) else { return nil }
        let query = request.query
        let columns = leaves.indices.map { place in
            var column = SQLColumn(
                inDuckDB: request.columns[place], as: "(\(leaves[place].expression))")
            column.text = "(\(text(at: place)))::VARCHAR"
            column.collation = nil
            return column
        }
        var writer = SQLWriter(
            SQLRelation(reference: try source(), columns: columns), in: DuckDBDialect())
        var conditions = Self.conditions(skipping: request.skippedRows)
        var unjudgedTexts: [String] = []
        for filter in query.filters {
            let column = columns[filter.column.number]
            let isSure = Self.sureCells(
                for: filter.test, in: column, of: leaves[filter.column.number].type)
            if let isSure {
                conditions.append(
                    "CASE WHEN \(isSure) THEN \(try writer.condition(filter)) ELSE true END")
            }
            unjudgedTexts.append(
                "CASE WHEN \(isSure ?? "false") THEN NULL ELSE coalesce(\(column.text), '') END")
        }
        var pivot = request.pivot
        // A day that Rowan cannot read is a group of its own, so the engine gathers the days.
        pivot.keys = pivot.keys.map {
            GroupColumn($0.column, period: $0.period == nil ? nil : .day)
        }
        let limit = min(request.limit, Limits.groups)
        let statement = try writer.totals(
            pivot, among: Query(), limit: limit, where: conditions, extraKeys: unjudgedTexts)
        // A sum may be too large for DuckDB. Any other failure shows again when the rows are read.
        guard
            let found = try? batches(
                of: statement.text, parser: ReplyParser(),
                progress: WorkProgress.current ?? WorkProgress()),
            found.last?.rows.upperBound ?? 0 < limit
        else { return nil }
        let judged = try found.compactMap { try Self.groups(in: $0, passing: request) }
        var rest = judged.makeIterator()
        return judged.count == found.count ? { rest.next() } : nil
    }

    private func canTotal(_ request: TotalsRequest) -> Bool {
        let query = request.query
        let pivot = request.pivot
        let areAsStored = (pivot.columns + query.filters.map(\.column)).allSatisfy {
            let column = request.columns[$0.number]
            return column.type == column.declaredType && !column.spelling.hasDecimalComma
                && !leaves[$0.number].type.isBlob
        }
        // Zero and minus zero are one group to DuckDB, and two texts to Rowan.
        let hasExactKeys = pivot.keys.allSatisfy {
            let type = leaves[$0.column.number].type
            return !type.isFloatingPoint && type.columnType != .nested
                && ($0.period == nil || type.columnType.isDate)
        }
        let hasExactFigures = pivot.totals.allSatisfy { total in
            guard let type = total.column.map({ leaves[$0.number].type }), total.function != .count
            else { return true }
            return type.scale != nil && total.function != .median && total.function != .distinct
        }
        return areAsStored && hasExactKeys && hasExactFigures && rowCount > 0
            && query.conditions.count == query.filters.count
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

    /// The condition that DuckDB judges a cell as the engine does. Nil if that holds for none.
    private static func sureCells(for test: Filter.Test, in column: SQLColumn, of type: SQLType)
        -> String?
    {
        let name = column.expression
        let bounds: [String]
        switch test {
        case .compares(_, let value), .contains(let value): bounds = [value]
        case .isWithin(let start, let end): bounds = [start, end]
        case .isEmpty: bounds = []
        case .matches, .isMisfit, .isAmong: return nil
        }
        if type.description == "VARCHAR" {
            let isPlain = bounds.allSatisfy {
                $0.utf8.allSatisfy { (0x20..<0x7F).contains($0) } && !$0.isEmpty
            }
            let isSimple =
                switch test {
                case .compares(let kind, let value):
                    [.equal, .notEqual].contains(kind) && value.withBytes(Lookalike.type) == nil
                        && value.trimmed == value
                case .isWithin: false
                default: true
                }
            // ASCII with no space at either end has nothing to fold, compose or trim.
            return isPlain && isSimple
                ? "strlen(\(name)) = length(\(name)) AND ascii(\(name)) > 32 AND ascii(right(\(name), 1)) > 32"
                : nil
        }
        if case .contains = test { return nil }
        let areExact = bounds.allSatisfy { text in
            switch Literal(text, in: column.column) {
            case .days(_, let last): last.year < 9999
            // A double holds 15 digits exactly, and DuckDB rounds past 38.
            case .value(let reader):
                text.withBytes(reader.number).map {
                    $0.plain.utf8.count <= 15 && !$0.value.isInfinite
                }
                    ?? (type.description == "TIMESTAMP"
                        && text.withBytes(reader.date).map {
                            !$0.hasZone && $0.extraNanoseconds == 0
                                && $0.nanoseconds?.isMultiple(of: 1000) == true
                        } == true)
            case .text: false
            }
        }
        guard areExact else { return nil }
        if type.columnType.isDate {
            return "\(name)::DATE BETWEEN DATE '1000-01-01' AND DATE '9998-12-31'"
        }
        if type.description == "DOUBLE" {
            return "(\(name) = 0 OR abs(\(name)) BETWEEN 1e-4 AND 1e15)"
        }
        let isNarrow =
            type.scale != nil && (type.wholeDigits ?? 20) + max(type.scale ?? 0, 15) <= 38
            && !type.description.contains("HUGE")
        return isNarrow ? "\(name) IS NOT NULL" : nil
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

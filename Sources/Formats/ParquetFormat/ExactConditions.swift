import RowanPlans
import RowanSQL
import RowanSupport
import RowanTables

/// Writes conditions on a Parquet file that DuckDB judges exactly as the engine would.
///
/// DuckDB gets only the cells that it is sure of. The engine judges each other text once, and the condition lists those that pass.
struct ExactConditions {
    private static let mostUnsureTexts = 50_000
    /// A longer list would cost each row more than the engine does.
    private static let mostListedTexts = 100
    /// All that the text of a number, a date, a time or a truth value can hold, in small letters.
    private static let charactersOfValues = Set("0123456789+-:. ()abcefilnrstuy".utf8)

    let columns: [SQLColumn]
    private(set) var writer: SQLWriter
    let file: ParquetFile

    init(for file: ParquetFile, readAs read: [Column]) throws {
        self.file = file
        columns = file.leaves.indices.map { place in
            var column = SQLColumn(inDuckDB: read[place], as: "(\(file.leaves[place].expression))")
            column.text = "(\(file.text(at: place)))::VARCHAR"
            column.collation = nil
            return column
        }
        writer = SQLWriter(
            SQLRelation(reference: try file.source(), columns: columns), in: DuckDBDialect())
    }

    /// Whether a column is read as the file declares it.
    func isAsStored(_ id: ColumnID) -> Bool {
        let column = columns[id.number].column
        return column.type == column.declaredType && !column.spelling.hasDecimalComma
            && !file.leaves[id.number].type.isBlob
    }

    /// The condition that lets through the cells that pass a filter and those that DuckDB is not sure of, and the expression for the text of the
    /// latter, which is NULL for the others.
    mutating func screen(for filter: Filter) throws -> (condition: String, unsureText: String) {
        let column = columns[filter.column.number]
        let isSure = sureCells(for: filter.test, at: filter.column.number)
        return (
            try isSure.map { "CASE WHEN \($0) THEN \(try writer.condition(filter)) ELSE true END" }
                ?? "true",
            "CASE WHEN \(isSure ?? "false") THEN NULL ELSE coalesce(\(column.text), '') END"
        )
    }

    /// Nil where the engine has to read the rows. The statement fails if a search meets a text that only the engine can judge.
    mutating func condition(_ expression: Expression) throws -> String? {
        try SQLWriter.condition(expression) { leaf in
            switch leaf {
            case .filter(let filter): try condition(filter)
            case .search(let search): try condition(search)
            }
        }
    }

    /// What to order by. Nil unless DuckDB has the engine's order. The statement fails if it meets a value that has no place in that.
    func sortKey(for id: ColumnID) -> String? {
        let column = columns[id.number]
        guard isAsStored(id), column.column.type.isMeasured,
            let isSure = sureCells(for: .isEmpty(true), at: id.number)
        else { return nil }
        return isSureOfAllValues(isSure, at: id.number)
            ? column.expression
            : "CASE WHEN NOT (\(isSure)) THEN error('') ELSE \(column.expression) END"
    }

    private mutating func condition(_ filter: Filter) throws -> String? {
        guard isAsStored(filter.column) else { return nil }
        let place = filter.column.number
        let (screen, unsureText) = try screen(for: filter)
        let isSure = sureCells(for: filter.test, at: place)
        let query =
            isSure.map { isSureOfAllValues($0, at: place) } == true
            ? "SELECT ''"
            : "FROM (SELECT DISTINCT \(unsureText) AS text FROM \(writer.table.reference)) WHERE text IS NOT NULL LIMIT \(Self.mostUnsureTexts)"
        guard let batches = file.batchesUnlessItFails(of: query),
            batches.last?.rows.upperBound ?? 0 < Self.mostUnsureTexts
        else { return nil }
        var passing: [String] = []
        for batch in batches {
            guard
                let rows = try filter.passing(
                    Array(batch.rows), in: batch, at: 0, readAs: columns[place].column)
            else { return nil }
            passing += rows.map { SQLText.hidden(batch.text(row: $0, column: 0)) }
        }
        guard passing.count <= Self.mostListedTexts else { return nil }
        // A plain comparison lets DuckDB pass over row groups.
        if passing.isEmpty, let isSure { return "(\(isSure) AND \(try writer.condition(filter)))" }
        return
            "(\(screen) AND coalesce(list_contains([\(passing.joined(separator: ", "))]::VARCHAR[], \(unsureText)), true))"
    }

    private mutating func condition(_ search: Search) throws -> String? {
        let pattern = search.pattern
        guard !pattern.isRegex else {
            guard pattern.matchesCase, let column = search.column else { return nil }
            return try condition(Filter(column, .matches(pattern.text)))
        }
        let places = search.column.map { [$0.number] } ?? Array(columns.indices)
        let isASCII = pattern.text.utf8.allSatisfy { $0 < 0x80 }
        let unsure =
            isASCII ? TextPattern.charactersNearASCII : TextPattern.charactersBeyondLowerCase
        guard !pattern.text.isEmpty, pattern.text.utf8.allSatisfy({ $0 >= 0x20 && $0 != 0x7F }),
            pattern.foldsToLowerCase,
            !places.contains(where: { file.leaves[$0].type.isBlob })
        else { return nil }
        let sought = SQLText.string(pattern.matchesCase ? pattern.text : pattern.text.lowercased())
        let mayBeInValue = pattern.text.utf8.allSatisfy {
            Self.charactersOfValues.contains($0.lowercased)
        }
        let tests = places.compactMap { place -> String? in
            let text = columns[place].text
            let test = "contains(\(pattern.matchesCase ? text : "lower(\(text))"), \(sought))"
            guard [.text, .nested, .duration].contains(file.leaves[place].type.columnType) else {
                return mayBeInValue ? test : nil
            }
            return
                "CASE WHEN strlen(\(text)) = length(\(text)) THEN \(isASCII ? test : "false") WHEN regexp_matches(\(text), '\(unsure)') THEN error('') ELSE \(test) END"
        }
        return "(" + (["false"] + tests).joined(separator: " OR ") + ")"
    }

    private func isSureOfAllValues(_ isSure: String, at place: Int) -> Bool {
        isSure == "\(columns[place].expression) IS NOT NULL"
    }

    /// The condition that DuckDB judges a cell as the engine does. Nil if that holds for none.
    private func sureCells(for test: Filter.Test, at place: Int)
        -> String?
    {
        let column = columns[place]
        let type = file.leaves[place].type
        let name = column.expression
        let bounds: [String]
        switch test {
        case .compares(_, let value), .contains(let value): bounds = [value]
        case .isWithin(let start, let end), .isBetween(let start, let end): bounds = [start, end]
        case .isEmpty: bounds = []
        case .starts, .ends, .lacks, .matches, .isMisfit, .isAmong: return nil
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
                case .isWithin, .isBetween: false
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
}

import RowanSupport
import RowanTables
import Translation

/// DuckDB's SQL.
package struct DuckDBDialect: SQLDialect {
    package init() {}

    package var hasMedian: Bool { true }
    package var convertsTexts: Bool { true }

    package func placeholder(_ number: Int) -> String? { nil }
    package func identifier(_ name: String) -> String { SQLText.name(name) }

    package func value(_ constant: String, spelled text: String, for column: SQLColumn) -> String {
        let isBare =
            (column.column.type.isNumber || column.column.type == .toggle) && !text.isEmpty
            && (["true", "false"].contains(text) || text.withBytes(JSONScanner.isNumber))
        return isBare ? text : constant
    }

    /// A string constant takes the type of the column, and so needs no cast.
    package func clockComparison(of column: SQLColumn, _ kind: Filter.Comparison, _ value: String)
        -> String
    {
        let isDay = value.hasPrefix("DATE") && column.column.type == .datetime
        let bound = value.hasSuffix("'") ? value.trimmingPrefix("TIMESTAMP ") : value[...]
        return "\(isDay ? day(of: column) : column.expression) \(kind.rawValue) \(bound)"
    }

    /// A cast rounds nanoseconds, and would carry the last instant of a day into the next.
    package func day(of column: SQLColumn) -> String {
        let time = column.expression
        guard column.typeName.hasSuffix("_NS") else { return time + "::DATE" }
        return
            "CASE WHEN NOT isfinite(\(time)) OR epoch_ns(\(time)) % 1000 = 0 THEN \(time)::DATE ELSE left(\(time)::VARCHAR, 10)::DATE END"
    }

    package func holdsMore(_ text: String, than characters: [Unicode.Scalar]) -> String {
        let escaped = characters.map { "\\x{\(String($0.value, radix: 16))}" }
        return match(text, pattern: "'[^\(escaped.joined())]'")
    }

    package func match(_ text: String, pattern: String) -> String {
        "regexp_matches(\(text), \(pattern))"
    }
    package func sum(of expression: String, in column: SQLColumn) -> String { "sum(\(expression))" }

    /// DuckDB has the values of typed cells, and not their texts.
    package func spelling(ofCell text: String, in column: Column) throws -> String {
        guard CellReader(column).isTyped else { return text }
        guard let plain = text.withBytes(CellReader(column).plainSpelling), !plain.hasSuffix("∞")
        else {
            throw DataError.notInSQL(
                tr("The value “%s”, which does not fit its column,", text.excerpt))
        }
        return plain
    }

    package func title(of period: DatePeriod, holding expression: String) -> String? {
        switch period {
        case .day: "\(expression)::DATE"
        case .month: "strftime(\(expression), '%Y-%m')"
        case .week: "strftime(\(expression), '%G-W%V')"
        case .quarter: "year(\(expression)) || '-Q' || quarter(\(expression))"
        case .year: "year(\(expression))"
        }
    }

    package func anyColumn(passes test: (String) -> String) -> String? {
        "greatest(UNPACK(\(test("COLUMNS(*)::VARCHAR"))))"
    }
}

extension SQLColumn {
    /// A column that DuckDB has as `expression`. Its texts are compared as the engine compares them.
    package init(inDuckDB column: Column, as expression: String) {
        self.init(
            name: column.name, type: column.type, typeName: column.storedType ?? "", isOrdered: true
        )
        let isTyped = CellReader(column).isTyped
        self.column = column
        self.expression = expression
        text = expression + (isTyped ? "::VARCHAR" : "")
        collation = isTyped ? nil : "en"
        hasZone = true
        // NULL comes last in either direction.
        isNullable = false
    }
}

extension SQLWriter {
    /// Writes for the user, about a table that a query knows as `reference`.
    package init(showing table: any Table, as reference: String) {
        let columns = zip(table.columns, table.columns.sqlNames).map {
            SQLColumn(inDuckDB: $0, as: SQLText.name($1))
        }
        self.init(
            SQLRelation(reference: reference, columns: columns, schema: table.schema),
            in: DuckDBDialect(), isShown: true)
    }
}

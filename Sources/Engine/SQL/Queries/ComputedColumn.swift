import RowanSupport
import RowanTables
import Synchronization
import Translation

/// The values that one SQL expression gives for each row of a table.
package struct ComputedColumn: Sendable {
    /// What an expression can call the table, in a subquery.
    private static let tableName = "this"
    /// One that has started already, since that takes about as long as computing a few rows. Only the holder of the lock has it.
    private static let spare = Mutex<DuckDB?>(nil)
    /// Where its own query asks for the rows' numbers.
    static let placeOfRowID = "SELECT ".utf8.count

    package private(set) var column: Column
    /// A row for each of the table's, with its number and its value.
    package let results: any Table
    package let findings: [Finding]
    /// The columns that the expression names.
    package let inputs: [ColumnID]

    /// The table has been counted. Numbers are written with a decimal comma if the table's own are.
    package init(
        named name: String, as expression: String, in table: any Table, hasNulls: Bool,
        progress: WorkProgress
    ) throws {
        var source = SQLTable(name: Self.tableName, ref: nil)
        source.hasRowIDs = true
        let query = SQLQuery(
            "SELECT \(Self.tableName).rowid, (\n\(expression)\n) FROM \(Self.tableName) ORDER BY 1",
            over: [source])
        let spool = try BatchSpool()
        let columns: [Column]
        var names = Set<String>()

        do {
            let database = try Self.spare.withLock { $0.take() } ?? DuckDB()
            database.divideByZeroToNull()
            (columns, findings) = try query.run(
                in: database, progress: progress.part(0, 0.9)
            ) { batch in
                guard batch.rows.upperBound <= table.rowCount,
                    batch.withCells({ cells in
                        cells.rows.allSatisfy {
                            ShortNumber(cells[$0, 0], decimalMark: .period)?.units == $0
                        }
                    })
                else { throw Self.notOneValue }
                try spool.append(batch)
            } open: { parsed in
                try Self.requireOneExpression(parsed)
                names = parsed.names
                return [
                    try QueriedTable(
                        source, holding: table, hasNulls: hasNulls, warnings: [], in: parsed)
                ]
            }
        } catch let error as SQLError {
            if let name = error.description.firstMatch(of: /Referenced column "(.*?)" not found/)?.1
            {
                let likely = error.description.firstMatch(of: /Candidate bindings: "(.*?)"/).flatMap
                { $0.1 == "rowid" ? nil : $0.1 }
                guard name.wholeMatch(of: /[A-Z]{1,2}[0-9]+/) == nil else {
                    throw DataError.refused(
                        tr(
                            "There is no column “%s”. Write the names of columns, and not the addresses of cells",
                            name))
                }
                throw DataError.refused(
                    tr("There is no column “%s”", name)
                        + (likely.map { ". " + tr("The nearest is “%s”", $0) } ?? ""))
            }
            throw error.description.contains("rowid")
                && error.description.contains("GROUP BY")
                ? DataError.refused(
                    tr("To total all the rows, put OVER () after it, as in sum(amount) OVER ()"))
                : DataError.refused(
                    String(
                        error.description.prefix(
                            upTo: error.description.firstRange(
                                of: /\. (You might need|Candidate functions)/)?.lowerBound
                                ?? error.description.endIndex)))
        }
        guard columns.count == 2, spool.rowCount == table.rowCount else { throw Self.notOneValue }
        if let id = findings.first(where: { $0.kind == .unavailable })?.column {
            throw DataError.noResults(in: table.label(of: id))
        }
        inputs = zip(table.columnIDs, table.columns.sqlNames).filter {
            names.contains($1.trimmed.lowercased())
                || names.contains(table.column($0)?.shortName?.lowercased() ?? "")
        }.map(\.0)
        column = Column(name: name, type: columns[1].type)
        column.spelling.omitsSeconds = columns[1].spelling.omitsSeconds
        column.spelling.hasDecimalComma = column.type.isNumber && table.writesDecimalComma
        results = SpooledTable(spool, schema: Schema(columns))
    }

    /// Call it when another is likely to be computed soon.
    package static func prepare() {
        spare.withLock { if $0 == nil { $0 = try? DuckDB() } }
    }

    private static var notOneValue: DataError {
        .refused(tr("This must be one expression, with one value for each row"))
    }

    private static func requireOneExpression(_ query: ParsedQuery) throws {
        let isPlain = ["where_clause", "group_expressions", "having", "qualify", "sample"]
            .allSatisfy { query.root[$0] == nil }
        guard isPlain, (query.root["select_list"] as? [Any])?.count == 2,
            (query.root["from_table"] as? ParsedQuery.Node)?["table_name"] as? String == tableName
        else { throw notOneValue }
    }

}

extension Table {
    /// Whether new numbers are to be written with a decimal comma, since its own are.
    package var writesDecimalComma: Bool {
        columns.contains {
            $0.type == .decimal && $0.spelling.hasDecimalComma && !$0.hasDecimalPoint
        }
    }
}

import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanExport
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanTables

struct DatabaseIndexTests {
    private static let conditions = [
        "id = 30000", "id = 30001", "id = 30000.0", "id > 65990", "id <= 9", "price = 12.5",
        "price < 0.2", "price >= 2199",
        "name = Ada", "name = n77", "loose = 7", "price = n/a",
    ]

    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    /// It has more rows than are counted at once, and values that SQLite compares otherwise than Rowan.
    private func database(rows: Int = 22_000, suffix: String = "") throws -> String {
        try TestDatabase(
            in: folder,
            """
            CREATE TABLE t(id INTEGER PRIMARY KEY, price REAL, name TEXT COLLATE NOCASE, loose)\(suffix);
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < \(rows))
            INSERT INTO t SELECT 3 * i, i / 10.0, 'n' || i, i FROM n;
            UPDATE t SET name = CASE id WHEN 30 THEN ' Ada' WHEN 2700 THEN 'Ada' || char(9) WHEN 4500 THEN 'ada' ELSE 'Ada' END,
                price = CASE id WHEN 30 THEN 'n/a' WHEN 2700 THEN NULL WHEN 4500 THEN 9e999 ELSE x'12' END,
                loose = CASE id WHEN 30 THEN '7' WHEN 2700 THEN ' 7.0' ELSE 7.0 END
            WHERE id IN (30, 2700, 4500, 15000);
            CREATE INDEX prices ON t(price DESC); CREATE INDEX names ON t(name, price); CREATE INDEX others ON t(loose);
            """
        ).path
    }

    private func request(_ condition: String) -> PlanRequest {
        var request = PlanRequest()
        request.conditions = [condition]
        return request
    }

    private func text(_ result: any QueryResult, of table: any Table) throws -> [String] {
        try [Export(result, of: table, style: ExportStyle(.csv)).text()]
            + result.findings.map(\.message)
    }

    /// The same cells, with no index behind them.
    private func copy(of table: any Table) throws -> any Table {
        var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
        try table.forEach(of: 0..<table.rowCount) { row, batch in
            for column in table.columns.indices {
                try builder.copyCell(of: batch, row: row, column: column)
            }
            builder.endRecord()
        }
        return BatchTable(builder.batch, schema: table.schema)
    }

    @Test(arguments: ["", " WITHOUT ROWID"]) func aCommandFindsByIndexWhatAScanDoes(suffix: String)
        throws
    {
        let path = try database(suffix: suffix)
        let plain = try copy(of: EditedFile(in: folder, path: path).table)
        for condition in Self.conditions {
            let source = try TableSource(opening: FileLocation(path), defersCounting: true)
            let answer = try source.answer(request(condition), isCounting: false, needsTypes: true)
            let expected = try plain.result(of: request(condition).query(among: plain.columns))
            #expect(
                try text(answer.rows, of: answer.table) == text(expected, of: plain), "\(condition)"
            )
            #expect(answer.table.columns == plain.columns)
            #expect((answer.table.rowCount < 100) == (condition != "price = n/a"), "\(condition)")
            #expect(
                source.status.isLoading == (suffix.isEmpty && condition != "price = n/a"),
                "\(condition)")
        }
    }

    @Test func editsCountWhetherOrNotTheyAreSaved() throws {
        let file = try EditedFile(in: folder, path: database(rows: 4000))
        func check() throws {
            let plain = try copy(of: file.table)
            for condition in ["price = 12.5", "name = Ada", "id > 11990", "loose = 7"] {
                let query = try request(condition).query(among: plain.columns)
                #expect(
                    try file.table.candidateRows(for: query.filters)?.numberCount ?? .max < 4000,
                    "\(condition)")
                #expect(
                    try text(file.table.result(of: query), of: file.table)
                        == text(plain.result(of: query), of: plain), "\(condition)")
            }
        }
        try file.set(3000, 1, "12.50")
        try file.set(124, 1, "1")
        try file.set(2600, 2, "Ada")
        try file.perform { try $0.deleting(file.records(9..<10)) }
        try check()
        try file.save()
        try check()
        file.history = EditHistory()
        try check()
    }

    @Test func aViewIsReadThoughCountingIsPutOff() throws {
        let path = try TestDatabase(in: folder, "CREATE VIEW v AS SELECT 1 AS n UNION SELECT 2")
            .path
        let source = try TableSource(opening: FileLocation(path), defersCounting: true)
        #expect(
            try source.answer(request("n > 1"), isCounting: true, needsTypes: false).rows.count == 1
        )
    }

    @Test func groupsAreCountedInThePassThatCountsTheRows() throws {
        let source = try TableSource(
            opening: FileLocation(database(rows: 40_000)), defersCounting: true)
        var query = Query()
        query.group = GroupColumn(2)
        let dictionary = try #require(
            SpeculativeScan(of: Plan(query, aggregate: .count), whileCounting: source.stored)
                .dictionary)
        #expect(dictionary.counts.reduce(0, +) == 40_000)
        #expect(dictionary.values.count == 40_000)
        #expect(source.status.phase == .complete)
        #expect(source.status.rowCount == 40_000)
    }
}

import Foundation
import ParquetFormat
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanExport
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanSQL
@testable import RowanSteps
@testable import RowanSupport
@testable import RowanTables

/// A new Parquet file has exactly what was typed, and all that was not edited.
struct ParquetSavingTests {
    private func file(_ query: String) throws -> EditedFile {
        try EditedFile(bytes: parquet(of: query), named: "in.parquet")
    }

    /// What DuckDB itself finds in the saved file, which the query calls `t`.
    private func saved(_ file: EditedFile, _ query: String = "FROM t") throws -> [[String]] {
        let copy = file.folder.path + "/out.parquet"
        _ = try file.source.save(
            file.history.current,
            SaveRequest(to: FileLocation(copy), isInPlace: false, expecting: nil))
        let database = try DuckDB()
        database.useUTC()
        return try database.rows(
            of: "WITH t AS (FROM '\(copy)') \(query)", progress: WorkProgress())
    }

    @Test(arguments: [
        ("DATE '2024-01-01'", "31/12/24", "2024-12-31"),
        ("DATE '2024-01-01'", "3 April 2024", "2024-04-03"),
        ("TIMESTAMP '2024-01-01'", "2024-03-01 10:00 pm", "2024-03-01 22:00:00"),
        ("TIMESTAMPTZ '2024-01-01'", "2024-07-01 10:00 BST", "2024-07-01 09:00:00+00"),
        (
            "'2024-01-01'::TIMESTAMPTZ_NS", "2024-07-01T10:00:00.123456789Z",
            "2024-07-01 10:00:00.123456789+00"
        ),
        ("1.5::DOUBLE", "10%", "0.1"), ("1.5::DOUBLE", "NaN", "nan"),
        ("1.25::DECIMAL(9, 2)", "1,200.500", "1200.50"),
        ("true", "no", "false"), ("[1.25]", "[1.5, null]", "[1.50, NULL]"),
        ("'{}'::JSON", #"{"a": 1.10}"#, #"{"a": 1.10}"#),
    ])
    func whatIsTypedIsReadByRowansRules(value: String, typed: String, stored: String) throws {
        let file = try file("SELECT \(value) AS v")
        try file.set(0, 0, typed)
        #expect(try saved(file) == [[stored]])
    }

    @Test(arguments: [
        ("DATE '2024-01-01'", "03/04/2024"), ("DATE '2024-01-01'", "2024-03"),
        ("1.5::DOUBLE", "9007199254740993"),
        ("1.5::DOUBLE", "1e400"), ("1", "007"), ("1::TINYINT", "300"), ("[1, 2]", #"["a"]"#),
        ("[1.25]", "[1.255]"),
        ("[{'a': 1, 'b': 'x'}]", #"[{"a":1,"c":5}]"#),
        ("[{'a': 1, 'b': 'x'}]", #"[{"a":1.5,"b":"x"}]"#),
    ])
    func whatWouldBeAlteredIsRefused(value: String, typed: String) throws {
        let file = try file("SELECT \(value) AS v")
        try file.set(0, 0, typed)
        #expect(failure { _ = try saved(file) }.contains("“\(typed)”"))
    }

    @Test func cellsThatWereNotEditedStayAsTheyWere() throws {
        let file = try file(
            """
            SELECT range AS id, '{"n":12345678901234567.89}'::JSON AS j, DATE '2024-01-01'::VARIANT AS v, MAP {{'a': range}: 2} AS m,
                if(range = 1, NULL, {'x': NULL::INT}) AS s, DATE '0044-03-15 (BC)' AS old FROM range(3)
            """)
        try file.set(2, 0, "9")
        try file.perform { try $0.deleting(file.records(0..<1)) }
        let rest = [#"{"n":12345678901234567.89}"#, "DATE", "0044-03-15 (BC)"]
        #expect(
            try saved(
                file, "SELECT id, map_keys(m)[1].a, s IS NULL, j, variant_typeof(v), old FROM t")
                == [["1", "1", "true"] + rest, ["9", "2", "false"] + rest])
    }

    @Test func namesThatDifferOnlyInCaseAreKept() throws {
        let source = try TableSource.opening("x,X\n1,2\n")
        let table = source.table(with: Edits())
        let bytes = Locked<[UInt8]>([])
        try Export(Arrangement(table), of: table, style: ExportStyle(writer: .parquet)).run {
            more in bytes.withLock { $0 += more }
        }
        let file = try EditedFile(bytes: bytes.value, named: "in.parquet")
        #expect(try file.source.table() == [["x", "X"], ["1", "2"]])
        try file.set(0, 1, "3")
        #expect(
            try saved(
                file,
                "SELECT name FROM parquet_schema('\(file.folder.path)/out.parquet') WHERE type IS NOT NULL"
            ) == [["x"], ["X"]])
    }

    private func frameOfYears() throws -> EditedFile {
        let pandas =
            #"{"columns":[],"index_columns":[{"kind":"range","name":"year","start":2020,"step":1,"stop":2023}]}"#
        let options =
            ", KV_METADATA {pandas: '\(pandas)', \"ARROW:schema\": 'QQ==', source: 'census'}"
        return try EditedFile(
            bytes: parquet(of: "SELECT range AS v FROM range(3)", options: options),
            named: "in.parquet")
    }

    private func savedMetadata(of file: EditedFile) throws -> [[String]] {
        try saved(
            file,
            "SELECT decode(key), decode(value) FROM parquet_kv_metadata('\(file.folder.path)/out.parquet') ORDER BY 1"
        )
    }

    @Test func metadataThatIsStillTrueIsKept() throws {
        let file = try frameOfYears()
        try file.set(0, 0, "9")
        let metadata = try savedMetadata(of: file)
        #expect(metadata.map { $0[0] } == ["ARROW:schema", "pandas", "source"])
        #expect(metadata.joined().joined().contains(#""name":"year","start":2020"#))
    }

    @Test func aRangeOfLabelsBecomesAColumnOnceTheRowsChange() throws {
        let file = try frameOfYears()
        try file.perform { try $0.deleting(file.records(1..<2)) }
        #expect(try saved(file, "SELECT year, v FROM t") == [["2020", "0"], ["2022", "2"]])
        let metadata = try savedMetadata(of: file)
        #expect(metadata.map { $0[0] } == ["pandas", "source"])
        #expect(metadata.joined().joined().contains(#""index_columns":["year"]"#))
    }

    @Test func aQuerySelectsAListOfZonedNanoseconds() throws {
        let file = try file("SELECT ['2024-01-01 00:00:00.123456789Z'::TIMESTAMPTZ_NS] AS l")
        let query = SQLQuery(
            "select len(l), l[1] from (from t)",
            over: [SQLTable(name: "t", ref: TableRef("t", source: file.source))])
        let whole = SQLQuery(
            "from t", over: [SQLTable(name: "t", ref: TableRef("t", source: file.source))])
        #expect(try whole.run(in: DuckDB(), progress: WorkProgress()).table.rowCount == 1)
        #expect(
            try EditedTable(query.run(in: DuckDB(), progress: WorkProgress()).table).cells()
                == [["1", "2024-01-01 00:00:00.123456789+00"]])
    }

    @Test func aNewCellWithNoValueIsNull() throws {
        let file = try file("FROM (VALUES (1, 'a'), (2, NULL), (3, '')) t(id, s)")
        try file.apply(ComputeColumn(named: "u", as: "upper(s)"))
        let other = try EditedFile("id,w\n1,x\n").table
        try file.apply(LookUp(in: other.ref, on: [KeyPair(0, equals: "#1")], taking: ["#2"]))
        #expect(
            try saved(file, "SELECT u IS NULL, w IS NULL FROM t") == [
                ["false", "false"], ["true", "true"], ["false", "true"],
            ])
    }

    @Test func anExportKeepsLongNumbersCodesAndSpaces() throws {
        let file = try EditedFile(
            "n,t,id,w\n900719925474099.31,10:00:00.123456789,7, \n0.0000000000001,11:00,8,a\n")
        try file.set(1, 2, "007")
        let bytes = Locked<[UInt8]>([])
        try Export(Arrangement(file.table), of: file.table, style: ExportStyle(writer: .parquet))
            .run { more in bytes.withLock { $0 += more } }
        #expect(
            try TableSource.opening(bytes: bytes.value, named: "a.parquet").allRecords() == [
                ["900719925474099.3100000000000", "10:00:00.123456789", "7", " "],
                ["0.0000000000001", "11:00:00", "007", "a"],
            ])
    }

    @Test func aQueryFindsNaNBeforeAndAfterAnEdit() throws {
        let file = try file(
            "SELECT range AS id, ['1.5', 'nan', '0.1']::DOUBLE[] AS l, l[range + 1] AS x FROM range(3)"
        )
        for _ in 0..<2 {
            let query = SQLQuery(
                "select id from t where isnan(x)",
                over: [
                    SQLTable(
                        name: "t",
                        ref: TableRef("t", source: file.source, edits: file.history.current))
                ])
            #expect(
                try EditedTable(query.run(in: DuckDB(), progress: WorkProgress()).table).cells()
                    == [["1"]])
            try file.set(0, 2, "2.5")
        }
    }
}

import Foundation
import TestSupport
import Testing

/// Their values arrive with the types that they have, in the formats that store one.
struct MergingTypesTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    @discardableResult
    private func python(_ program: String, _ arguments: String...) throws -> String {
        let run = try Program(["/usr/bin/python3", "-c", "import sys\n" + program] + arguments)
        try #require(run.status == 0, "\(run.errors)")
        return run.output
    }

    private func database(_ name: String, _ script: String) throws -> String {
        let path = folder.path + "/\(name).db"
        try python(
            "import sqlite3; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])", path, script)
        return path
    }

    /// The values are those of a Python list, which become a column beside an id.
    private func workbook(_ name: String, _ values: String) throws -> String {
        let path = folder.path + "/\(name).xlsx"
        try python(
            """
            import openpyxl; from datetime import date
            book = openpyxl.Workbook(); book.active.append(['id', 'v'])
            for row in enumerate([\(values)], 1): book.active.append(row)
            book.save(sys.argv[1])
            """, path)
        return path
    }

    private func parquet(_ name: String, _ columns: String) throws -> String {
        let path = folder.path + "/\(name).parquet"
        let source = try folder.write("id\n1\n2\n", to: "ids.csv")
        let run = try rowan("sql", "SELECT id, \(columns) FROM ids", source, "-o", path)
        try #require(run.status == 0, "\(run.errors)")
        return path
    }

    @Test func aDatabaseTakesTheirTypesWhateverItsViewsShow() throws {
        let start = """
            CREATE TABLE t(id INTEGER PRIMARY KEY, v); CREATE VIEW w AS SELECT * FROM t;
            INSERT INTO t VALUES (1, 10), (2, 20), (3, 'word'), (4, 4), (5, '5'), (6, 6);
            """
        let base = try database("base", start)
        let theirs = try database(
            "theirs",
            start
                + "REPLACE INTO t VALUES (1, '30'), (2, '20'), (3, 7), (4, ''), (5, 5), (7, '1.10'), (8, 2.0)"
        )
        let ours = try database("ours", start + "UPDATE t SET v = 60 WHERE id = 6")
        #expect(try rowan("merge", base, ours, theirs, "-o", ours).errors == "")
        #expect(
            try python(
                "import sqlite3; print([v for v, in sqlite3.connect(sys.argv[1]).execute('SELECT v FROM t')])",
                ours) == "['30', '20', 7, '', 5, 60, '1.10', 2.0]\n")
    }

    @Test func aValueThatOurColumnWouldConvertIsRefused() throws {
        let files = try ["INTEGER", "TEXT"].map {
            try database($0, "CREATE TABLE t(id, v \($0)); INSERT INTO t VALUES ('a', 7)")
        }
        let run = try rowan("merge", files[0], files[0], files[1], "-o", folder.path + "/out.db")
        #expect(run.errors.contains("would store the text “7” as a number"))
    }

    @Test func theirChangeToAViewIsRefused() throws {
        let files = try ["1", "2"].map {
            try database($0, "CREATE TABLE t(id); CREATE VIEW w AS SELECT \($0) FROM t")
        }
        let run = try rowan("merge", files[0], files[0], files[1], "-o", folder.path + "/out.db")
        #expect(run.errors.contains("the view “w”"))
    }

    @Test func aWorkbookTakesTheirTypes() throws {
        let base = try workbook("base", "1, 7, 'word', '8', date(2020, 1, 1), 'x', None")
        let theirs = try workbook("theirs", "'1.10', '7', date(2024, 5, 6), 8, 3, True, None, '9'")
        let result = folder.path + "/out.xlsx"
        #expect(try rowan("merge", base, base, theirs, "-o", result).status == 0)
        let program =
            "import openpyxl; print([c.value for c in openpyxl.load_workbook(sys.argv[1]).active['B']])"
        #expect(try python(program, result) == python(program, theirs))
    }

    @Test func aDateIsRefusedByAWorkbookWithNoFormatForIt() throws {
        let base = try workbook("base", "1, 'word'")
        let theirs = try workbook("theirs", "1, date(2024, 5, 6)")
        let run = try rowan("merge", base, base, theirs, "-o", folder.path + "/out.xlsx")
        #expect(run.errors.contains("Cell B3"))
        #expect(run.status == 2)
    }

    @Test func parquetKeepsTheTypeOfTheirNewColumnAndRefusesAChangedOne() throws {
        let base = try parquet("base", "5::INTEGER AS n")
        let added = try parquet("added", "5::INTEGER AS n, 1.5::DOUBLE AS x")
        let result = folder.path + "/out.parquet"
        #expect(try rowan("merge", base, base, added, "-o", result).status == 0)
        #expect(try rowan("sql", "SELECT typeof(x) FROM out", result).output.contains("DOUBLE"))
        let retyped = try parquet("retyped", "'5' AS n")
        #expect(
            try rowan("merge", base, base, retyped, "-o", result).errors.contains(
                "“n” the type VARCHAR"))
    }
}

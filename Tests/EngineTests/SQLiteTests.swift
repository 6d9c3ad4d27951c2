import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanSupport
@testable import RowanTables

struct SQLiteTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    @Test func oddNamesAndEveryKindOfValueAreRead() throws {
        let sql = #"""
            CREATE TABLE "a ""b"" ;--"("select", "x y", rowid);
            INSERT INTO "a ""b"" ;--" VALUES (9223372036854775807, 0.1 + 0.2, ''), (NULL, 'a' || char(0) || 'b', x'89504E47');
            """#
        let source = try TableSource.opening(
            path: TestDatabase(in: folder, named: "odd ?#%.csv", sql).path)
        #expect(
            try source.table() == [
                ["select", "x y", "rowid"], ["9223372036854775807", "0.30000000000000004", ""],
                ["", "a\0b", "89504E47"],
            ])
        #expect(try source.record(at: 1).fields.map(\.kind) == [.null, .text, .blob])
        #expect(
            try source.record(at: 0).fields[2].kind == .text
                && source.status.columns[2].type == .image)
    }

    @Test(arguments: [
        "CREATE TABLE t(a, b)", "CREATE TABLE t(a, b, PRIMARY KEY(a, b)) WITHOUT ROWID",
        "CREATE TABLE t(a, b, PRIMARY KEY(a DESC, b)) WITHOUT ROWID",
        "CREATE TABLE t(a, b, PRIMARY KEY(a COLLATE NOCASE DESC, b DESC)) WITHOUT ROWID",
        "CREATE TABLE t(a, b, rowid, _rowid_, oid)",
    ])
    func everyRowIsReadOnceWhateverTheKey(schema: String) throws {
        let sql =
            "\(schema); \(TestDatabase.counting(to: 5000)) INSERT INTO t(a, b) SELECT char(65 + i % 3 * 33), i FROM n; DELETE FROM t WHERE b % 7 = 0"
        let records = try TableSource.opening(path: TestDatabase(in: folder, sql).path).allRecords()
        #expect(records.compactMap { Int($0[1]) }.sorted() == (1...5000).filter { $0 % 7 != 0 })
    }

    @Test func viewsAreListedAfterTablesAndEvenAnEndlessOneOpens() throws {
        let sql =
            "CREATE TABLE t(a); CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i, NULL FROM n"
        let source = try TableSource.opening(path: TestDatabase(in: folder, sql).path) {
            $0.table = "ENDLESS"
        }
        #expect(source.status.tables == ["t", "endless"])
        #expect(source.status.isLoading)
        #expect(try source.record(at: 1500).fields == [Field("1501"), Field("", kind: .null)])
    }

    @Test(arguments: ["DELETE", "WAL"])
    func lookingChangesNothingAndLeavesNoFile(journal: String) throws {
        let path = try TestDatabase(
            in: folder,
            "PRAGMA journal_mode = \(journal); CREATE TABLE t(a); INSERT INTO t VALUES (1)"
        ).path
        let before = try Data(contentsOf: URL(filePath: path))
        #expect(try TableSource.opening(path: path).allRecords() == [["1"]])
        #expect(try Data(contentsOf: URL(filePath: path)) == before)
        #expect(try FileManager.default.contentsOfDirectory(atPath: folder.path) == ["data.sqlite"])
    }

    @Test func theLogIsSeenAndNoLockIsHeld() throws {
        let writer = try TestDatabase(
            in: folder,
            "PRAGMA journal_mode = WAL; CREATE TABLE t(a); INSERT INTO t VALUES (1); BEGIN; INSERT INTO t VALUES (2)"
        )
        let source = try TableSource.opening(path: writer.path)
        #expect(try source.allRecords() == [["1"]])
        // Leaving WAL mode takes the database for one connection alone.
        try writer.run("COMMIT; PRAGMA journal_mode = DELETE")
        #expect(!FileManager.default.fileExists(atPath: writer.path + "-wal"))
        #expect(source.status.rowCount == 1)
    }

    @Test func rowsDeletedByAnotherProgramAreNoticed() throws {
        let writer = try TestDatabase(
            in: folder,
            "CREATE TABLE t(a); \(TestDatabase.counting(to: 1900)) INSERT INTO t SELECT i FROM n")
        let source = try TableSource.opening(path: writer.path)
        try writer.run("DELETE FROM t WHERE a = 2")
        #expect(throws: DataError.fileChanged) { try source.stored.batch(containing: 0) }
    }

    @Test func foreignKeysLeadToTheirRecords() throws {
        let sql = """
            CREATE TABLE a(bed, slot, FOREIGN KEY(bed, slot) REFERENCES plot); INSERT INTO a VALUES ('o''k', 2), ('gone', 1);
            CREATE TABLE plot(x, y, seed REFERENCES seed(code), PRIMARY KEY(x, y)); INSERT INTO plot VALUES ('o''k', 1, '7'), ('o''k', 2, '007');
            CREATE TABLE seed(code TEXT UNIQUE, name); INSERT INTO seed VALUES ('7', 'dill'), ('007', 'kale');
            """
        let source = try TableSource.opening(path: TestDatabase(in: folder, sql).path)
        let key = try #require(source.status.columns[1].foreignKey)
        let plot = try #require(try source.follow(key, from: source.record(at: 0)))
        #expect(
            try source.follow(#require(plot.columns[2].foreignKey), from: plot)?.fields[1].text
                == "kale")
        #expect(throws: DataError.noSuchRecord(table: "plot")) {
            try source.follow(key, from: source.record(at: 1))
        }
    }

    @Test func aDamagedDatabaseIsRefused() {
        #expect {
            try TableSource.opening("SQLite format 3\0" + String(repeating: "x", count: 900))
        } throws: { "\($0)".contains("SQLite says") }
    }
}

import Foundation
import TestSupport
import Testing

@testable import Records

struct DatabaseSavingTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
    }

    private func open(_ sql: String, table: String = "t") throws -> (TestDatabase, EditedFile) {
        let database = try TestDatabase(in: folder, sql)
        return (database, try EditedFile(in: folder, path: database.path) { $0.table = table })
    }

    private func rows(_ sql: String, in file: EditedFile) throws -> [String] {
        try Database(file.version.location).read { try $0.texts(sql) }.map {
            $0.joined(separator: " ")
        }
    }

    @Test func textIsBoundAndTheWholeKeyFindsTheRow() throws {
        let (_, file) = try open(
            """
            CREATE TABLE t(a, b, "no""te", PRIMARY KEY(a, b)) WITHOUT ROWID;
            INSERT INTO t VALUES (1, 1, 'x'), (1, 2, 'x'), (2, 1, 'x')
            """)
        try file.set(1, 2, "'); DROP TABLE t; --")
        try file.save()
        #expect(
            try rows("SELECT * FROM t", in: file) == ["1 1 x", "1 2 '); DROP TABLE t; --", "2 1 x"])
    }

    @Test func twinsAreToldApartAndValuesKeepTheirKind() throws {
        let (_, file) = try open("CREATE TABLE t(n, s); INSERT INTO t VALUES (1, '1'), (1, '1')")
        try file.set(1, 0, "2")
        try file.set(1, 1, "007")
        try file.perform { try $0.setting(.null, column: 1, of: file.records(0..<1)) }
        try file.save()
        #expect(try rows("SELECT quote(n), quote(s) FROM t", in: file) == ["1 NULL", "2 '007'"])
    }

    @Test(arguments: [("b", "UNIQUE"), ("bad", "CHECK")])
    func aBrokenConstraintIsNamedAndSavesNothing(value: String, word: String) throws {
        let (_, file) = try open(
            """
            CREATE TABLE t(name UNIQUE ON CONFLICT REPLACE CHECK(name != 'bad'));
            INSERT INTO t VALUES ('a'), ('b'), ('c')
            """)
        try file.set(0, 0, "fine")
        try file.set(2, 0, value)
        #expect(failure { try file.save() }.contains(word) && file.history.hasUnsavedChanges)
        #expect(try rows("SELECT * FROM t ORDER BY rowid", in: file) == ["a", "b", "c"])
    }

    @Test func aBusyDatabaseIsNamedAndCanBeSavedLater() throws {
        let (other, file) = try open("CREATE TABLE t(a); INSERT INTO t VALUES ('old')")
        try file.set(0, 0, "new")
        try other.run("BEGIN IMMEDIATE")
        #expect(failure { try file.save() }.contains("busy"))
        try other.run("ROLLBACK")
        try file.save()
        #expect(try rows("SELECT * FROM t", in: file) == ["new"])
    }

    @Test func viewsAndComputedColumnsAreReadOnly() throws {
        let (database, view) = try open(
            "CREATE TABLE t(a, b AS (a * 2)); INSERT INTO t VALUES (1); CREATE VIEW v AS SELECT * FROM t",
            table: "v")
        #expect(failure { try view.set(0, 0, "2") }.contains("read-only"))
        let file = try EditedFile(in: folder, path: database.path)
        #expect(failure { try file.set(0, 1, "2") }.contains("computes"))
        try file.set(0, 0, "4")
        try file.save()
        #expect(try file.table.cells() == [["4", "8"]] && !file.history.hasUnsavedChanges)
    }

    @Test func aNewRowShowsTheKeyAndDefaultThatItGot() throws {
        let (_, file) = try open(
            "CREATE TABLE t(id INTEGER PRIMARY KEY, s DEFAULT 'new'); INSERT INTO t VALUES (7, 'a')"
        )
        try file.perform { try $0.insertingRow(at: 1) }
        try file.perform { try $0.duplicating(file.records(0..<1)) }
        try file.save()
        #expect(
            try Set(file.table.cells().map { $0.joined(separator: " ") }) == [
                "7 a", "8 new", "9 a",
            ])
    }

    @Test func aDeletionThatCascadesNeedsConsent() throws {
        let (_, file) = try open(
            """
            CREATE TABLE t(id INTEGER PRIMARY KEY); INSERT INTO t VALUES (1), (2);
            CREATE TABLE lines(t REFERENCES t ON DELETE CASCADE); INSERT INTO lines VALUES (1)
            """)
        try file.perform { try $0.deleting(file.records(0..<1)) }
        #expect(failure { try file.save() }.contains("rows of lines"))
        #expect(try rows("SELECT * FROM lines", in: file) == ["1"])
        try file.save { $0.consents = [.changesOtherRows] }
        #expect(try rows("SELECT * FROM lines", in: file) == [])
    }

    @Test func saveAsLeavesTheOriginalAndGoesOnInTheCopy() throws {
        let (database, file) = try open("CREATE TABLE t(a); INSERT INTO t VALUES ('old'), ('old')")
        try file.set(0, 0, "one")
        try file.save {
            $0 = SaveRequest(
                to: FileLocation(folder.path + "/copy"), isInPlace: false, expecting: nil)
        }
        try file.set(1, 0, "two")
        try file.save()
        #expect(try rows("SELECT * FROM t", in: file) == ["one", "two"])
        #expect(try Document.opening(path: database.path).allRecords() == [["old"], ["old"]])
    }

    @Test func aSchemaThatUsesJSONOpensAndABlobSetToItsOwnDigitsStays() throws {
        let (_, file) = try open(
            "CREATE TABLE t(b, j, x AS (json_extract(j, '$.x'))); INSERT INTO t VALUES (x'00FF', '{\"x\": 1}')"
        )
        try file.set(0, 0, "00FF")
        #expect(try file.table.cells()[0][2] == "1" && !file.history.hasUnsavedChanges)
    }

    @Test func aRowAndItsChildAreDeletedTogether() throws {
        let (_, file) = try open(
            "CREATE TABLE t(id INTEGER PRIMARY KEY, p REFERENCES t ON DELETE CASCADE); INSERT INTO t VALUES (1, NULL), (2, 1), (3, NULL)"
        )
        try file.perform { try $0.deleting(file.records(0..<2)) }
        try file.save { $0.consents = [.changesOtherRows] }
        #expect(try rows("SELECT id FROM t", in: file) == ["3"])
    }
}

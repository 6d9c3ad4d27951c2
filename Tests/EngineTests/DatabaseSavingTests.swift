import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles
@testable import RowanTables
@testable import SQLiteFormat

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
        #expect(failure { try file.save() }.contains(word))
        #expect(file.history.hasUnsavedChanges)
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
        #expect(try TableSource.opening(path: database.path).allRecords() == [["old"], ["old"]])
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

    @Test(arguments: [
        ("REAL", "0.1", "real 0.1"), ("NUMERIC", "1.50", "real 1.5"), ("INTEGER", "", "null NULL"),
        ("TEXT", "", "text ''"),
        ("DATE", "", "null NULL"), ("BLOB", "00FF", "blob X'00FF'"),
        ("TEXT_ENUM", "007", "text '007'"),
    ])
    func aValueIsStoredAsItsColumnDeclares(type: String, text: String, stored: String) throws {
        let (_, file) = try open(
            "CREATE TABLE t(v \(type)); INSERT INTO t VALUES (\(type == "BLOB" ? "x'01'" : "5"))")
        try file.set(0, 0, text)
        try file.save()
        #expect(try rows("SELECT typeof(v), quote(v) FROM t", in: file) == [stored])
    }

    @Test(arguments: [("STRING", "00420"), ("INTEGER", "12345678901234567890")])
    func aValueThatAffinityWouldDamageNeedsConsent(type: String, text: String) throws {
        let (_, file) = try open("CREATE TABLE t(v \(type)); INSERT INTO t VALUES (5)")
        try file.set(0, 0, text)
        #expect(
            try failure { try file.save() }.contains(text)
                && rows("SELECT v FROM t", in: file) == ["5"])
        try file.save { $0.consents = [.altersValue] }
        #expect(try rows("SELECT v FROM t", in: file) != ["5"])
    }

    @Test func childrenDoNotPassToANewRow() throws {
        let (_, file) = try open(
            """
            CREATE TABLE t(id INTEGER PRIMARY KEY, name); INSERT INTO t VALUES (1, 'a'), (2, 'b');
            CREATE TABLE lines(t REFERENCES t DEFERRABLE INITIALLY DEFERRED); INSERT INTO lines VALUES (2)
            """)
        try file.perform { try $0.deleting(file.records(1..<2)) }
        try file.perform { try $0.insertingRow(at: 1) }
        #expect(failure { try file.save() }.contains("foreign key"))
        #expect(try rows("SELECT * FROM t", in: file) == ["1 a", "2 b"])
    }

    @Test func aNewViolationDoesNotCancelAnOldOneAndIsNamed() throws {
        let (_, file) = try open(
            "CREATE TABLE p(id INTEGER PRIMARY KEY); INSERT INTO p VALUES (1); CREATE TABLE t(owner REFERENCES p); INSERT INTO t VALUES (8), (1)"
        )
        try file.set(0, 0, "1")
        try file.set(1, 0, "9")
        let message = failure { try file.save() }
        #expect(message.contains("row 2") && message.contains("owner"), "\(message)")
    }

    @Test func anUpdateThatCascadesNeedsConsentAndAReopening() throws {
        let (_, file) = try open(
            "CREATE TABLE t(k TEXT PRIMARY KEY, up REFERENCES t ON UPDATE CASCADE); INSERT INTO t VALUES ('a', NULL), ('b', 'a')"
        )
        try file.set(0, 0, "z")
        #expect(failure { try file.save() }.contains("rows of t"))
        #expect(try file.save { $0.consents = [.changesOtherRows] }.needsReopening)
        #expect(try rows("SELECT up FROM t WHERE k = 'b'", in: file) == ["z"])
    }

    @Test(arguments: [
        "CREATE TABLE t(a, conflict); CREATE TABLE log(a UNIQUE); INSERT INTO log VALUES (1); CREATE TRIGGER g AFTER UPDATE ON t BEGIN INSERT OR IGNORE INTO log VALUES (1); END",
        "CREATE TABLE p(name); CREATE TABLE t(a, p REFERENCES p(name))",
        "CREATE TABLE t(a, \((1..<2000).map { "c\($0)" }.joined(separator: ",")))",
    ])
    func anOddTableIsStillSaved(schema: String) throws {
        let (_, file) = try open(schema + "; INSERT INTO t(a) VALUES ('old')")
        try file.set(0, 0, "new")
        try file.perform { try $0.duplicating(file.records(0..<1)) }
        try file.save()
        #expect(try rows("SELECT a FROM t", in: file) == ["new", "new"])
    }

    @Test func aPathThatStartsWithTwoSlashesIsAPath() throws {
        let (_, file) = try open("CREATE TABLE t(a); INSERT INTO t VALUES ('old')")
        try file.set(0, 0, "new")
        try file.save {
            $0 = SaveRequest(
                to: FileLocation("/" + folder.path + "/copy"), isInPlace: false, expecting: nil)
        }
        #expect(try TableSource.opening(path: folder.path + "/copy").allRecords() == [["new"]])
    }
}

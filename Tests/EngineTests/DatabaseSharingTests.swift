import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles
@testable import RowanTables
@testable import SQLiteFormat

/// A database that other programs use too, or have left in an odd state.
struct DatabaseSharingTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    /// Locks are between processes, so the other writer has to be one.
    private func setFirstCell(of path: String, to text: String) throws -> Program {
        try Program([Program.buildFolder + "/rowan", "edit", path, "--set", "1:#1=" + text])
    }

    @Test func openingTheFileAgainDropsNoLock() throws {
        let path = try TestDatabase(in: folder, "CREATE TABLE t(a); INSERT INTO t VALUES ('old')")
            .path
        let connection = try Connection(FileLocation(path), access: .readWrite)
        try connection.run("BEGIN IMMEDIATE")
        #expect(try TableSource.opening(path: path).allRecords() == [["old"]])
        #expect(try setFirstCell(of: path, to: "theirs").errors.contains("busy"))
        try connection.run("ROLLBACK")
    }

    @Test func aSnapshotOfAnIdleWALDatabaseSeesNoCommitFromOutside() throws {
        let path = try TestDatabase(
            in: folder, "PRAGMA journal_mode = WAL; CREATE TABLE t(a); INSERT INTO t VALUES ('old')"
        ).path
        let seen = try Database(FileLocation(path)).readSnapshot { connection in
            try connection.run("SELECT count(*) FROM sqlite_schema")
            #expect(try setFirstCell(of: path, to: "theirs").status == 0)
            return try connection.texts("SELECT a FROM t")
        }
        #expect(seen == [["old"]])
        #expect(try TableSource.opening(path: path).allRecords() == [["theirs"]])
    }

    @Test func aHotJournalIsNamedAndRolledBackOnlyWhenAsked() throws {
        let live = try TestDatabase(
            in: folder,
            "CREATE TABLE t(a); \(TestDatabase.counting(to: 9000)) INSERT INTO t SELECT 'old' FROM n; PRAGMA cache_size = 1; BEGIN; UPDATE t SET a = 'half done'"
        )
        let path = folder.path + "/crashed"
        for ending in ["", "-journal"] {
            _ = try Program(["cp", live.path + ending, path + ending])
        }
        #expect(failure { _ = try TableSource.opening(path: path) }.contains("hot journal"))
        #expect(
            try Set(TableSource.opening(path: path) { $0.rollsBack = true }.allRecords()) == [
                ["old"]
            ])
        withExtendedLifetime(live) {}
    }

    @Test func anUnreadableFirstTableDoesNotHideTheOthers() throws {
        let path = try TestDatabase(
            in: folder,
            """
            CREATE TABLE b(x); INSERT INTO b VALUES (1); PRAGMA writable_schema = ON;
            INSERT INTO sqlite_schema VALUES ('table', 'a', 'a', 0, 'CREATE VIRTUAL TABLE a USING missing(x)')
            """
        ).path
        let source = try TableSource.opening(path: path)
        #expect(try source.allRecords() == [["1"]] && source.status.tables == ["b", "a"])
    }

    @Test func aTableThatIsOnlyNamedLikeAShadowIsListed() throws {
        let path = try TestDatabase(
            in: folder,
            "CREATE TABLE notes_content(body); CREATE VIRTUAL TABLE notes USING fts5(body, content='notes_content')"
        ).path
        #expect(
            try TableSource.opening(path: path).waitUntilCounted().tables == [
                "notes_content", "notes",
            ])
    }
}

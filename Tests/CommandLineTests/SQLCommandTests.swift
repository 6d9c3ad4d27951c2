import Foundation
import TestSupport
import Testing

struct SQLCommandTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    @Test func tablesGoByTheirFilesOrTheirOwnNames() throws {
        let database = try TestDatabase(
            in: folder,
            "CREATE TABLE a(k, v); CREATE TABLE b(k); INSERT INTO a VALUES (1, ''), (2, NULL); INSERT INTO b VALUES (1), (2)"
        )
        let text = try folder.write("k,w\n1,007\n2,8\n", to: "my list.csv.txt")
        let run = try rowan(
            "sql",
            "select w, v is null as lacks from a join data.b using (k) join x using (k) order by k",
            database.path, "x=" + text)
        #expect(run.output == "w,lacks\r\n007,false\r\n8,true\r\n")
        #expect(run.errors.isEmpty)
        #expect(
            try rowan("sql", "from data", database.path).errors.contains("This is the table “a”"))
        #expect(try rowan("sql", "from data", database.path, folder.write("k\n")).status == 2)
    }

    @Test func anErrorSaysWhereItIs() throws {
        let run = try rowan("sql", "select k,\n  nope from data", folder.write("k\n1\n"))
        #expect(run.status == 1)
        #expect(run.errors.hasSuffix("(line 2, character 3)\n"))
    }

    @Test func theResultNeverReplacesAFileThatItReads() throws {
        let file = try folder.write("k\n1\n")
        #expect(
            try rowan("sql", "select 2", file, "-o", file).status == 1
                && contents(of: file) == "k\n1\n")
    }

    @Test func noChildOutlivesRowan() throws {
        let script = """
            "$0" sql 'select sum(hash(range)) from range(1000000000000)' & parent=$!
            until child=$(cat /proc/$parent/task/*/children) && [ -n "$child" ]; do sleep 0.05; done
            sleep 0.5; kill -9 $parent
            for turn in $(seq 100); do grep -qs '^State:.[RSD]' /proc/${child% }/status || exit 0; sleep 0.1; done
            kill -9 $child; exit 1
            """
        #expect(try Program(["bash", "-c", script, Program.buildFolder + "/rowan"]).status == 0)
    }
}

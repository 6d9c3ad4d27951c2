import Foundation
import TestSupport
import Testing

/// What the commands write, where they write it, and what they say of it.
struct OutputTests {
    private let folder: TemporaryFolder
    private let file: String

    init() throws {
        folder = try TemporaryFolder()
        file = try folder.write("k,v\n a,\"1\"\nb,2\n")
    }

    private func path(_ name: String) -> String { folder.path + "/" + name }

    private func text(of name: String) throws -> String {
        try String(contentsOfFile: path(name), encoding: .utf8)
    }

    private func format(of name: String) throws -> String? {
        // Under a name that says nothing, only the content can tell.
        try FileManager.default.moveItem(atPath: path(name), toPath: path("unnamed"))
        defer { unlink(path("unnamed")) }
        let info = try JSONSerialization.jsonObject(
            with: Data(rowan("info", path("unnamed")).output.utf8))
        return (info as? [String: Any])?["format"] as? String
    }

    private func names() throws -> [String] {
        try FileManager.default.contentsOfDirectory(atPath: folder.path).sorted()
    }

    /// Sends a command a signal as soon as it `isBusy`, and waits for its end.
    private func interrupt(
        _ arguments: [String], with number: Int32, environment: [String] = [],
        once isBusy: () throws -> Bool
    ) throws -> Process {
        let process = Process()
        process.executableURL = URL(filePath: "/usr/bin/env")
        process.arguments =
            ["--default-signal"] + environment + [Program.buildFolder + "/rowan"] + arguments
        try process.run()
        while process.isRunning, try !isBusy() { usleep(1000) }
        try #require(process.isRunning)
        kill(process.processIdentifier, number)
        while process.isRunning { usleep(1000) }
        return process
    }

    /// What a terminal is sent, on standard output and standard error together.
    private func shownOnTerminal(_ arguments: [String]) throws -> String {
        let line = ([Program.buildFolder + "/rowan"] + arguments).map { "'\($0)'" }
        return try Program([
            "NO_COLOR=1", "script", "-qec", line.joined(separator: " "), "/dev/null",
        ]).output
    }

    @Test(arguments: [
        ("o.json", "json"), ("o.TSV", "tsv"), ("o.ndjson", "jsonl"), ("o.xlsx", "xlsx"),
        ("o.jsonl.gz", "jsonl"), ("o.txt", "csv"),
    ])
    func theNameDecidesTheFormatInEveryCommand(name: String, expected: String) throws {
        let commands = [
            ["export", file], ["edit", file, "--trim", "k"], ["merge", file, file, file],
            ["pivot", file, "--by", "k", "--total", "count"], ["sql", "FROM data", file],
        ]
        for command in commands {
            let run = try rowan(command + ["-o", path(name)])
            try #require(run.status == 0, "\(run.errors)")
            let start = try Data(contentsOf: URL(filePath: path(name))).prefix(2)
            #expect(start.elementsEqual([0x1F, 0x8B]) == name.hasSuffix(".gz"), "\(command)")
            #expect(try format(of: name) == expected, "\(command)")
        }
    }

    @Test func anEditIsConvertedWithItsChanges() throws {
        _ = try rowan("edit", file, "--trim", "k", "-o", path("o.jsonl"))
        #expect(try text(of: "o.jsonl") == "{\"k\":\"a\",\"v\":1}\n{\"k\":\"b\",\"v\":2}\n")
    }

    @Test(arguments: [("o.csv", []), ("o.bak", []), ("o.json", ["--to", "csv"])])
    func anEditInTheSameFormatKeepsTheOtherBytes(name: String, options: [String]) throws {
        _ = try rowan(["edit", file, "--trim", "k", "-o", path(name)] + options)
        #expect(try text(of: name) == "k,v\na,\"1\"\nb,2\n")
    }

    @Test func tabsInAFileNamedCSVStayInItsCopy() throws {
        let tabs = try folder.write("k\tv\na\t1\n", to: "tabs.csv")
        _ = try rowan("edit", tabs, "--set", "1:v=2", "-o", path("o.csv"))
        #expect(try text(of: "o.csv") == "k\tv\na\t2\n")
    }

    @Test func aFileIsNotConvertedWhereItIs() throws {
        #expect(try rowan("edit", file, "--trim", "k", "--to", "json").status == 1)
        #expect(try text(of: "data.csv") == "k,v\n a,\"1\"\nb,2\n")
    }

    @Test(arguments: ["o.ods", "o.sqlite", "o.pdf"])
    func aNameForAFormatThatIsNotWrittenIsRefused(name: String) throws {
        #expect(try rowan("export", file, "-o", path(name)).status == 2)
        #expect(try rowan("edit", file, "--trim", "k", "-o", path(name)).status == 1)
        #expect(access(path(name), F_OK) != 0)
    }

    @Test(arguments: ["new.csv", "new.parquet"]) func aFileThatOnlyTheyHaveIsConverted(name: String)
        throws
    {
        _ = try rowan("export", file, "--columns", "v", "-o", path(name))
        _ = try rowan("merge", "/dev/null", "/dev/null", path(name), "-o", path("o.jsonl"))
        #expect(try text(of: "o.jsonl") == "{\"v\":1}\n{\"v\":2}\n")
    }

    @Test func aConflictIsNotConverted() throws {
        let versions = try ["1", "2", "3"].map {
            try folder.write("k,v\na,\($0)\n", to: $0 + ".csv")
        }
        #expect(try rowan(["merge"] + versions + ["--key", "k", "-o", path("o.json")]).status == 1)
        #expect(access(path("o.json"), F_OK) != 0)
    }

    @Test func noCommandSendsATerminalTheControlsInAFile() throws {
        let odd = "x\u{1B}[2J\u{9B}1m\u{202E}\u{7}"
        let rows = (1...9).map { "k\($0),\($0)\n" }.joined() + "z,\(odd)\n"
        let hostile = try folder.write("k\(odd),v\n" + rows, to: "hostile.csv")
        let commands = [
            ["export", hostile], ["export", hostile, "--to", "json"], ["info", hostile],
            ["export", hostile, "-o", "/dev/stdout"], ["pivot", hostile, "--total", "sum:v"],
            ["edit", hostile, "--delete", "1", "-o", "-"], ["merge", hostile, hostile, hostile],
            ["diff", file, hostile], ["diff", file, hostile, "--to", "json"],
            ["diff", file, hostile, "--to", "csv"], ["sql", "FROM hostile", hostile],
        ]
        for command in commands {
            let shown = try shownOnTerminal(command)
            #expect(shown.lowercased().contains("202e"), "\(command)")
            let raw = Set(shown.unicodeScalars).intersection(
                "\u{1B}\u{9B}\u{202E}\u{7}".unicodeScalars)
            #expect(raw == [], "\(command)")
        }
        #expect(try rowan("export", hostile).output.hasSuffix("z,\(odd)\r\n"))
    }

    @Test func cellsThatASpreadsheetWouldRunAreCounted() throws {
        let risky = try folder.write("a,b\n-5,=1+1\n-1.5e3,@x\n", to: "risky.csv")
        let run = try rowan("export", risky)
        #expect(run.errors.contains("2 cells as formulas, such as “=1+1”"))
        #expect(run.output == "a,b\r\n-5,=1+1\r\n-1.5e3,@x\r\n")
        #expect(try rowan("export", risky, "--protect-formulas").errors == "")
        #expect(try rowan("export", risky, "--to", "json").errors == "")
    }

    @Test func everyCommandSaysThatAnEncodingIsAGuess() throws {
        let text = "k,v\ncrème brûlée,1\npâté,2\n"
        let western = try folder.write(#require(text.data(using: .windowsCP1252)), to: "w.csv")
        let commands = [
            ["export", western, "--sort", "missing"], ["sql", "SELECT missing FROM w", western],
            ["info", western], ["export", western, "--limit", "1"],
            ["pivot", western, "--total", "count"], ["sql", "SELECT count(*) FROM w", western],
            ["edit", western, "--delete", "1", "-o", "-"], ["diff", western, western],
            ["edit", file, "--append", western, "-o", "-"], ["merge", western, western, western],
        ]
        for command in commands {
            let said = try rowan(command).errors
            #expect(said.contains("encoding is a guess"), "\(command)")
            #expect(said.contains("“brûlée”"), "\(command)")
        }
        #expect(try rowan("export", western, "--encoding", "cp1252").errors == "")
    }

    @Test func aFileThatIsOpenForWritingIsReplacedOnlyByForce() throws {
        let log = try folder.write("k,v\nold,0\n", to: "log.csv")
        let commands = [
            ["edit", log, "--set", "1:v=9"], ["export", file, "-o", log],
            ["merge", file, file, file, "-o", log],
        ]
        for command in commands {
            let before = try text(of: "log.csv")
            let writer = open(log, O_WRONLY | O_APPEND | O_CLOEXEC)
            defer { close(writer) }
            #expect(try rowan(command).errors.contains("open for writing"), "\(command)")
            #expect(try text(of: "log.csv") == before, "\(command)")
            #expect(try rowan(command + ["--force"]).status == 0, "\(command)")
            #expect(try text(of: "log.csv") != before, "\(command)")
        }
    }

    @Test func aSignalRollsBackADatabase() throws {
        let database = path("data.db")
        // The trigger keeps the transaction open for long enough to be interrupted.
        let schema = """
            CREATE TABLE t (id INTEGER PRIMARY KEY, v TEXT);
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
            INSERT INTO t SELECT i, ' x' FROM n;
            CREATE TRIGGER slow AFTER UPDATE ON t BEGIN SELECT count(*) FROM t, t AS u WHERE u.id < 50 AND t.v > u.v; END;
            """
        let script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])"
        try #require(Program(["python3", "-c", script, database, schema]).status == 0)
        let before = try Data(contentsOf: URL(filePath: database))
        let process = try interrupt(["edit", database, "--trim", "v"], with: SIGINT) {
            access(database + "-journal", F_OK) == 0
        }
        #expect(process.terminationReason == .uncaughtSignal)
        #expect(try names() == ["data.csv", "data.db"])
        #expect(try Data(contentsOf: URL(filePath: database)) == before)
    }

    @Test(arguments: [SIGINT, SIGTERM, SIGHUP]) func aSignalLeavesNoPartialFile(number: Int32)
        throws
    {
        // A DuckDB that never answers holds the export in the middle.
        let stalled = try folder.write("#!/bin/sh\nexec /bin/sleep 100\n", to: "duckdb")
        chmod(stalled, 0o700)
        let process = try interrupt(
            ["export", file, "-o", path("o.parquet")], with: number,
            environment: ["ROWAN_DUCKDB=" + stalled]
        ) { try names().count > 2 }
        #expect(process.terminationReason == .uncaughtSignal)
        #expect(process.terminationStatus == number)
        #expect(try names() == ["data.csv", "duckdb"])
    }
}

import Foundation
import TestSupport
import Testing

@Suite(.serialized, .enabled(if: TrinoCluster.port != nil)) struct TrinoCommandTests {
    private let tiny = TrinoCluster.address("tpch/tiny")

    @Test func theWorkIsDoneOnAnotherNode() throws {
        #expect(
            try rowan(
                "sql", "SELECT count(*) AS n FROM system.runtime.nodes WHERE NOT coordinator", tiny
            ).output == "n\r\n1\r\n")
        let info = try rowan("info", tiny, "--table", "lineitem").output
        #expect(info.contains("\"rows\" : 60175"))
        #expect(info.contains("sf1000.lineitem"))
    }

    @Test func theServerAnswersAsTheEngineDoesForAFile() throws {
        let folder = try TemporaryFolder()
        let file = try folder.write(rowan("export", tiny, "--table", "tiny.orders").output)
        let questions = [
            "export|--where|totalprice > 300000.5|--where|orderdate >= 1995-03|--sort|orderkey:desc|--offset|2|--limit|9",
            "export|--search|URGENT|--where|comment matches ^f|--count",
            "export|--where|comment contains '%|--count",
            "export|--where|comment starts F|--or|comment ends s.|--where|comment lacks the|--count",
            "pivot|--by|orderdate:quarter|--total|count|--show|running",
            "pivot|--by|totalprice:100000|--total|count", "export|--group|orderdate:year|--count",
            "pivot|--by|orderstatus|--total|sum:custkey|--total|median:custkey|--total|max:orderdate|--total|distinct:clerk",
        ]
        for question in questions {
            let words = question.split(separator: "|").map(String.init)
            let remote = try rowan(words + [tiny, "--table", "orders"])
            let local = try rowan(words + [file])
            #expect(
                remote.status == 0 && remote.output == local.output, "\(question): \(remote.errors)"
            )
        }
    }

    @Test func rulesFailOnTheServerAsTheyDoInAFile() throws {
        let folder = try TemporaryFolder()
        let file = try folder.write(rowan("export", tiny, "--table", "tiny.orders").output)
        let schema = try folder.write(
            #"{"fields":[{"name":"orderkey","type":"integer","constraints":{"unique":true}},{"name":"totalprice","type":"number","constraints":{"maximum":420000}},{"name":"orderdate","type":"date","constraints":{"minimum":"1992-01-02"}},{"name":"clerk","constraints":{"pattern":"Clerk#000000[0-9]{3}"}}]}"#,
            to: "rules.json")
        // Trino's rows come in no fixed order, so their numbers are left out.
        let failures = try [[tiny, "--table", "orders"], [file]].map { source in
            try rowan(["check", source[0], schema] + source.dropFirst()).output.split(
                whereSeparator: \.isNewline
            ).map { $0.drop { $0 != "," } }.sorted()
        }
        #expect(failures[0] == failures[1])
        #expect(failures[1].count > 10)
    }

    @Test func valuesComeThroughExactly() throws {
        let query = """
            SELECT 9223372036854775807 AS b, DECIMAL '1.10' AS d, TIMESTAMP '2024-03-01 10:00:00.123456' AS t, ARRAY[1, NULL] AS a,
                X'00ff' AS y, '' AS s, CAST(NULL AS varchar) AS n, 'é"' AS e
            """
        #expect(
            try rowan("sql", query, tiny, "--to", "jsonl").output
                == #"{"b":9223372036854775807,"d":1.10,"t":"2024-03-01 10:00:00.123456","a":[1,null],"y":"00FF","s":"","n":null,"e":"é\""}"#
                + "\n")
    }

    @Test func nothingIsWrittenAndAFailureIsNoShortAnswer() throws {
        let memory = TrinoCluster.address("memory/default")
        for query in [
            "CREATE TABLE t AS SELECT 1 a", "EXPLAIN ANALYZE CREATE TABLE t AS SELECT 1 a",
            "/* /* */ CREATE TABLE t(a int) -- */ SELECT 1",
            "EXPLAIN ANALYZE CREATE/* a /* b */ TABLE t AS SELECT 1 a",
        ] {
            #expect(try rowan("sql", query, memory).status == 1)
        }
        #expect(try rowan("sql", "SHOW TABLES", memory).output == "Table\r\n")
        #expect(
            try rowan("edit", tiny, "--table", "nation", "--set", "1:name=x").errors.contains(
                "does not write"))
        let late = try rowan("sql", "SELECT 1 / (orderkey - 60000) FROM lineitem", tiny)
        #expect(late.status == 1)
        #expect(late.errors.contains("Trino says: Division by zero"))
    }

    @Test(arguments: [
        ("zoned = 2024-03-01", "1,2"), ("zoned < 2024-03-01", "3"), ("zoned >= 2024-03", "1,2"),
        ("zoned > 2024-03-01 12:00", "1"), ("zoned = 2024-03-01T00:30:00+13:00", "2"),
        ("plain = 2024-03-01", "1"), ("plain = 2024-03-01 23:59:59.999999999", "1"),
        ("plain = 2024-03-02T02:00:00+02:00", "2"), ("plain = 2024-03-01T19:00:00-05:00", "2"),
        ("plain = 9999-12-31", "3"), ("day = 9999-12-31", "3"), ("day <= 9999", "1,2,3"),
        ("wide = 0.30000000000000004", "1"), ("wide = 1e300", "2"),
        ("wide = 1.2345678901234567e-30", "3"),
        ("narrow = 0.1", "1"), ("span > 9 00:00:00.000", "1"), ("span = -1 02:00:00.000", "3"),
        ("months >= 2-0", "1,2"), ("address < 10.0.0.10", "2"), ("note =", "1,3"),
    ])
    func aFilterFindsWhatTheCellsShow(condition: String, ids: String) throws {
        #expect(try Self.ids("--where", condition) == ids)
    }

    @Test(arguments: [("span", "3,2,1"), ("months", "3,2,1"), ("address", "2,1,3")])
    func valuesSortByTheirType(column: String, ids: String) throws {
        #expect(try Self.ids("--sort", column) == ids)
    }

    @Test(arguments: [("12151fd2", "1"), ("2024-05-06", "2"), ("07:08:09", "3"), ("label", "")])
    func aSearchLooksInsideAnyNestedType(text: String, ids: String) throws {
        #expect(try Self.ids("--search", text) == ids)
    }

    @Test func theLastInstantOfADayIsInThatDay() throws {
        #expect(
            try Self.lines(["--group", "plain", "--count"]).prefix(2) == [
                "2024-03-01,1", "2024-03-02,1",
            ])
    }

    private static func ids(_ words: String...) throws -> String {
        try lines(words + ["--columns", "id"]).joined(separator: ",")
    }

    /// The rows of an export from a table of many types, or else the error.
    private static func lines(_ words: [String]) throws -> [String] {
        try table.get()
        let run = try rowan(
            ["export", TrinoCluster.address("memory/kinds"), "--table", "t"] + words)
        return run.status == 0
            ? run.output.split(whereSeparator: \.isNewline).dropFirst().map(String.init)
            : [run.errors]
    }

    private static let table = Result {
        try TrinoCluster.run("CREATE SCHEMA IF NOT EXISTS memory.kinds")
        try TrinoCluster.run(
            """
            CREATE OR REPLACE VIEW memory.kinds.t AS SELECT * FROM (VALUES
                (1, TIMESTAMP '2024-03-01 23:30:00 America/Los_Angeles', TIMESTAMP '2024-03-01 23:59:59.999999999', DATE '2024-03-01',
                    0.30000000000000004E0, REAL '0.1', INTERVAL '10' DAY, INTERVAL '10' YEAR, IPADDRESS '10.0.0.10', U&' \\00A0\\0009',
                    ARRAY[UUID '12151fd2-7586-11e9-8f9e-2a86e4085a59'], NULL, NULL),
                (2, TIMESTAMP '2024-03-01 00:30:00 Pacific/Auckland', TIMESTAMP '2024-03-02 00:00:00', DATE '2024-03-02',
                    1E300, REAL '0.2', INTERVAL '9' DAY, INTERVAL '9' YEAR, IPADDRESS '10.0.0.9', 'x',
                    NULL, MAP(ARRAY[DATE '2024-05-06'], ARRAY[X'00ff']), NULL),
                (3, TIMESTAMP '2024-02-29 23:30:00 -11:00', TIMESTAMP '9999-12-31 23:59:59', DATE '9999-12-31',
                    1.2345678901234567E-30, NULL, INTERVAL -'26' HOUR, INTERVAL '1' MONTH, NULL, NULL,
                    NULL, NULL, CAST(ROW('a', ARRAY[TIME '07:08:09']) AS row(label varchar, "my times" array(time))))
            ) AS t(id, zoned, plain, day, wide, narrow, span, months, address, note, uuids, days, record)
            """)
    }

    @Test func aGatewayIsVerifiedAndWaitedFor() throws {
        let folder = try TemporaryFolder()
        let port = PostgresCluster.freePort()
        let certificate = folder.path + "/gateway.pem"
        _ = try Program([
            "openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=gateway",
            "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", certificate, "-out", certificate,
        ])
        let gateway = Process()
        let output = Pipe()
        gateway.executableURL = URL(filePath: "/usr/bin/python3")
        gateway.arguments = [
            Program.projectFolder + "/Tests/CommandLineTests/Scripts/gateway.py", String(port),
            TrinoCluster.port ?? "", certificate,
        ]
        gateway.standardOutput = output
        try gateway.run()
        defer { kill(gateway.processIdentifier, SIGKILL) }
        _ = output.fileHandleForReading.availableData
        func count(as user: String, _ options: String) throws -> String {
            let run = try rowan(
                "export", "trino://\(user)@127.0.0.1:\(port)/tpch/tiny?\(options)", "--table",
                "nation", "--count")
            return run.output + run.errors
        }
        #expect(try count(as: "ann:secret", "sslrootcert=" + certificate) == "25\n")
        #expect(try count(as: "ann:secret", "ssl=true").contains("certificate"))
        #expect(try count(as: "ann:secret", "ssl=false").contains("no password over plain HTTP"))
        #expect(
            try count(as: "ann:other", "ssl=true&sslverification=none").contains(
                "refused the user's name or the password"))
    }
}

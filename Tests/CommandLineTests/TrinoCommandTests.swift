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
        #expect(info.contains("\"rows\" : 60175") && info.contains("sf1000.lineitem"))
    }

    @Test func theServerAnswersAsTheEngineDoesForAFile() throws {
        let folder = try TemporaryFolder()
        let file = try folder.write(rowan("export", tiny, "--table", "tiny.orders").output)
        let questions = [
            "export|--where|totalprice > 300000.5|--where|orderdate >= 1995-03|--sort|orderkey:desc|--offset|2|--limit|9",
            "export|--search|URGENT|--where|comment matches ^f|--count",
            "export|--where|comment contains '%|--count", "export|--group|orderdate:year|--count",
            "pivot|--by|orderstatus|--total|sum:custkey|--total|median:custkey|--total|max:orderdate|--total|distinct:clerk",
        ]
        for question in questions {
            let words = question.split(separator: "|").map(String.init)
            let (remote, local) = (
                try rowan(words + [tiny, "--table", "orders"]), try rowan(words + [file])
            )
            #expect(
                remote.status == 0 && remote.output == local.output, "\(question): \(remote.errors)"
            )
        }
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
        ] {
            #expect(try rowan("sql", query, memory).status == 1)
        }
        #expect(try rowan("sql", "SHOW TABLES", memory).output == "Table\r\n")
        #expect(
            try rowan("edit", tiny, "--table", "nation", "--set", "1:name=x").errors.contains(
                "does not write"))
        let late = try rowan("sql", "SELECT 1 / (orderkey - 60000) FROM lineitem", tiny)
        #expect(late.status == 1 && late.errors.contains("Trino says: Division by zero"))
    }

    @Test func aGatewayIsVerifiedAndWaitedFor() throws {
        let (folder, port) = (try TemporaryFolder(), PostgresCluster.freePort())
        let certificate = folder.path + "/gateway.pem"
        _ = try Program([
            "openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=gateway",
            "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", certificate, "-out", certificate,
        ])
        let (gateway, output) = (Process(), Pipe())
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

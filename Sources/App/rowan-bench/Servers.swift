import Foundation

/// PostgreSQL against psql, and Trino against the same query sent directly. The script has started both.
struct Servers {
    let table: String
    let smallTable: String

    private let variables = ProcessInfo.processInfo.environment

    func figures() throws -> [Figure] {
        variables["ROWAN_POSTGRES_PORT"] == nil ? [] : try postgres() + trino()
    }

    private func postgres() throws -> [Figure] {
        let big = try database("big", from: table)
        let small = try database("small", from: smallTable)
        let ours = [Child.rowan, "pivot", big, "--by", "city", "--total", "sum:amount"]
        let peer = [
            "psql", "-X", "--csv", big, "-c", "SELECT city, sum(amount) FROM orders GROUP BY 1",
        ]
        let answers = try [ours, peer].map {
            try Child.run($0).split(whereSeparator: \.isNewline).dropFirst().sorted()
        }
        guard answers[0] == answers[1], !answers[0].isEmpty else {
            throw BenchmarkFailure(description: "The groups differ")
        }
        let (time, theirs) = try Child.compare(
            rounds: 5, { try seconds { try Child.run(ours) } },
            { try seconds { try Child.run(peer) } })
        let streaming = try Child.measure([
            Child.rowan, "export", big, "-o", table + ".exported.csv",
        ])
        unlink(table + ".exported.csv")
        return [
            try Benchmark.firstPage(
                of: big, against: small, named: "PostgreSQL, against 100 rows", bound: 1.5),
            Figure(
                name: "PostgreSQL: sum by city, against psql", value: time / theirs, unit: "x",
                bound: .atMost(1.3), detail: "\(time.asMilliseconds) and \(theirs.asMilliseconds)"),
            Figure(
                name: "Peak memory, exporting that table", value: streaming.megabytes, unit: " MB",
                bound: .atMost(200), detail: ""),
        ]
    }

    private func database(_ name: String, from file: String) throws -> String {
        let server = "postgresql://bench@127.0.0.1:\(variables["ROWAN_POSTGRES_PORT"] ?? "")/"
        let columns =
            "id bigint, customer text, city text, zip text, ordered date, amount numeric, quantity int, paid bool, rating int, note text"
        try Child.run(["psql", "-Xq", server + "postgres", "-c", "CREATE DATABASE \(name)"])
        try Child.run(
            ["psql", "-Xq", "-v", "ON_ERROR_STOP=1", server + name]
                + [
                    "CREATE UNLOGGED TABLE orders(\(columns))",
                    "\\copy orders FROM '\(file)' CSV HEADER",
                    "ALTER TABLE orders ADD PRIMARY KEY (id)", "VACUUM ANALYZE orders",
                ].flatMap { ["-c", $0] })
        return server + name
    }

    private func trino() throws -> [Figure] {
        guard let port = variables["ROWAN_TRINO_PORT"] else { return [] }
        let program = """
            import json, sys, time, urllib.request as web
            start, rows = time.perf_counter(), 0
            request = web.Request(sys.argv[1], b"SELECT * FROM tpch.sf1000.lineitem LIMIT 500", {"X-Trino-User": "bench"})
            while request:
                page = json.load(web.urlopen(request))
                rows += len(page.get("data", []))
                request = page.get("nextUri")
            assert rows == 500
            print(time.perf_counter() - start)
            """
        let address = "trino://bench@127.0.0.1:\(port)/tpch/sf1000"
        func direct() throws -> Double {
            try Child.numbers(from: [
                "python3", "-c", program, "http://127.0.0.1:\(port)/v1/statement",
            ])[0]
        }
        let (time, peer) = try Child.compare(
            rounds: 11, { try Child.probe(.lineItems, on: address)[0] }, direct)
        return [
            Figure(
                name: "Trino: first page of six billion rows, against the query alone",
                value: time / peer, unit: "x", bound: .atMost(1.5),
                detail: "\(time.asMilliseconds) and \(peer.asMilliseconds)"),
            Figure(
                name: "Peak memory of that window",
                value: try Child.measure([Child.benchmark, WindowProbe.lineItems.rawValue, address])
                    .megabytes, unit: " MB", bound: .atMost(200), detail: ""),
        ]
    }
}

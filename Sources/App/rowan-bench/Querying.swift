import Foundation

/// Queries by `rowan export` against DuckDB, each as a whole process on the same file.
struct Querying {
    private struct Contest {
        let name: String
        let options: [String]
        let sql: String
        let bound: Double
    }

    private static let word = "warehouse"
    private static let peerProgram = """
        import duckdb, os, sys
        duckdb.sql(f"SET threads = {len(os.sched_getaffinity(0))}; SET enable_progress_bar = false")
        for row in duckdb.execute(sys.argv[1], [sys.argv[2]]).fetchall(): print(*row, sep=",")
        """

    let folder: String
    let rows: Int

    func figures() throws -> [Figure] {
        let table = try file(rows: rows)
        let tenth = try file(rows: max(rows / 10, 1))
        var figures = [Figure]()
        var growth = [Double]()
        var sortMemory: (ours: Double, peer: Double) = (0, 0)
        for (contest, smaller) in zip(Self.contests(rows: rows), Self.contests(rows: rows / 10)) {
            var ourRun = (output: "", megabytes: 0.0)
            var peerRun = (output: "", megabytes: 0.0)
            let (ours, peer) = try Child.compare(
                rounds: 3,
                {
                    try seconds {
                        ourRun = try Child.measure(
                            [Child.rowan, "export", table] + contest.options)
                    }
                },
                {
                    try seconds {
                        peerRun = try Child.measure([
                            folder + "/peer/bin/python", "-c", Self.peerProgram, contest.sql, table,
                        ])
                    }
                })
            let expected = peerRun.output.split(whereSeparator: \.isNewline)
            let answer = ourRun.output.split(whereSeparator: \.isNewline).dropFirst(
                contest.options.contains("--search") ? 0 : 1)
            guard !expected.isEmpty, answer.elementsEqual(expected) else {
                throw BenchmarkFailure(description: "\(contest.name): the answers differ")
            }
            figures.append(
                Figure(
                    name: "\(contest.name), speed against DuckDB", value: peer / ours, unit: "x",
                    bound: .atLeast(contest.bound),
                    detail: "\(ours.asMilliseconds) and \(peer.asMilliseconds)"))
            growth.append(
                try ours
                    / (0..<5).map { _ in
                        try seconds {
                            try Child.run([Child.rowan, "export", tenth] + smaller.options)
                        }
                    }.median)
            if ourRun.megabytes > sortMemory.ours {
                sortMemory = (ourRun.megabytes, peerRun.megabytes)
            }
        }
        return figures + [
            Figure(
                name: "Peak memory while sorting", value: sortMemory.ours, unit: " MB",
                bound: .atMost(450 * max(Double(rows) / 1e7, 1)),
                detail: String(format: "DuckDB takes %.0f MB", sortMemory.peer)),
            Figure(
                name: "Time of a query, against a tenth of the rows", value: growth.reduce(0, max),
                unit: "x", bound: .atMost(13),
                detail: "the worst of "
                    + growth.map { String(format: "%.1f", $0) }.joined(separator: ", ")),
        ]
    }

    func windowFigures() throws -> [Figure] {
        let runs = try (0..<3).map { _ in try Child.probe(.queries, on: file(rows: rows)) }
        return [
            Figure(
                name: "First matches of a common word, painted",
                value: runs.map { $0[0] * 1000 }.reduce(0, max), unit: " ms", bound: .atMost(200),
                detail: ""),
            Figure(
                name: "Longest main-loop stall while querying",
                value: runs.map { $0[1] * 1000 }.reduce(0, max), unit: " ms", bound: .atMost(100),
                detail: "in \(runs.reduce(0) { $0 + $1[2] }.asMilliseconds) of queries"),
        ]
    }

    private func file(rows: Int) throws -> String {
        try OrdersTable.file(rows: rows, as: .csv, in: folder)
    }

    /// Rows from the middle of an order take the whole sort, and no time to print.
    private static func contests(rows: Int) -> [Contest] {
        func sort(by column: String, key: String) -> Contest {
            Contest(
                name: "Sort by \(column)",
                options: [
                    "--sort", column, "--columns", "id", "--offset", "\(rows / 2)", "--limit", "20",
                ],
                sql: "SELECT id FROM read_csv(?) ORDER BY \(key), id LIMIT 20 OFFSET \(rows / 2)",
                bound: 2)
        }
        let test = OrdersTable.names.map { "\($0) ILIKE '%\(word)%'" }.joined(separator: " OR ")
        return [
            Contest(
                name: "Count rows containing a word", options: ["--search", word, "--count"],
                sql: "SELECT count(*) FROM read_csv(?, all_varchar = true) WHERE \(test)", bound: 3),
            Contest(
                name: "Group by city with counts", options: ["--group", "city", "--count"],
                sql: "SELECT city, count(*) FROM read_csv(?) GROUP BY city ORDER BY city", bound: 2),
            sort(by: "amount", key: "amount"), sort(by: "customer", key: "customer COLLATE en"),
        ]
    }
}

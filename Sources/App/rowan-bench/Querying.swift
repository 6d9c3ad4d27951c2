import Foundation

/// Questions to `rowan export`, each against the fastest of its peers on the same file.
struct Querying {
    private struct Contest {
        let name: String
        var format = OrdersTable.Format.csv
        let options: [String]
        let peers: [Peer]
        let bound: Double
    }

    private static let rounds = 5

    let folder: String
    let rows: Int

    func figures() throws -> [Figure] {
        var figures = [Figure]()
        var growth = [Double]()
        for (contest, smaller) in zip(contests(rows: rows), contests(rows: rows / 10)) {
            let (figure, time) = try run(contest)
            figures.append(figure)
            let tenth = try file(rows: max(rows / 10, 1), as: contest.format)
            growth.append(
                try time / (0..<3).map { _ in try export(tenth, smaller.options).seconds }.median)
        }
        return try figures + [
            lookup(), sortMemory(),
            Figure(
                name: "Time of a query, against a tenth of the rows", value: growth.reduce(0, max),
                unit: "x", bound: .atMost(13), detail: "the worst of \(growth.count)"),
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

    /// JSON Lines and SQLite get three rows for every ten of CSV.
    private func file(rows: Int, as format: OrdersTable.Format = .csv) throws -> String {
        try OrdersTable.file(
            rows: format == .csv ? rows : max(rows * 3 / 10, 1), as: format, in: folder)
    }

    private func export(_ file: String, _ options: [String]) throws -> (
        lines: [Substring], seconds: Double
    ) {
        try Peer.command("Rowan") { [Child.rowan, "export", $0] + options }.ask(file)
    }

    /// All take turns, and the first round only warms the caches.
    private func run(_ contest: Contest) throws -> (figure: Figure, seconds: Double) {
        let table = try file(rows: rows, as: contest.format)
        let times = try (0...Self.rounds).map { _ in
            let ours = try export(table, contest.options)
            return try [ours.seconds]
                + contest.peers.map { peer in
                    let theirs = try peer.ask(table)
                    guard !theirs.lines.isEmpty,
                        ours.lines.dropFirst(ours.lines.count > 1 ? 1 : 0).elementsEqual(
                            theirs.lines)
                    else {
                        throw BenchmarkFailure(
                            description: "\(contest.name): the answer of \(peer.name) differs")
                    }
                    return theirs.seconds
                }
        }.dropFirst()
        let medians = (0...contest.peers.count).map { place in times.map { $0[place] }.median }
        let ranked = zip(contest.peers, medians.dropFirst()).sorted { $0.1 < $1.1 }
        let figure = Figure(
            name: "\(contest.name), speed against \(ranked[0].0.name)",
            value: ranked[0].1 / medians[0], unit: "x",
            bound: .atLeast(contest.bound),
            detail: ([medians[0].asMilliseconds] + ranked.map { "\($0.name) \($1.asMilliseconds)" })
                .joined(separator: ", "))
        return (figure, medians[0])
    }

    private func lookup() throws -> Figure {
        func time(_ file: String, id: Int) throws -> Double {
            let answer = try export(file, ["--where", "id = \(id)"])
            guard answer.lines.dropFirst().first?.hasPrefix("\(id),") == true else {
                throw BenchmarkFailure(description: "The lookup failed")
            }
            return answer.seconds
        }
        let (big, small) = try (
            file(rows: rows, as: .sqlite), OrdersTable.file(rows: 100, as: .sqlite, in: folder)
        )
        let (ours, peer) = try Child.compare(
            rounds: 11, { try time(big, id: max(rows / 5, 1)) }, { try time(small, id: 67) })
        return Figure(
            name: "SQLite: one row by its id, against 100 rows", value: ours / peer, unit: "x",
            bound: .atMost(2),
            detail: "\(ours.asMilliseconds) and \(peer.asMilliseconds)")
    }

    private func sortMemory() throws -> Figure {
        let columns = ["amount", "customer", "id"]
        let peaks = try columns.map { column in
            try Child.measure(
                [Child.rowan, "export", file(rows: rows), "--type", "id=text"]
                    + Self.sortOptions(column, rows: rows)
            ).megabytes
        }
        return Figure(
            name: "Peak memory while sorting", value: peaks.reduce(0, max), unit: " MB",
            bound: .atMost(rows <= 10_000_000 ? 300 : 1000),
            detail: zip(["amount", "customer", "id as text"], peaks).map { "\($0) \(Int($1))" }
                .joined(separator: ", "))
    }

    /// Rows from the middle of an order take the whole sort, and no time to print.
    private static func sortOptions(_ column: String, rows: Int) -> [String] {
        ["--sort", column, "--columns", "id", "--offset", "\(rows / 2)", "--limit", "20"]
    }

    private func contests(rows: Int) -> [Contest] {
        let python = folder + "/peer/bin/python"
        func search(_ word: String) -> Contest {
            Contest(
                name: "Count rows containing “\(word)”", options: ["--search", word, "--count"],
                peers: [.command("ripgrep") { ["rg", "--no-config", "-ic", word, $0] }], bound: 1)
        }
        func group(_ name: String, _ format: OrdersTable.Format, bound: Double, peers: [Peer])
            -> Contest
        {
            Contest(
                name: name, format: format, options: ["--group", "city", "--count"], peers: peers,
                bound: bound)
        }
        func groupingLibraries(sql: String, polars: String) -> [Peer] {
            [
                .duckDB(
                    "SELECT city, count(*) FROM \(sql)(?) GROUP BY city ORDER BY city",
                    python: python),
                .polars("pl.\(polars)(file).group_by('city').len().sort('city')", python: python),
            ]
        }
        func sortingInDuckDB(by key: String) -> Peer {
            .duckDB(
                "SELECT id FROM read_csv(?) ORDER BY \(key), id LIMIT 20 OFFSET \(rows / 2)",
                python: python)
        }
        return [
            search("warehouse"), search("haruki"),
            group(
                "Group by city", .csv, bound: 1.5,
                peers: groupingLibraries(sql: "read_csv", polars: "scan_csv")),
            Contest(
                name: "Count `amount > 9000`", options: ["--where", "amount > 9000", "--count"],
                peers: [
                    .duckDB("SELECT count(*) FROM read_csv(?) WHERE amount > 9000", python: python),
                    .polars(
                        "pl.scan_csv(file).filter(pl.col('amount') > 9000).select(pl.len())",
                        python: python),
                ], bound: 1.5),
            Contest(
                name: "Sort by amount", options: Self.sortOptions("amount", rows: rows),
                peers: [
                    sortingInDuckDB(by: "amount"),
                    // With the slice in the same plan, it takes a far slower way.
                    .polars(
                        "pl.scan_csv(file).select('id', 'amount').sort('amount', maintain_order=True).collect(engine='streaming').lazy().select('id').slice(\(rows / 2), 20)",
                        python: python),
                ], bound: 2),
            // Polars sorts text only by its bytes.
            Contest(
                name: "Sort by customer", options: Self.sortOptions("customer", rows: rows),
                peers: [sortingInDuckDB(by: "customer COLLATE en")], bound: 2),
            group(
                "JSON Lines: group by city", .jsonl, bound: 1.2,
                peers: groupingLibraries(sql: "read_ndjson", polars: "scan_ndjson")),
            group(
                "SQLite: group by city", .sqlite, bound: 1.5,
                peers: [
                    .command("sqlite3") {
                        [
                            "sqlite3", "-readonly", "-csv", $0,
                            "SELECT city, count(*) FROM orders GROUP BY city",
                        ]
                    }
                ]),
        ]
    }
}

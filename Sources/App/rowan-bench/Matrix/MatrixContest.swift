import Foundation

/// One job on one file: the programs that do it, each into a file of its own, and the check that those agree.
struct MatrixContest {
    struct Runner {
        let name: String
        /// Returns the seconds that the job took.
        let run: () throws -> Double
    }

    private let job: MatrixJob
    private let file: String
    private let format: MatrixTable.Format
    private let folder: String
    private let other: String
    private var names: [String] = []

    init(_ job: MatrixJob, on file: String, as format: MatrixTable.Format, in folder: String) throws
    {
        self.job = job
        self.file = file
        self.format = format
        self.folder = folder
        other = file + ".labels.csv"
        if !FileManager.default.fileExists(atPath: other) {
            try Child.run([
                Child.rowan, "sql",
                "SELECT key, 'zone ' || (row_number() OVER (ORDER BY key) % 9) AS label FROM t GROUP BY key",
                "t=" + file, "-o", other,
            ])
        }
        names = try Child.run([Child.rowan, "export", file, "--limit", "0"]).split {
            $0 == "," || $0.isNewline
        }.map(String.init)
    }

    /// Rowan is the first.
    var runners: [Runner] {
        let rowan = rowan(adding: [])
        switch format {
        case .csv, .jsonl, .gzip: return [rowan, duckDBLibrary, polars]
        case .parquet:
            return [
                rowan,
                command(
                    "DuckDB", [duckDBProgram, "-no-init", "-c", duckDBScript(to: "/dev/stdout")]),
            ]
        case .xlsx: return [rowan, polars]
        case .sqlite:
            let query = (job.sqlite ?? "").replacing(
                "ANY_COLUMN",
                with: names.map { "coalesce(\($0), '')" }.joined(separator: " || '|' || "))
            return [
                rowan,
                command("sqlite3", ["sqlite3", "-readonly", "-csv", "-header", file, query]),
            ]
        }
    }

    /// Numbers are compared to nine digits, because the peers add doubles. Times are compared by value, and a null equals an empty text.
    func compareAnswers() throws {
        let isCount = job.rowan.contains("--count")
        let tables = runners.map { runner in
            let path = answer(of: runner.name)
            return job.output == "csv"
                ? "read_csv('\(path)', all_varchar = true, delim = ',', quote = '\"', escape = '\"', header = \(!isCount || runner.name != "Rowan"))"
                : job.output == "jsonl"
                    ? "read_ndjson('\(path)', columns = {\(names.map { "'\($0)': 'VARCHAR'" }.joined(separator: ", "))})"
                    : "'\(path)'"
        }
        let digests = try tables.map { table in
            let cell = "COLUMNS(*)::VARCHAR"
            let digest = """
                WITH cells AS (
                    SELECT coalesce(
                        CASE WHEN \(cell) LIKE '____-__-__%' THEN epoch(TRY_CAST(\(cell) AS TIMESTAMP)) % 1000003
                            WHEN ascii(\(cell)) BETWEEN 45 AND 57 THEN TRY_CAST(\(cell) AS DOUBLE) END,
                        hash(coalesce(lower(\(cell)), '')) % 1009) FROM \(table)
                ), numbered AS (
                    SELECT list_value(*COLUMNS(*)) AS cells, \(job.isOrdered ? "row_number() OVER () % 97" : "0") AS place FROM cells
                )
                SELECT count(*), sum((1 + place + abs(cells[1]) % 7 // 1 * \(job.isOrdered ? 0 : 1)) * list_dot_product(cells, range(1, len(cells) + 1)::DOUBLE[])) FROM numbered
                """
            return try Child.numbers(from: [
                duckDBProgram, "-no-init", "-noheader", "-list", "-separator", " ", "-c", digest,
            ])
        }
        for (runner, digest) in zip(runners, digests)
        where digest.count != 2 || digest[0] != digests[0][0]
            || abs(digest[1] - digests[0][1]) > 1e-9 * abs(digest[1])
        {
            throw BenchmarkFailure(
                description: "\(job.title), \(file): the answer of \(runner.name) differs")
        }
    }

    func rowan(adding options: [String]) -> Runner { command("Rowan", rowanCommand + options) }

    func peakMegabytes() throws -> Double {
        try Child.measure(["sh", "-c", "exec \"$@\" >/dev/null 2>&1", "sh"] + rowanCommand)
            .megabytes
    }

    private var rowanCommand: [String] {
        [Child.rowan]
            + job.rowan.map { $0.replacing("FILE", with: file).replacing("OTHER", with: other) }
    }

    func removeAnswers() { for runner in runners { unlink(answer(of: runner.name)) } }

    private var duckDBProgram: String { folder + "/../duckdb/duckdb" }

    private func answer(of runner: String) -> String { "\(folder)/answer-\(runner).\(job.output)" }

    private func command(_ name: String, _ arguments: [String]) -> Runner {
        Runner(name: name) {
            unlink(answer(of: name))
            return try seconds {
                try Child.run(
                    ["sh", "-c", "exec \"$@\" >\"$0\" 2>/dev/null", answer(of: name)] + arguments)
            }
        }
    }

    /// The time leaves out starting Python and loading the library.
    private func library(_ name: String, setUp: String, work: String) -> Runner {
        let program =
            "import os, time\n\(setUp)\nstart = time.perf_counter()\n\(work)\nprint(time.perf_counter() - start)"
        return Runner(name: name) {
            unlink(answer(of: name))
            return try Child.numbers(from: [folder + "/peer/bin/python", "-c", program])[0]
        }
    }

    private func duckDBScript(to path: String) -> String {
        let note = names.firstIndex(of: "note") ?? 0
        let raw =
            format == .csv || format == .gzip
            ? "read_csv('\(file)', all_varchar = true)" : "'\(file)'"
        let query = job.sql.replacing("RAW", with: raw)
            .replacing("BEFORE_NOTE", with: names[..<note].joined(separator: ", "))
            .replacing("AFTER_NOTE", with: names[(note + 1)...].map { ", " + $0 }.joined())
        let kind = job.output == "jsonl" ? "json" : job.output
        return
            "COPY (WITH t AS NOT MATERIALIZED (FROM '\(file)'), other AS (FROM '\(other)') \(query)) TO '\(path)' (FORMAT \(kind), USE_TMP_FILE false)"
    }

    private var duckDBLibrary: Runner {
        library(
            "DuckDB",
            setUp:
                "import duckdb\nduckdb.sql(f'SET threads = {len(os.sched_getaffinity(0))}; SET enable_progress_bar = false')",
            work: "duckdb.execute(\(duckDBScript(to: answer(of: "DuckDB")).debugDescription))")
    }

    /// It keeps dates as the texts that they are, which is its quickest way.
    private var polars: Runner {
        let reading =
            switch format {
            case .jsonl: "t = raw = pl.scan_ndjson('\(file)').select(names)"
            case .xlsx: "t = raw = pl.read_excel('\(file)', engine='calamine').lazy()"
            default: "t, raw = pl.scan_csv('\(file)'), pl.scan_csv('\(file)', infer_schema=False)"
            }
        let kind = job.output == "jsonl" ? "ndjson" : job.output
        return library(
            "Polars",
            setUp: """
                import polars as pl
                c, names = pl.col, \(names)
                month = c.time.\(format == .xlsx ? "dt.truncate('1mo')" : "str.head(7)")
                """,
            work:
                "\(reading)\nother = pl.scan_csv('\(other)')\n(\(job.polars)).sink_\(kind)('\(answer(of: "Polars"))')"
        )
    }
}

/// Another program that answers a question about a file.
struct Peer {
    let name: String
    /// Returns its answer, as lines of CSV without a header, and how long it took.
    let ask: (_ file: String) throws -> (lines: [Substring], seconds: Double)

    static func command(_ name: String, _ arguments: @escaping (_ file: String) -> [String]) -> Peer
    {
        Peer(name: name) { file in
            var output = ""
            let time = try seconds { output = try Child.run(arguments(file)) }
            return (output.split(whereSeparator: \.isNewline), time)
        }
    }

    static func duckDB(_ sql: String, python: String) -> Peer {
        library(
            "DuckDB", python: python,
            setUp: """
                import duckdb
                duckdb.sql(f"SET threads = {len(os.sched_getaffinity(0))}; SET enable_progress_bar = false")
                """, rows: "duckdb.execute(\(sql.debugDescription), [file]).fetchall()")
    }

    /// `query` is an expression for a lazy frame, in which `file` is the path.
    static func polars(_ query: String, python: String) -> Peer {
        library(
            "Polars", python: python, setUp: "import polars as pl",
            rows: "\(query).collect(engine='streaming').rows()")
    }

    /// Its answer is the number of rows in the first sheet.
    static func calamine(python: String) -> Peer {
        library(
            "python-calamine", python: python,
            setUp: "from python_calamine import CalamineWorkbook",
            rows: "[[len(CalamineWorkbook.from_path(file).get_sheet_by_index(0).to_python())]]")
    }

    /// The time leaves out starting Python and loading the library.
    private static func library(_ name: String, python: String, setUp: String, rows: String) -> Peer
    {
        let program = """
            import os, sys, time
            \(setUp)
            file = sys.argv[1]
            start = time.perf_counter()
            rows = \(rows)
            print(time.perf_counter() - start)
            for row in rows: print(*row, sep=",")
            """
        return Peer(name: name) { file in
            let lines = try Child.run([python, "-c", program, file]).split(
                whereSeparator: \.isNewline)
            guard let time = lines.first.flatMap({ Double($0) }) else {
                throw BenchmarkFailure(description: "\(name) measured nothing")
            }
            return (Array(lines.dropFirst()), time)
        }
    }
}

import Foundation
import RowanSQL

/// Workbooks against python-calamine, and Parquet and SQL against DuckDB alone.
struct OtherFormats {
    private static let sheetRows = 200_000

    let table: String
    let smallTable: String
    let folder: String

    private var python: String { folder + "/peer/bin/python" }

    func figures() throws -> [Figure] { try workbook() + parquet() + [sqlOverText()] }

    private func workbook() throws -> [Figure] {
        let big = try workbook(rows: Self.sheetRows)
        let small = try workbook(rows: 100)
        let command = [Child.rowan, "info", big]
        let peer = Peer.calamine(python: python)
        let ours = try Child.measure(command)
        guard ours.output.contains("\"rows\" : \(Self.sheetRows),"),
            try peer.ask(big).lines == ["\(Self.sheetRows + 1)"]
        else {
            throw BenchmarkFailure(description: "The workbook was counted wrongly")
        }
        let (time, theirs) = try Child.compare(
            rounds: 5, { try seconds { try Child.run(command) } }, { try peer.ask(big).seconds })
        return [
            Figure(
                name: "Read a workbook whole, speed against python-calamine", value: theirs / time,
                unit: "x", bound: .atLeast(2),
                detail: "\(time.asMilliseconds) and \(theirs.asMilliseconds)"),
            Figure(
                name: "Peak memory of that", value: ours.megabytes, unit: " MB",
                bound: .atMost(200), detail: ""),
            try Benchmark.firstPage(
                of: big, against: small, named: "that workbook, against 100 rows", bound: 2),
        ]
    }

    private func parquet() throws -> [Figure] {
        let file = table.replacing(/csv$/, with: "parquet")
        if !FileManager.default.fileExists(atPath: file) {
            _ = try duckDB(
                "COPY (FROM read_csv('\(table)', types = {'amount': 'DECIMAL(9, 2)'})) TO '\(file)'"
            )
        }
        return [
            try Benchmark.firstPage(
                of: file, against: smallTable, named: "Parquet, against 100 rows of CSV", bound: 1.5
            ),
            try figure(
                "Parquet: count by city", ["export", file, "--group", "city", "--count"],
                against: "SELECT city, count(*) FROM '\(file)' GROUP BY 1 ORDER BY 1"),
            try figure(
                "Parquet: sum by city", ["pivot", file, "--by", "city", "--total", "sum:amount"],
                against: "SELECT city, sum(amount) FROM '\(file)' GROUP BY 1 ORDER BY 1"),
        ]
    }

    private func sqlOverText() throws -> Figure {
        try figure(
            "SQL over two columns of CSV",
            ["sql", "SELECT city, sum(amount) FROM orders GROUP BY 1", "orders=" + table],
            against:
                "SELECT city, sum(amount) FROM read_csv('\(table)', types = {'amount': 'DECIMAL(18, 2)'}) GROUP BY 1"
        )
    }

    private func figure(_ name: String, _ arguments: [String], against query: String) throws
        -> Figure
    {
        func rows(_ output: String) -> [Substring] {
            output.split(whereSeparator: \.isNewline).dropFirst().sorted()
        }
        guard case let ours = rows(try Child.run([Child.rowan] + arguments)), !ours.isEmpty,
            try ours == rows(duckDB(query))
        else {
            throw BenchmarkFailure(description: "\(name): the answers differ")
        }
        let (time, peer) = try Child.compare(
            rounds: 9, { try seconds { try Child.run([Child.rowan] + arguments) } },
            { try seconds { _ = try duckDB(query) } })
        return Figure(
            name: "\(name), against DuckDB alone", value: time / peer, unit: "x",
            bound: .atMost(1.5), detail: "\(time.asMilliseconds) and \(peer.asMilliseconds)")
    }

    private func duckDB(_ statement: String) throws -> String {
        try Child.run([folder + "/../duckdb/duckdb", "-no-init", "-csv", "-c", statement])
    }

    /// XlsxWriter writes it as Excel would, with shared texts and typed cells.
    private func workbook(rows: Int) throws -> String {
        let text = try OrdersTable.file(rows: rows, as: .csv, in: folder)
        let path = text.replacing(/csv$/, with: "xlsx")
        let program = """
            import csv, datetime, sys, xlsxwriter
            book = xlsxwriter.Workbook(sys.argv[2], {"default_date_format": "yyyy-mm-dd"})
            sheet = book.add_worksheet()
            kinds = [int, str, str, str, datetime.date.fromisoformat, float, int, "true".__eq__, int, str]
            for number, row in enumerate(csv.reader(open(sys.argv[1], newline="", encoding="utf-8"))):
                sheet.write_row(number, 0, [kind(cell) for kind, cell in zip(kinds, row)] if number else row)
            book.close()
            """
        if !FileManager.default.fileExists(atPath: path) {
            try Child.run([python, "-c", program, text, path])
        }
        return path
    }
}

import Foundation

/// One of the tables of the matrix. They have unlike shapes, but each has the columns that the jobs name: `id`, `key` with a tenth
/// as many values as there are rows, `category`, `amount`, `quantity`, `time` and `note`.
struct MatrixTable {
    enum Format: String, CaseIterable {
        case csv, jsonl, gzip, parquet, sqlite, xlsx

        var ending: String { self == .gzip ? "csv.gz" : rawValue }
    }

    let name: String
    /// How many rows of the first table one of its rows stands for.
    let weight: Int
    /// Its columns in DuckDB's SQL. `draw(n, limit)` is the row's nth random number, and `keys` the number of keys.
    let columns: String

    static let all: [MatrixTable] = [
        MatrixTable(
            name: "trips", weight: 1,
            columns: """
                'V' || lpad(draw(1, keys)::VARCHAR, 7, '0') AS key,
                ['card', 'cash', 'voucher', 'account', 'app', 'other'][1 + draw(2, 6)] AS category,
                (draw(3, 20000) / 100)::DECIMAL(9, 2) AS amount,
                CASE WHEN draw(4, 12) > 0 THEN 1 + draw(5, 6) END AS quantity,
                TIMESTAMP '2022-01-01' + to_seconds(draw(6, 94608000)) AS time,
                draw(7, 1000000) / 1000000 + 40 AS latitude, (-draw(8, 1000000) / 1000000 - 73)::DECIMAL(9, 6) AS longitude,
                CASE WHEN draw(9, 5) > 0 THEN (draw(10, 3000) / 100)::DECIMAL(9, 2) END AS tip,
                ['north', 'south', 'harbour', 'airport'][1 + draw(11, 4)] || ' gate ' || draw(12, 900) AS note
                """),
        MatrixTable(
            name: "tickets", weight: 2,
            columns: """
                ['Aino', 'Bjørn', 'Céline', 'Łukasz', 'Nour'][1 + draw(1, 5)] || ' ' || md5(draw(2, keys // 5 + 1)::VARCHAR)[:9] AS key,
                'queue ' || draw(3, 300) AS category, (draw(4, 2000000) / 100 - 500)::DECIMAL(9, 2) AS amount,
                draw(5, 100) AS quantity, DATE '2015-01-01' + draw(6, 3650)::INTEGER AS time,
                ['Ask at the harbour office, twice', 'The 15" lid is cracked', 'Back entrance' || chr(10) || 'Knock loudly', '受付に預けてください'][1 + draw(7, 4)]
                    || ' gate ' || draw(8, 900) AS note,
                repeat(md5(id::VARCHAR)[:7] || ' ', 1 + draw(9, 25)) || 'end' AS description, draw(10, 3) > 0 AS closed
                """),
        MatrixTable(
            name: "survey", weight: 10,
            columns: """
                'p' || draw(1, keys) AS key, 'wave ' || draw(2, 40) AS category, (draw(3, 20000) / 100)::DECIMAL(9, 2) AS amount,
                draw(4, 10) AS quantity, DATE '2020-01-01' + draw(5, 1500)::INTEGER AS time,
                ['phone', 'harbour', 'post'][1 + draw(6, 3)] || ' gate ' || draw(7, 900) AS note,
                """
                    + (8..<201).map {
                        let answer =
                            $0 % 3 == 0
                            ? "['yes', 'no', 'unsure'][1 + draw(\($0), 3)]"
                            : "nullif(draw(\($0), \($0)), 0)"
                        return "\(answer) AS q\($0)"
                    }.joined(separator: ", ")),
    ]

    /// A sheet holds only so many rows, and writing one is slow.
    func rowCount(for rows: Int, as format: Format) -> Int {
        max(rows / weight / (format == .xlsx ? 20 : 1), 20)
    }

    /// Writes the table unless it is there already, and returns its path.
    func file(rows: Int, as format: Format, in folder: String) throws -> String {
        let count = rowCount(for: rows, as: format)
        let path = "\(folder)/\(name)-\(count).\(format.ending)"
        guard !FileManager.default.fileExists(atPath: path) else { return path }
        let draws = columns.replacing("draw(", with: "draw(id, ").replacing(
            "keys", with: "\(count / 10)")
        let program = """
            import duckdb, sqlite3, sys, xlsxwriter
            query, kind, path = sys.argv[1:]
            duckdb.sql("SET enable_progress_bar = false; CREATE MACRO draw(id, n, size) AS (hash(id * 256 + n) % size)::BIGINT")
            options = {"csv": "csv", "jsonl": "json", "gzip": "csv, COMPRESSION gzip", "parquet": "parquet"}
            if kind in options:
                duckdb.sql(f"COPY ({query}) TO '{path}' (FORMAT {options[kind]})")
                sys.exit()
            result = duckdb.execute(query)
            names = [column[0] for column in result.description]
            rows = (row for batch in iter(lambda: result.fetchmany(10000), []) for row in batch)
            if kind == "sqlite":
                import decimal
                sqlite3.register_adapter(decimal.Decimal, float)
                with sqlite3.connect(path) as database:
                    database.execute(f"CREATE TABLE t({', '.join(names)})")
                    database.executemany(f"INSERT INTO t VALUES({', '.join('?' * len(names))})", rows)
            else:
                with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd hh:mm:ss"}) as book:
                    sheet = book.add_worksheet()
                    sheet.write_row(0, 0, names)
                    for number, row in enumerate(rows, 1): sheet.write_row(number, 0, row)
            """
        unlink(path + ".part")
        try Child.run([
            folder + "/peer/bin/python", "-c", program,
            "SELECT id, \(draws) FROM range(1, \(count + 1)) AS numbers(id)", format.rawValue,
            path + ".part",
        ])
        try FileManager.default.moveItem(atPath: path + ".part", toPath: path)
        return path
    }
}

import Foundation
import RowanSQL

/// A pivot against its peers, and changing a whole column against copying the file.
struct Deriving {
    let table: String
    let folder: String

    func figures() throws -> [Figure] { try pivot() + trimming() + lookup() }

    private func pivot() throws -> [Figure] {
        let python = folder + "/peer/bin/python"
        let command = [
            Child.rowan, "pivot", table, "--by", "city", "--by", "ordered:year", "--total",
            "sum:amount",
        ]
        let exact = Peer.duckDB(
            "SELECT city, year(ordered), sum(amount) FROM read_csv(?, types = {'amount': 'DECIMAL(18, 2)'}) GROUP BY ALL",
            python: python)
        let polars = Peer.polars(
            "pl.scan_csv(file, schema_overrides={'ordered': pl.Date}).group_by('city', pl.col('ordered').dt.year()).agg(pl.col('amount').sum()).sort('city', 'ordered')",
            python: python)
        let ours = try Child.measure(command)
        let theirs = try exact.ask(table)
        guard !theirs.lines.isEmpty,
            ours.output.split(whereSeparator: \.isNewline).dropFirst().sorted()
                == theirs.lines.sorted()
        else {
            throw BenchmarkFailure(description: "The pivot differs from DuckDB's")
        }
        let (time, peer) = try Child.compare(
            rounds: 5, { try seconds { try Child.run(command) } }, { try polars.ask(table).seconds }
        )
        return [
            Figure(
                name: "Sum by city and year, speed against Polars", value: peer / time, unit: "x",
                bound: .atLeast(1.3),
                detail:
                    "\(time.asMilliseconds), Polars \(peer.asMilliseconds), DuckDB \(theirs.seconds.asMilliseconds)"
            ),
            Figure(
                name: "Peak memory of that pivot", value: ours.megabytes, unit: " MB",
                bound: .atMost(300), detail: ""),
        ]
    }

    /// Every city gets a space after it, so that every row changes.
    private func trimming() throws -> [Figure] {
        let padded = table + ".padded"
        defer { unlink(padded) }
        try Child.run([
            "sh", "-c", "LC_ALL=C sed 's/ham,\\([0-9]\\)/ham ,\\1/' \"$0\" >\"$1\" && sync \"$1\"",
            table, padded,
        ])
        return try figures(named: "Trim every row", editing: padded, with: ["--trim", "city"]) {
            try Child.run(["cmp", $0, table])
        }
    }

    private func lookup() throws -> [Figure] {
        let towns = folder + "/towns.csv"
        let codes = (100_000..<200_000).map { String($0).dropFirst() }
        try ("code,town\n" + codes.map { "\($0),Town \($0)\n" }.joined()).write(
            toFile: towns, atomically: true, encoding: .utf8)
        return try figures(
            named: "Look up from 100,000 keys", editing: table,
            with: ["--lookup", towns, "--on", "zip=code", "--take", "town"]
        ) { saved in
            let rows = try Child.run([
                Child.rowan, "export", saved, "--columns", "zip,town", "--group", "town", "--limit",
                "1",
            ])
            let cells = rows.split(whereSeparator: \.isNewline).last?.split(separator: ",") ?? []
            guard cells.count == 2, cells[1] == "Town " + cells[0],
                try Child.run([Child.rowan, "export", saved, "--where", "town = ", "--count"])
                    == "0\n"
            else {
                throw BenchmarkFailure(description: "The lookup is wrong")
            }
        }
    }

    /// `check` throws if the saved file is wrong.
    private func figures(
        named name: String, editing file: String, with options: [String],
        check: (String) throws -> Void
    ) throws -> [Figure] {
        let saved = table + ".saved"
        let copy = table + ".copy"
        defer { for path in [saved, copy] { unlink(path) } }
        var peak = 0.0
        let (ours, peer) = try Child.compare(
            rounds: 3,
            {
                try Saving.time(reading: file) {
                    peak = max(
                        peak,
                        try Child.measure([Child.rowan, "edit", file, "-o", saved] + options)
                            .megabytes)
                }
            },
            { try Saving.timeOfSyncedCopy(of: file, to: copy) })
        try check(saved)
        return [
            Figure(
                name: "\(name) and save, against a synced copy", value: ours / peer, unit: "x",
                bound: .atMost(4), detail: "\(ours.asMilliseconds) and \(peer.asMilliseconds)"),
            Figure(
                name: "Peak memory of that", value: peak, unit: " MB", bound: .atMost(600),
                detail: ""),
        ]
    }
}

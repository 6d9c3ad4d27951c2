import Foundation

/// A profile against DuckDB's SUMMARIZE, and a check of ten rules against the same tests in Polars.
struct CheckingJobs {
    private static let schema = #"""
        {"fields": [
          {"name": "id", "type": "integer", "constraints": {"required": true, "unique": true}},
          {"name": "customer", "type": "string", "constraints": {"maxLength": 40}},
          {"name": "city", "type": "string", "constraints": {"required": true}},
          {"name": "zip", "type": "string", "constraints": {"pattern": "[0-9]{5}"}},
          {"name": "ordered", "type": "date"},
          {"name": "amount", "type": "number", "constraints": {"maximum": 9990}},
          {"name": "quantity", "type": "integer", "constraints": {"minimum": 1}},
          {"name": "paid", "type": "string", "constraints": {"enum": ["true", "false"]}},
          {"name": "rating", "type": "integer", "constraints": {"maximum": 5}},
          {"name": "note"}]}
        """#
    private static let tests = [
        "pl.col('id').is_null()", "~pl.col('id').cast(pl.Int64).is_first_distinct()",
        "pl.col('customer').str.len_chars() > 40", "pl.col('city').is_null()",
        "~pl.col('zip').str.contains('^[0-9]{5}$')",
        "pl.col('ordered').is_not_null() & pl.col('ordered').str.to_date('%Y-%m-%d', strict=False).is_null()",
        "pl.col('amount').cast(pl.Float64) > 9990", "pl.col('quantity').cast(pl.Int64) < 1",
        "~pl.col('paid').is_in(['true', 'false'])", "pl.col('rating').cast(pl.Int64) > 5",
    ]

    let table: String
    let folder: String

    func figures() throws -> [Figure] {
        let python = folder + "/peer/bin/python"
        let schemaFile = folder + "/rules.json"
        try Self.schema.write(toFile: schemaFile, atomically: true, encoding: .utf8)
        let checking = [
            "sh", "-c", #""$@" 2>/dev/null | wc -l"#, "", Child.rowan, "check", table, schemaFile,
        ]
        let polars = Peer.polars(
            "pl.scan_csv(file, infer_schema=False).select(1 + pl.sum_horizontal(\(Self.tests.enumerated().map { "(\($1)).sum().alias('t\($0)')" }.joined(separator: ", "))))",
            python: python)
        guard
            try Child.run(checking).split(whereSeparator: \.isNewline)
                == polars.ask(table).lines
        else {
            throw BenchmarkFailure(description: "The check has other failures than Polars")
        }
        return try figures(
            named: "Profile, speed against DuckDB's SUMMARIZE",
            of: ["sh", "-c", #"exec "$@" 2>/dev/null"#, "", Child.rowan, "profile", table],
            against: .duckDB("SUMMARIZE SELECT * FROM read_csv(?)", python: python), bound: 2)
            + figures(
                named: "Check ten rules, speed against Polars", of: checking, against: polars,
                bound: 1)
    }

    private func figures(
        named name: String, of command: [String], against peer: Peer, bound: Double
    ) throws -> [Figure] {
        var peak = 0.0
        let (ours, theirs) = try Child.compare(
            rounds: 3, { try seconds { peak = max(peak, try Child.measure(command).megabytes) } },
            { try peer.ask(table).seconds })
        return [
            Figure(
                name: name, value: theirs / ours, unit: "x", bound: .atLeast(bound),
                detail: "\(ours.asMilliseconds) and \(theirs.asMilliseconds)"),
            Figure(
                name: "Peak memory of that", value: peak, unit: " MB", bound: .atMost(600),
                detail: ""),
        ]
    }
}

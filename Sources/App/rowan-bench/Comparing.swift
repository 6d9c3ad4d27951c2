import Foundation

/// `rowan diff` against a full join in Polars, and a merge against a comparison and a save.
struct Comparing {
    let folder: String
    let rows: Int

    private var python: String { folder + "/peer/bin/python" }

    func figures() throws -> [Figure] {
        let old = try table(rows / 10)
        let new = try table(rows / 10, revision: 1)
        let shuffled = new + ".shuffled.csv"
        defer { unlink(shuffled) }
        let program =
            "import sys, polars; polars.read_csv(sys.argv[1], infer_schema=False).sample(fraction=1, shuffle=True, seed=1).write_csv(sys.argv[2])"
        try Child.run([python, "-c", program, new, shuffled])
        return try [
            againstPolars(old, new, named: "Compare a tenth of the rows"),
            againstPolars(old, shuffled, named: "The same, one side shuffled"),
        ] + scaling(from: diff(old, new)) + [merging(old, new)]
    }

    private func table(_ rows: Int, revision: Int? = nil) throws -> String {
        try OrdersTable.file(rows: rows, as: .csv, in: folder, revision: revision)
    }

    /// It prints all the changes, and exits with 1 because there are some.
    private func diff(_ old: String, _ new: String) -> [String] {
        [
            "sh", "-c",
            "\"$0\" diff \"$1\" \"$2\" >\"$1.diff\"; test $? = 1 && tail -n 1 \"$1.diff\" && rm \"$1.diff\"",
            Child.rowan, old, new,
        ]
    }

    private func againstPolars(_ old: String, _ new: String, named name: String) throws -> Figure {
        let differs = OrdersTable.names.dropFirst().map {
            "pl.col('\($0)').ne_missing(pl.col('\($0)_right'))"
        }.joined(separator: " | ")
        let polars = Peer.polars(
            """
            pl.scan_csv(\(old.debugDescription), infer_schema=False).join(pl.scan_csv(file, infer_schema=False), on='id', how='full')\
            .select(a=pl.col('id').is_null().sum(), r=pl.col('id_right').is_null().sum(), c=((pl.col('id') == pl.col('id_right')) & (\(differs))).sum())
            """, python: python)
        let counts = try Child.run(diff(old, new)).split(separator: ", ").prefix(3).map {
            $0.filter(\.isNumber)
        }
        guard try polars.ask(new).lines == [counts.joined(separator: ",")[...]] else {
            throw BenchmarkFailure(description: "\(name): the counts differ")
        }
        let (ours, peer) = try Child.compare(
            rounds: 5, { try seconds { try Child.run(diff(old, new)) } },
            { try polars.ask(new).seconds })
        return Figure(
            name: "\(name), speed against Polars", value: peer / ours, unit: "x",
            bound: .atLeast(1), detail: "\(ours.asMilliseconds) and \(peer.asMilliseconds)")
    }

    private func scaling(from small: [String]) throws -> [Figure] {
        let big = try diff(table(rows), table(rows, revision: 1))
        let (ours, tenth) = try Child.compare(
            rounds: 3, { try seconds { try Child.run(big) } },
            { try seconds { try Child.run(small) } })
        return [
            Figure(
                name: "Compare all the rows, against a tenth", value: ours / tenth, unit: "x",
                bound: .atMost(13), detail: "\(ours.asMilliseconds) and \(tenth.asMilliseconds)"),
            Figure(
                name: "Peak memory of that", value: try Child.measure(big).megabytes, unit: " MB",
                bound: .atMost(800), detail: ""),
        ]
    }

    private func merging(_ base: String, _ ours: String) throws -> Figure {
        let theirs = try table(rows / 10, revision: 50)
        let saved = base + ".saved.csv"
        defer { unlink(saved) }
        let merge = [Child.rowan, "merge", base, ours, theirs, "-o", saved]
        try Child.run(merge)
        guard
            try Child.run(diff(ours, saved)).split(separator: ", ").prefix(3)
                == Child.run(diff(base, theirs)).split(separator: ", ").prefix(3)
        else {
            throw BenchmarkFailure(description: "The merge is wrong")
        }
        let (time, parts) = try Child.compare(
            rounds: 5, { try seconds { try Child.run(merge) } },
            {
                try seconds {
                    try Child.run(diff(base, ours))
                    try Child.run([Child.rowan, "edit", ours, "--set", "1:note=x", "-o", saved])
                }
            })
        return Figure(
            name: "Merge a tenth of the rows, against a comparison and a save", value: time / parts,
            unit: "x", bound: .atMost(3),
            detail: "\(time.asMilliseconds) and \(parts.asMilliseconds)")
    }
}

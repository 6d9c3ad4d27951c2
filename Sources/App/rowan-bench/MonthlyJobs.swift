import Foundation

/// Many files against one, reshaping against Polars, and the growth of similar matching.
struct MonthlyJobs {
    private static let fileCount = 1000

    let table: String
    let smallTable: String
    let rows: Int
    let folder: String

    func figures() throws -> [Figure] {
        try manyFiles() + unpivoting() + joining() + [similarNames()]
    }

    /// Writes the table's records into a folder of files, unless that is there. A line break in quotes ends no record.
    private func split() throws -> String {
        let parts = table + ".parts"
        guard !FileManager.default.fileExists(atPath: parts) else { return parts }
        try FileManager.default.createDirectory(
            atPath: parts + ".new", withIntermediateDirectories: true)
        try Data(contentsOf: URL(filePath: table), options: .alwaysMapped).withUnsafeBytes {
            bytes in
            var ends: [Int] = []
            var isQuoted = false
            for (offset, byte) in bytes.enumerated() {
                if byte == .doubleQuote { isQuoted.toggle() }
                if byte == .lineFeed, !isQuoted { ends.append(offset + 1) }
            }
            for number in 0..<Self.fileCount {
                let records =
                    ends[
                        rows * number / Self.fileCount]..<ends[rows * (number + 1) / Self.fileCount]
                try (Data(bytes[..<ends[0]]) + Data(bytes[records])).write(
                    to: URL(filePath: "\(parts).new/\(number).csv"))
            }
        }
        try FileManager.default.moveItem(atPath: parts + ".new", toPath: parts)
        sync()
        return parts
    }

    private func manyFiles() throws -> [Figure] {
        let parts = try split()
        func total(of source: String) throws -> String {
            try Child.run([Child.rowan, "pivot", source, "--by", "city", "--total", "sum:amount"])
        }
        guard try total(of: parts) == total(of: table) else {
            throw BenchmarkFailure(description: "The files give other totals than the one")
        }
        let (many, one) = try Child.compare(
            rounds: 5, { try seconds { _ = try total(of: parts) } },
            { try seconds { _ = try total(of: table) } })
        return [
            Figure(
                name: "Sum by city over 1,000 files, against one file", value: many / one,
                unit: "x", bound: .atMost(1.3),
                detail: "\(many.asMilliseconds) and \(one.asMilliseconds)"),
            try Benchmark.firstPage(
                of: parts, against: smallTable, named: "1,000 files, against 100 rows", bound: 2),
        ]
    }

    private func unpivoting() throws -> [Figure] {
        try figures(
            named: "Unpivot three columns",
            options: ["--unpivot", "id,customer,city,zip,ordered,paid,note"],
            polars:
                "orders.unpivot(index=['id', 'customer', 'city', 'zip', 'ordered', 'paid', 'note'], variable_name='name').drop_nulls('value')"
        )
    }

    private func joining() throws -> [Figure] {
        let towns = folder + "/towns.csv"
        try
            ("code,town\n"
            + (100_000..<200_000).map { String($0).dropFirst() }.map { "\($0),Town \($0)\n" }
            .joined()).write(toFile: towns, atomically: true, encoding: .utf8)
        return try figures(
            named: "Join with 100,000 rows",
            options: ["--join", towns, "--on", "zip=code", "--keep", "ours"],
            polars:
                "orders.join(pl.scan_csv('\(towns)', infer_schema=False), left_on='zip', right_on='code', how='left', maintain_order='left')"
        )
    }

    /// Both write CSV. Their rows may come in another order, so the answers are compared by the sum of their lines' hashes.
    private func figures(named name: String, options: [String], polars query: String) throws
        -> [Figure]
    {
        let outputs = [table + ".ours.csv", table + ".theirs.csv"]
        defer { for path in outputs { unlink(path) } }
        let python = folder + "/peer/bin/python"
        let peer = Peer.polars(
            "(lambda orders: \(query))(pl.scan_csv(file, infer_schema=False)).sink_csv('\(outputs[1])', lazy=True)",
            python: python)
        var peak = 0.0
        let (ours, theirs) = try Child.compare(
            rounds: 3,
            {
                unlink(outputs[0])
                // Rowan syncs a file that it names, and the peer does not, so it writes to its standard output.
                let command =
                    [
                        "sh", "-c", #"exec "$@" -o - >"$0" 2>/dev/null"#, outputs[0], Child.rowan,
                        "edit", table,
                    ] + options
                return try seconds { peak = max(peak, try Child.measure(command).megabytes) }
            },
            {
                unlink(outputs[1])
                return try peer.ask(table).seconds
            })
        let digest = Peer.polars(
            "pl.scan_csv(file, infer_schema=False).select(pl.len(), (pl.struct(pl.all().fill_null('')).hash() // 2**32).sum().alias('hash'))",
            python: python)
        guard try digest.ask(outputs[0]).lines == digest.ask(outputs[1]).lines else {
            throw BenchmarkFailure(description: "\(name) differs from Polars")
        }
        return [
            Figure(
                name: "\(name), speed against Polars", value: theirs / ours, unit: "x",
                bound: .atLeast(1.3), detail: "\(ours.asMilliseconds) and \(theirs.asMilliseconds)"),
            Figure(
                name: "Peak memory of that", value: peak, unit: " MB", bound: .atMost(600),
                detail: ""),
        ]
    }

    /// Every other name of the one list has lost a letter in the other.
    private func similarNames() throws -> Figure {
        let syllables = "bcdfghklmnprstvz".flatMap { first in "aeiou".map { "\(first)\($0)" } }
        func time(of count: Int) throws -> () throws -> Double {
            let names = (0..<count).map { number in
                let parts = (0..<7).map {
                    syllables[
                        Int(Array("\($0) \(number) \($0)".utf8).fnvHash >> 20) % syllables.count]
                }
                return parts[..<3].joined() + " " + parts[3...].joined()
            }
            let files = ["\(folder)/names-\(count).csv", "\(folder)/misspelled-\(count).csv"]
            for (file, list) in zip(
                files,
                [
                    names,
                    names.enumerated().map { $0.isMultiple(of: 2) ? $1 : String($1.dropLast()) },
                ])
            {
                try ("name,n\n" + list.map { $0 + ",1\n" }.joined()).write(
                    toFile: file, atomically: true, encoding: .utf8)
            }
            let command = [
                "sh", "-c", #"exec "$@" 2>/dev/null"#, "", Child.rowan, "edit", files[1], "--join",
                files[0], "--on", "name=name", "--match", "similar", "--keep", "unmatched", "-o",
                "-",
            ]
            guard
                try Child.run(command).split(whereSeparator: \.isNewline).count <= 1 + count / 1000
            else { throw BenchmarkFailure(description: "Similar names were missed") }
            return { try seconds { try Child.run(command) } }
        }
        let (large, small) = try Child.compare(rounds: 5, time(of: 100_000), time(of: 10_000))
        return Figure(
            name: "Similar matching of 100,000 names, against 10,000", value: large / small,
            unit: "x", bound: .atMost(13),
            detail: "\(large.asMilliseconds) and \(small.asMilliseconds)")
    }
}

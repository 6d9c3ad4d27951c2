import Foundation

/// Every job in every format, against the fastest peer that gives the same answer.
struct Matrix {
    private typealias Format = MatrixTable.Format

    /// `ROUNDS` in the environment chooses another number.
    private static let rounds =
        ProcessInfo.processInfo.environment["ROUNDS"].flatMap { Int($0) }.map { max($0, 1) } ?? 3
    /// The speeds that a format's geometric mean and its worst job must reach.
    private static let bounds: [Format: (mean: Double, worst: Double)] = [
        .csv: (2, 1), .jsonl: (2, 1), .gzip: (1.3, 1), .parquet: (0.85, 0.65), .sqlite: (2, 1),
        .xlsx: (2, 1),
    ]

    let folder: String
    let rows: Int
    /// Names of tables, formats and jobs. Where it has any of a kind, only those are run.
    let wanted: [String]

    /// Prints a matrix for each table, and returns each format's mean and worst.
    func figures() throws -> [Figure] {
        let formats = chosen(Format.allCases, by: \.rawValue)
        return try chosen(MatrixTable.all, by: \.name).flatMap { table in
            print("\n| \(table.name) | " + formats.map { "\($0) | " }.joined())
            print("|---|" + formats.map { _ in "--:|" }.joined())
            var speeds: [Format: [Double]] = [:]
            for job in chosen(MatrixJob.all, by: \.name) {
                let cells = try formats.map { format in
                    guard let race = try run(job, on: table, as: format) else { return "" }
                    speeds[format, default: []].append(race.speed)
                    return race.description
                }
                print("| \(job.title) | " + cells.joined(separator: " | ") + " |")
                fflush(nil)
            }
            print()
            return formats.flatMap {
                summary(of: speeds[$0] ?? [], named: "\(table.name), \($0)", for: $0)
            }
        }
    }

    /// The peak memory of each job on the first table as CSV, with DuckDB's if that is more.
    func memoryFigures() throws -> [Figure] {
        let file = try MatrixTable.all[0].file(rows: rows, as: .csv, in: folder)
        let peaks = try MatrixJob.all.map {
            (
                name: $0.name,
                value: try MatrixContest($0, on: file, as: .csv, in: folder).peakMegabytes()
            )
        }
        let unique = try Child.measure([Child.rowan, "pivot", file, "--total", "distinct:id"])
            .megabytes
        return [
            Figure(
                worstOf: peaks + [("distinct ids", unique)], named: "Peak memory of a job",
                unit: " MB", atMost: 600)
        ]
    }

    private struct Race: CustomStringConvertible {
        let seconds: Double
        let peer: (name: String, seconds: Double)

        var speed: Double { peer.seconds / seconds }
        var description: String {
            String(format: "%.2f", speed)
                + " (\(seconds.asMilliseconds), \(peer.name) \(peer.seconds.asMilliseconds))"
        }
    }

    private func chosen<Item>(_ all: [Item], by name: (Item) -> String) -> [Item] {
        let named = all.filter { wanted.contains(name($0)) }
        return named.isEmpty ? all : named
    }

    private func summary(of speeds: [Double], named name: String, for format: Format) -> [Figure] {
        guard let worst = speeds.min(), let bound = Self.bounds[format] else { return [] }
        let mean = exp(speeds.map(log).reduce(0, +) / Double(speeds.count))
        return [
            Figure(
                name: "\(name): geometric mean", value: mean, unit: "x",
                bound: .atLeast(bound.mean), detail: ""),
            Figure(
                name: "\(name): worst job", value: worst, unit: "x", bound: .atLeast(bound.worst),
                detail: ""),
        ]
    }

    /// Nil if the job is not one for that format. All take turns, and the first round warms the caches and has its answers compared.
    private func run(_ job: MatrixJob, on table: MatrixTable, as format: Format) throws -> Race? {
        guard !job.isStep || format == .csv, format != .sqlite || job.sqlite != nil else {
            return nil
        }
        let contest = try MatrixContest(
            job, on: table.file(rows: rows, as: format, in: folder), as: format, in: folder)
        defer { contest.removeAnswers() }
        var runners = contest.runners
        var times = try runners.map { [try $0.run()] }
        try contest.compareAnswers()
        // A peer that is far behind the other cannot be the fastest.
        let best = times.dropFirst().map { $0[0] }.min() ?? 0
        runners = zip(runners, times).enumerated().filter { $0 == 0 || $1.1[0] < 1.5 * best }.map(
            \.element.0)
        times = runners.map { _ in [] }
        for _ in 0..<Self.rounds {
            for (index, runner) in runners.enumerated() { times[index].append(try runner.run()) }
        }
        let peers = zip(runners, times).dropFirst().map { (name: $0.name, seconds: $1.median) }
        return peers.min { $0.seconds < $1.seconds }.map {
            Race(seconds: times[0].median, peer: $0)
        }
    }
}

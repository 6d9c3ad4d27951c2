import Foundation

/// Commands whose work could grow with the square of their size, each at ten times the size.
struct Scaling {
    let folder: String

    func figures() throws -> [Figure] {
        let table = try OrdersTable.file(rows: 100_000, as: .csv, in: folder)
        let input = folder + "/scaling-input"
        let output = folder + "/scaling-output"
        defer { for path in [input + ".jsonl", input + ".csv", output] { unlink(path) } }
        func row(_ step: Int) -> Int { step * 7919 % 100_000 + 1 }
        func edit(_ option: String, _ values: [String]) -> [String] {
            ["edit", table, "--output", output] + values.flatMap { [option, $0] }
        }
        func write(_ lines: [String], suffix: String) throws -> String {
            try Data(lines.joined(separator: "\n").utf8).write(to: URL(filePath: input + suffix))
            return input + suffix
        }
        return try [
            figure("`rowan edit` with scattered `--set`", size: 1000) {
                edit("--set", (0..<$0).map { "\(row($0)):city=x" })
            },
            figure("`rowan edit` with `--move`", size: 1000) {
                edit("--move", (0..<$0).map { "\(row($0)):\(row($0 * 31 + 5))" })
            },
            figure("Sorting JSON Lines with a key for each row", size: 9000) { size in
                let lines = (0..<size).map { "{\"id\": \(row($0)), \"key \($0)\": 1}" }
                return [
                    "export", try write(lines, suffix: ".jsonl"), "--sort", "id", "--limit", "3",
                ]
            },
            figure("Export to JSON Lines with repeated names", size: 2000) { size in
                let lines = ["name", "1"].map {
                    repeatElement($0, count: size).joined(separator: ",")
                }
                return ["export", try write(lines, suffix: ".csv"), "--to", "jsonl"]
            },
        ]
    }

    private func figure(_ name: String, size: Int, arguments: (Int) throws -> [String]) throws
        -> Figure
    {
        func time(_ size: Int) throws -> Double {
            // A shell takes no command as long as these.
            let list = folder + "/scaling-arguments"
            defer { unlink(list) }
            try Data(arguments(size).joined(separator: "\0").utf8).write(to: URL(filePath: list))
            return try seconds {
                try Child.run([
                    "xargs", "-0", "-x", "-n", "100000", "-s", "1000000", "-a", list, Child.rowan,
                ])
            }
        }
        let (large, small) = try Child.compare(
            rounds: 3, { try time(10 * size) }, { try time(size) })
        return Figure(
            name: "\(name), \(10 * size) against \(size)", value: large / small, unit: "x",
            bound: .atMost(13),
            detail: "\(large.asMilliseconds) and \(small.asMilliseconds)")
    }
}

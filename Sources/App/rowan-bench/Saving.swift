import Foundation

/// Changing one cell with `rowan edit`, against copying the file.
struct Saving {
    let table: String
    let rows: Int

    func figures() throws -> [Figure] {
        let edited = table + ".edited"
        let copy = table + ".copy"
        defer { for path in [edited, copy] { unlink(path) } }
        try Child.run(["cp", table, edited])
        var round = 0
        var peak = 0.0
        func edit() throws {
            round += 1
            let command = [
                Child.rowan, "edit", edited, "--set", "\((rows + 1) / 2):city=Round \(round)",
            ]
            peak = max(peak, try Child.measure(command).megabytes)
        }
        func copyAndSync() throws {
            try Child.run([
                "sh", "-c", "cp --reflink=never \"$0\" \"$1\" && sync \"$1\"", table, copy,
            ])
        }
        // A machine may drop a file from its page cache while the other side runs.
        func time(_ work: () throws -> Void, reading file: String) throws -> Double {
            try Child.run(["wc", "-l", file])
            return try seconds(work)
        }
        let (ours, peer) = try Child.compare(
            rounds: 5, { try time(edit, reading: edited) },
            { try time(copyAndSync, reading: table) })
        guard try Child.run(["grep", "-c", ",Round \(round),", edited]) == "1\n" else {
            throw BenchmarkFailure(description: "rowan edit saved wrongly")
        }
        return [
            Figure(
                name: "Edit one cell and save, against a synced copy", value: ours / peer,
                unit: "x",
                bound: .atMost(1.25), detail: "\(ours.asMilliseconds) and \(peer.asMilliseconds)"),
            Figure(
                name: "Peak memory of that edit", value: peak, unit: " MB", bound: .atMost(200),
                detail: ""),
        ]
    }
}

import Foundation

/// Changing one cell with `rowan edit`, against copying the file.
struct Saving {
    let table: String
    let rows: Int

    /// A machine may drop a file from its page cache while the other side runs, so it is read first.
    static func time(reading file: String, _ work: () throws -> Void) throws -> Double {
        try Child.run(["wc", "-l", file])
        return try seconds(work)
    }

    static func timeOfSyncedCopy(of file: String, to copy: String) throws -> Double {
        try time(reading: file) {
            try Child.run([
                "sh", "-c", "cp --reflink=never \"$0\" \"$1\" && sync \"$1\"", file, copy,
            ])
        }
    }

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
        let (ours, peer) = try Child.compare(
            rounds: 5, { try Self.time(reading: edited, edit) },
            { try Self.timeOfSyncedCopy(of: table, to: copy) })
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

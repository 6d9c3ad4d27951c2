import RowKit

/// Applying a new snapshot to a list source, against the standard library's difference.
enum Diffing {
    private struct Item: Identifiable, Equatable {
        let id: Int
        var version = 0
    }

    @MainActor
    static func figure() throws -> Figure {
        let old = (0..<100_000).map { Item(id: $0) }
        // Of every 40 items one is removed, one changed, one added and one moved: 10% in all.
        var new: [Item] = []
        for start in stride(from: 0, to: old.count, by: 40) {
            var run = Array(old[start..<start + 40])
            run[5].version += 1
            run[12] = Item(id: old.count + start)
            run.insert(run.remove(at: 20), at: 33)
            new += run
        }
        guard Changeset(from: old, to: new, id: \.id, hasSameContent: ==).updated.count == 2500
        else {
            throw BenchmarkFailure(description: "The diff is wrong")
        }
        let ours = (0..<9).map { _ in
            let source = ListDataSource(old)
            return seconds { source.items = new }
        }.median
        var difference: CollectionDifference<Item>?
        let peer = seconds { difference = new.difference(from: old) }
        guard difference.flatMap(old.applying) == new else {
            throw BenchmarkFailure(description: "The peer's diff is wrong")
        }
        return Figure(
            name: "Diff of 100,000 items, speed against `CollectionDifference`", value: peer / ours,
            unit: "x", bound: .atLeast(50),
            detail: "\(ours.asMilliseconds) and \(peer.asMilliseconds)")
    }
}

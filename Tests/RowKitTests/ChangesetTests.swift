import TestSupport
import Testing

@testable import RowKit

struct ChangesetTests {
    private struct Item: Equatable {
        let id: Int
        var version = 0
    }

    @Test func replayingAChangesetGivesTheNewList() {
        for seed in 0..<300 {
            var random = SeededRandom(seed: seed)
            func list() -> [Item] {
                (0..<random.number(0...25)).map { _ in
                    Item(id: random.number(0...20), version: random.number(0...1))
                }
            }
            let old = list()
            let new = list()
            let changeset = Changeset(from: old, to: new, id: \.id, hasSameContent: ==)
            var replayed = [Item?](
                repeating: nil,
                count: old.count - changeset.removed.count + changeset.inserted.count)
            for position in old.indices {
                changeset.newPosition(of: position).map { replayed[$0] = old[position] }
            }
            #expect(
                changeset.updated.allSatisfy {
                    replayed[$0]?.id == new[$0].id && replayed[$0] != new[$0]
                }, "seed \(seed)")
            for position in changeset.inserted + changeset.updated {
                replayed[position] = new[position]
            }
            #expect(replayed == new, "seed \(seed)")
        }
    }

    @Test func eachKindOfChangeIsToldApart() {
        let changeset = Changeset(
            from: [Item(id: 1), Item(id: 2), Item(id: 3)],
            to: [Item(id: 4), Item(id: 1), Item(id: 3, version: 1)], id: \.id, hasSameContent: ==)
        #expect(changeset.removed == [1])
        #expect(changeset.inserted == [0])
        #expect(changeset.updated == [2])
        #expect(!changeset.isReordered)
        #expect(Changeset(from: [1, 2], to: [2, 1], id: { $0 }, hasSameContent: ==).isReordered)
        #expect(Changeset(from: [1, 1], to: [1, 1], id: { $0 }, hasSameContent: ==).isEmpty)
    }

    @Test func rangesSayTheSameAsComparing() {
        for seed in 0..<300 {
            var random = SeededRandom(seed: seed)
            let old = Array(0..<random.number(1...20))
            var new = old
            let changeset: Changeset
            if random.oneIn(2) {
                new.removeAll { _ in random.oneIn(3) }
                for number in 0..<random.number(0...5) {
                    new.insert(100 + number, at: random.number(0...new.count))
                }
                changeset = Changeset(
                    removed: RangeSet(values: old.filter { !new.contains($0) }),
                    inserted: RangeSet(values: new.indices.filter { new[$0] >= 100 }))
            } else {
                let start = random.number(0...old.count - 1)
                let moved = start..<random.number(start + 1...old.count)
                new.removeSubrange(moved)
                let destination = random.number(0...new.count)
                new.insert(contentsOf: moved, at: destination)
                changeset = Changeset(moving: moved, to: destination)
            }
            let some = old.filter { _ in random.oneIn(2) }
            #expect(old.map(changeset.newPosition) == old.map(new.firstIndex), "seed \(seed)")
            #expect(
                new.indices.map(changeset.inverted.newPosition) == new.map(old.firstIndex),
                "seed \(seed)")
            #expect(
                changeset.newPositions(of: RangeSet(values: some))
                    == RangeSet(values: some.compactMap(new.firstIndex)), "seed \(seed)")
        }
    }
}

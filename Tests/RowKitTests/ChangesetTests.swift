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
        #expect(
            changeset.removed == [1] && changeset.inserted == [0] && changeset.updated == [2]
                && !changeset.isReordered)
        #expect(Changeset(from: [1, 2], to: [2, 1], id: { $0 }, hasSameContent: ==).isReordered)
        #expect(Changeset(from: [1, 1], to: [1, 1], id: { $0 }, hasSameContent: ==).isEmpty)
    }
}

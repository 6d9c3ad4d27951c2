import RowanTables

/// Finds what two orders of rows have in common.
package enum RowAlignment {
    /// With more insertions and deletions than this in one stretch, only its ends are aligned. The standard library's
    /// difference has no such bound, and would take hours for a shuffled table.
    private static let editLimit = 1000

    /// The fewest of some distinct numbers that, taken out, leave the others rising.
    package static func moved(among numbers: some Sequence<Int>) -> RangeSet<Int> {
        var runs: [Range<Int>] = []
        for number in numbers { runs.extend(with: number..<number + 1) }
        return OrderDifference.moved(to: IdentityOrder(runs))
    }

    /// Visits the indices of a longest common subsequence, in no fixed order.
    static func forEachMatch(
        _ old: [UInt64], _ new: [UInt64], _ visit: (_ old: Int, _ new: Int) -> Void
    ) {
        let head = zip(old, new).prefix(while: ==).count
        let tail = zip(old[head...].reversed(), new[head...].reversed()).prefix(while: ==).count
        for index in 0..<head { visit(index, index) }
        for index in 0..<tail { visit(old.count - 1 - index, new.count - 1 - index) }
        guard head + tail < min(old.count, new.count) else { return }
        searchEdits(Array(old[head...].dropLast(tail)), Array(new[head...].dropLast(tail))) {
            visit(head + $0, head + $1)
        }
    }

    /// Myers' algorithm. `reach[edits][deletions]` is how far into `old` a path with so many of each gets.
    private static func searchEdits(_ old: [UInt64], _ new: [UInt64], _ visit: (Int, Int) -> Void) {
        var reach: [[Int]] = []
        func lastEdit(_ edits: Int, _ deletions: Int) -> (end: Int, isDeletion: Bool) {
            guard edits > 0 else { return (0, false) }
            let byInsertion = deletions < edits ? reach[edits - 1][deletions] : -1
            let byDeletion = deletions > 0 ? reach[edits - 1][deletions - 1] + 1 : -1
            return (max(byInsertion, byDeletion), byDeletion > byInsertion)
        }
        for edits in 0...editLimit {
            reach.append([])
            for deletions in 0...edits {
                let shift = edits - 2 * deletions
                var end = lastEdit(edits, deletions).end
                while end < old.count, end + shift < new.count, old[end] == new[end + shift] {
                    end += 1
                }
                reach[edits].append(end)
                guard end >= old.count, end + shift >= new.count else { continue }
                var deleted = deletions
                for edit in (0...edits).reversed() {
                    let last = lastEdit(edit, deleted)
                    for index in last.end..<reach[edit][deleted] {
                        visit(index, index + edit - 2 * deleted)
                    }
                    if last.isDeletion { deleted -= 1 }
                }
                return
            }
        }
    }
}

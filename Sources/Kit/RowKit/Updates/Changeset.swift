/// The difference between two states of a list. Positions count from 0 across all sections.
///
/// It is kept as ranges, so a change to a billion neighbouring items costs no more than a change to one.
public struct Changeset: Equatable, Sendable {
    /// Neighbours that stayed together, and how far they moved.
    private struct Run: Equatable {
        var old: Range<Int>
        let shift: Int

        var new: Range<Int> { old.lowerBound + shift..<old.upperBound + shift }
    }

    /// Stands for the end of a list whose length is not known.
    private static let end = Int.max / 2

    package let removedRanges: RangeSet<Int>
    package let insertedRanges: RangeSet<Int>
    package let updatedRanges: RangeSet<Int>
    /// In the order of their old positions.
    private let runs: [Run]

    /// A change in which the remaining items keep their order.
    /// - Parameters:
    ///   - removed: The old positions of the items that went.
    ///   - inserted: The new positions of the items that came.
    ///   - updated: The new positions of the items whose content changed.
    public init(
        removed: RangeSet<Int> = RangeSet(), inserted: RangeSet<Int> = RangeSet(),
        updated: RangeSet<Int> = RangeSet()
    ) {
        let all = RangeSet(0..<Self.end)
        var places = Array(all.subtracting(inserted).ranges.reversed())
        var runs: [Run] = []
        for var kept in all.subtracting(removed).ranges {
            while !kept.isEmpty, let place = places.popLast() {
                let count = min(kept.count, place.count)
                runs.append(Run(old: kept.prefix(count), shift: place.lowerBound - kept.lowerBound))
                kept = kept.dropFirst(count)
                if count < place.count { places.append(place.dropFirst(count)) }
            }
        }
        self.init(runs: runs, removed: removed, inserted: inserted, updated: updated)
    }

    /// A change in which some neighbours move, so that the first of them ends up at `destination`.
    public init(moving moved: Range<Int>, to destination: Int) {
        let shift = destination - moved.lowerBound
        let passed =
            shift > 0
            ? Run(old: moved.upperBound..<moved.upperBound + shift, shift: -moved.count)
            : Run(old: destination..<moved.lowerBound, shift: moved.count)
        let runs = [
            Run(old: 0..<min(moved.lowerBound, destination), shift: 0),
            Run(old: moved, shift: shift),
            passed, Run(old: moved.upperBound + max(shift, 0)..<Self.end, shift: 0),
        ]
        self.init(
            runs: runs.filter { !$0.old.isEmpty }.sorted { $0.old.lowerBound < $1.old.lowerBound })
    }

    /// `oldPositions` has the old position, or -1, of each new item from `start` on. The items before
    /// those have not moved, and neither have those after them, relative to the end.
    @usableFromInline
    init(from start: Int, oldPositions: [Int], oldEnd: Int, updated: [Int]) {
        var isKept = [Bool](repeating: false, count: oldEnd - start)
        var runs = [Run(old: 0..<start, shift: 0)]
        var inserted: [Int] = []
        for (position, old) in zip(start..., oldPositions) {
            guard old >= 0 else {
                inserted.append(position)
                continue
            }
            isKept[old - start] = true
            if case let last = runs[runs.count - 1], last.old.upperBound == old,
                last.shift == position - old
            {
                runs[runs.count - 1].old = last.old.lowerBound..<old + 1
            } else {
                runs.append(Run(old: old..<old + 1, shift: position - old))
            }
        }
        runs.append(Run(old: oldEnd..<Self.end, shift: start + oldPositions.count - oldEnd))
        self.init(
            runs: runs.filter { !$0.old.isEmpty }.sorted { $0.old.lowerBound < $1.old.lowerBound },
            removed: RangeSet(values: (start..<oldEnd).filter { !isKept[$0 - start] }),
            inserted: RangeSet(values: inserted), updated: RangeSet(values: updated))
    }

    private init(
        runs: [Run], removed: RangeSet<Int> = RangeSet(), inserted: RangeSet<Int> = RangeSet(),
        updated: RangeSet<Int> = RangeSet()
    ) {
        self.runs = runs
        removedRanges = removed
        insertedRanges = inserted
        updatedRanges = updated
    }

    /// Old positions of the items that went.
    public var removed: [Int] { Array(removedRanges.ranges.joined()) }
    /// New positions of the items that came.
    public var inserted: [Int] { Array(insertedRanges.ranges.joined()) }
    /// New positions of the items that stayed and whose content changed.
    public var updated: [Int] { Array(updatedRanges.ranges.joined()) }

    /// Whether the items that stayed changed their order.
    public var isReordered: Bool {
        zip(runs, runs.dropFirst()).contains { $1.new.lowerBound < $0.new.lowerBound }
    }

    /// Whether nothing changed at all.
    public var isEmpty: Bool { updatedRanges.isEmpty && !movesItems }

    /// Where the item that was at `oldPosition` is now, unless it was removed.
    public func newPosition(of oldPosition: Int) -> Int? {
        let run = runs[indexOfRun(from: oldPosition)]
        return run.old.contains(oldPosition) ? oldPosition + run.shift : nil
    }

    /// Whether any item came, went or moved.
    var movesItems: Bool { !removedRanges.isEmpty || !insertedRanges.isEmpty || isReordered }

    var growth: Int { insertedRanges.valueCount - removedRanges.valueCount }

    /// The change that takes the new list back to the old, leaving content aside.
    var inverted: Changeset {
        let runs = runs.map { Run(old: $0.new, shift: -$0.shift) }
        return Changeset(
            runs: runs.sorted { $0.old.lowerBound < $1.old.lowerBound }, removed: insertedRanges,
            inserted: removedRanges)
    }

    /// An item's new position, or for one that was removed, the place that it left.
    func nearestPosition(to oldPosition: Int) -> Int {
        let run = runs[indexOfRun(from: oldPosition)]
        return oldPosition < run.old.lowerBound
            ? 0 : min(oldPosition, run.old.upperBound) + run.shift
    }

    func newPositions(of oldPositions: RangeSet<Int>) -> RangeSet<Int> {
        RangeSet(
            oldPositions.ranges.flatMap { range in
                runs[indexOfRun(from: range.lowerBound)...indexOfRun(from: range.upperBound - 1)]
                    .map {
                        Run(old: $0.old.clamped(to: range), shift: $0.shift).new
                    }
            })
    }

    /// The last run that starts at or before an old position, or else the first.
    private func indexOfRun(from oldPosition: Int) -> Int {
        runs.indices.lastValue { runs[$0].old.lowerBound <= oldPosition }
    }
}

/// The order of a table's records or columns, as runs of consecutive numbers.
///
/// It ends in a run of all the numbers that the file may yet turn out to have, so it can be edited
/// while the file is still being counted.
package struct IdentityOrder: Equatable, Sendable {
    package struct Placement: Sendable {
        package let position: Int
        package let numbers: Range<Int>

        package init(position: Int, numbers: Range<Int>) {
            self.position = position
            self.numbers = numbers
        }

        package var positions: Range<Int> { position..<position + numbers.count }
    }

    /// The order in which each number is at its own position.
    package static let unchanged: IdentityOrder = IdentityOrder()

    /// With more runs than this, reading in their order would jump about the file too much.
    package static let scatteredRuns = 1000

    package private(set) var runs: [Range<Int>] = []
    /// The position of each run, and then of the end.
    private var starts: [Int] = [0]
    /// The runs' indices, sorted by their numbers.
    private var byNumber: [Int] = []
    /// Whether the numbers rise from first to last, as they do until a record is added or moved.
    let isRising: Bool

    package init(_ pieces: [Range<Int>] = [0..<RecordID.storedLimit]) {
        runs.reserveCapacity(pieces.count)
        for piece in pieces { runs.extend(with: piece) }
        starts.reserveCapacity(runs.count + 1)
        for run in runs { starts.append(starts[starts.count - 1] + run.count) }
        isRising = zip(runs, runs.dropFirst()).allSatisfy { $0.lowerBound < $1.lowerBound }
        byNumber =
            isRising
            ? Array(runs.indices)
            : runs.indices.sorted { [runs] in runs[$0].lowerBound < runs[$1].lowerBound }
    }

    package static func == (left: IdentityOrder, right: IdentityOrder) -> Bool {
        left.runs == right.runs
    }

    package var isUnchanged: Bool { runs == [0..<RecordID.storedLimit] }
    package var allNumbers: RangeSet<Int> { RangeSet(byNumber.map { runs[$0] }) }

    package var isScattered: Bool { runs.count > Self.scatteredRuns }

    /// The same numbers, in an order that reads the file from start to end.
    package var inOrderOfNumbers: IdentityOrder {
        var pieces: [Range<Int>] = []
        for index in byNumber { pieces.extend(with: runs[index]) }
        // The numbers that the file may yet turn out to have stay last.
        return IdentityOrder(
            pieces.filter { $0.lowerBound >= RecordID.storedLimit }
                + pieces.filter { $0.lowerBound < RecordID.storedLimit })
    }

    /// How many there are, if the file has `stored`.
    package func count(stored: Int) -> Int { starts[runs.count] - RecordID.storedLimit + stored }

    package func number(at position: Int) -> Int {
        let index = runIndex(at: position)
        return runs[index].lowerBound + position - starts[index]
    }

    package func position(of number: Int) -> Int? {
        let index = byNumber[rank(of: number)]
        return runs[index].contains(number) ? starts[index] + number - runs[index].lowerBound : nil
    }

    /// The whole run that `position` is in.
    package func placement(at position: Int) -> Placement {
        let index = runIndex(at: position)
        return Placement(position: starts[index], numbers: runs[index])
    }

    package func runs(at positions: Range<Int>) -> [Range<Int>] {
        var found: [Range<Int>] = []
        addRuns(at: positions, to: &found)
        return found
    }

    private func addRuns(at positions: Range<Int>, to found: inout [Range<Int>]) {
        guard !positions.isEmpty else { return }
        for index in runIndex(at: positions.lowerBound)...runIndex(at: positions.upperBound - 1) {
            found.append(
                positions.shifted(by: runs[index].lowerBound - starts[index]).clamped(
                    to: runs[index]))
        }
    }

    package func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> {
        isUnchanged ? positions : RangeSet(positions.rangeArray.flatMap(runs(at:)))
    }

    package func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> {
        RangeSet(placements(of: numbers).map(\.positions))
    }

    /// Where those of `numbers` that are here stand, from the first position to the last.
    package func placements(of numbers: RangeSet<Int>) -> [Placement] {
        var found: [Placement] = []
        for range in numbers.rangeArray { addPlacements(of: range, to: &found) }
        return isRising ? found : found.sorted { $0.position < $1.position }
    }

    /// The same for one range, from its first number to its last.
    package func addPlacements(of range: Range<Int>, to found: inout [Placement]) {
        for index in byNumber[rank(of: range.lowerBound)...] {
            guard runs[index].lowerBound < range.upperBound else { break }
            let shared = range.clamped(to: runs[index])
            guard !shared.isEmpty else { continue }
            let position = starts[index] + shared.lowerBound - runs[index].lowerBound
            found.append(Placement(position: position, numbers: shared))
        }
    }

    /// Returns what `insert` needs to put them back.
    package mutating func remove(_ numbers: RangeSet<Int>) -> [Placement] {
        let removed = placements(of: numbers)
        var kept = [Range<Int>]()
        var next = 0
        for placement in removed {
            addRuns(at: next..<placement.position, to: &kept)
            next = placement.positions.upperBound
        }
        self = IdentityOrder(kept + runs(at: next..<starts[runs.count]))
        return removed
    }

    /// The placements give the positions that they end at, from first to last.
    package mutating func insert(_ placements: [Placement]) {
        var pieces = [Range<Int>]()
        var next = 0
        var added = 0
        for placement in placements {
            pieces += runs(at: next..<placement.position - added)
            pieces.append(placement.numbers)
            next = placement.position - added
            added += placement.numbers.count
        }
        self = IdentityOrder(pieces + runs(at: next..<starts[runs.count]))
    }

    private func runIndex(at position: Int) -> Int {
        runs.indices.lastValue { starts[$0] <= position }
    }

    private func rank(of number: Int) -> Int {
        byNumber.indices.lastValue { runs[byNumber[$0]].lowerBound <= number }
    }
}

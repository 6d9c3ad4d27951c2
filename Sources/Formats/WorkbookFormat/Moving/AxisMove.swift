import RowanSupport
import RowanTables

/// Where the edits to a table put its sheet's rows, or its columns. Both are called lines here, and count from the sheet's first.
struct AxisMove: Sendable {
    /// Some neighbouring lines that edits have added.
    struct Addition: Sendable {
        let lines: Range<Int>
        /// The old line that they take after. Nil in a table that had none.
        let model: Int?
    }

    /// Some of the table's lines that are still there, and still together.
    private struct Stretch: Sendable {
        let old: Range<Int>
        let start: Int
        /// How many lines the stretches before it in its list have.
        var earlierCount = 0

        var new: Range<Int> { start..<start + old.count }
    }

    /// The table's lines before the edits, and after them.
    let old: Range<Int>
    let new: Range<Int>
    /// Whether lines are only added, into free ones after the table, so that nothing else has to make way.
    let isInPlace: Bool
    /// Whether the lines that are left keep their order.
    let isRising: Bool
    let removed: RangeSet<Int>
    private(set) var additions: [Addition] = []

    private let limit: Int
    /// The runs of records, between the rows of totals and the like.
    private let blocks: [Range<Int>]
    private var byOld: [Stretch] = []
    private var byNew: [Stretch] = []

    /// `others` are the table's lines that are no records, by their numbers.
    init(
        _ order: IdentityOrder, of old: Range<Int>, limit: Int,
        without others: RangeSet<Int> = RangeSet(),
        isFree: (_ added: Range<Int>) -> Bool
    ) {
        let start = old.lowerBound
        self.old = old
        self.limit = limit
        new = start..<start + order.count(stored: old.count)
        isInPlace =
            order.onlyAppends(to: old.count)
            && (new == old || isFree(old.upperBound..<new.upperBound))
        blocks = RangeSet(0..<old.count).subtracting(others).ranges.map { $0.shifted(by: start) }
        var added: [Range<Int>] = []
        var next = start
        for run in order.runs(at: 0..<new.count) {
            if run.lowerBound < RecordID.storedLimit {
                byNew.append(Stretch(old: run.shifted(by: start), start: next))
            } else {
                added.extend(with: next..<next + run.count)
            }
            next += run.count
        }
        isRising = zip(byNew, byNew.dropFirst()).allSatisfy {
            $0.old.lowerBound < $1.old.lowerBound
        }
        byOld = Self.counted(byNew.sorted { $0.old.lowerBound < $1.old.lowerBound })
        byNew = Self.counted(byNew)
        removed = RangeSet(old).without(RangeSet(byOld.map(\.old)))
        additions = added.map { lines in
            let neighbours = [lines.lowerBound - 1, lines.upperBound].compactMap(origin)
            return Addition(
                lines: lines, model: neighbours.first { block(at: $0) != nil } ?? blocks.last?.last)
        }
    }

    var isUnchanged: Bool { isInPlace && new == old }

    /// The first old line that is not where it was, or that lines were added before.
    var firstChanged: Int {
        byNew.first.flatMap {
            $0.old.lowerBound == old.lowerBound && $0.start == old.lowerBound
                ? $0.old.upperBound : nil
        } ?? old.lowerBound
    }

    /// Nil for a line that is deleted, or is pushed off the sheet.
    @inline(__always) func position(of line: Int) -> Int? {
        guard !isInPlace, line >= old.lowerBound else { return line }
        guard line < old.upperBound else {
            let position = line + new.count - old.count
            return position < limit || line >= limit ? position : nil
        }
        guard !byOld.isEmpty else { return nil }
        let stretch = byOld[byOld.indices.lastValue { byOld[$0].old.lowerBound <= line }]
        return stretch.old.contains(line) ? stretch.start + line - stretch.old.lowerBound : nil
    }

    /// Whether some lines are all still there, side by side and in their order.
    func keepsTogether(_ lines: Range<Int>) -> Bool {
        position(of: lines.lowerBound).map { first in
            zip(lines, first...).allSatisfy { position(of: $0) == $1 }
        } == true
    }

    /// Where a line was. Nil for one that is added.
    func origin(of line: Int) -> Int? {
        guard new.contains(line) else {
            return line < new.lowerBound || isInPlace ? line : line - new.count + old.count
        }
        guard !byNew.isEmpty else { return nil }
        let stretch = byNew[byNew.indices.lastValue { byNew[$0].start <= line }]
        return stretch.new.contains(line) ? stretch.old.lowerBound + line - stretch.start : nil
    }

    /// Where a line was, or for an added one the line that it takes after.
    func model(of line: Int) -> Int? {
        origin(of: line)
            ?? additions[additions.indices.lastValue { additions[$0].lines.lowerBound <= line }]
            .model
    }

    /// The position of a line, or for a deleted one that of the next that is left.
    func nearestPosition(to line: Int) -> Int {
        position(of: line) ?? removed.ranges(overlapping: line..<old.upperBound).first.flatMap {
            position(of: $0.upperBound)
        } ?? limit - 1
    }

    /// Where those of some lines that are left have gone.
    func positions(of lines: Range<Int>) -> [Range<Int>] {
        guard !isInPlace else { return [lines] }
        return outerPositions(of: lines)
            + stretches(overlapping: lines).map { place(lines, in: $0) }
    }

    /// The same with the added lines that take after one of them, as formatting does.
    func coverage(of lines: Range<Int>) -> RangeSet<Int> {
        RangeSet(
            positions(of: lines)
                + additions.filter { $0.model.map(lines.contains) == true }.map(\.lines))
    }

    /// What a range becomes: nil if all its lines are deleted. One that `stretches` and has a whole block of records also takes in those that
    /// are added at its edges. It is broken if other lines have been moved in among its own.
    func range(_ lines: Range<Int>, stretches: Bool) -> (lines: Range<Int>?, isBroken: Bool) {
        let inner = self.stretches(overlapping: lines)
        let ends = isRising ? [inner.first, inner.last].compactMap { $0 } : Array(inner)
        let pieces =
            isInPlace ? [lines] : outerPositions(of: lines) + ends.map { place(lines, in: $0) }
        let ownCount =
            Self.count(below: lines.upperBound, in: byOld, by: \.old)
            - Self.count(below: lines.lowerBound, in: byOld, by: \.old)
        func hull(of pieces: [Range<Int>]) -> (lines: Range<Int>?, isBroken: Bool) {
            guard let first = pieces.map(\.lowerBound).min(),
                let end = pieces.map(\.upperBound).max(), first < end
            else { return (nil, false) }
            return (
                first..<end,
                Self.count(below: end, in: byNew, by: \.new)
                    - Self.count(below: first, in: byNew, by: \.new) != ownCount
            )
        }
        guard stretches, case let wide = hull(of: pieces + edges(within: lines).map { $0..<$0 }),
            !wide.isBroken
        else { return hull(of: pieces) }
        return wide
    }

    /// What the first line of a range becomes, if its other end is settled in some other way.
    func firstPosition(ofRangeFrom line: Int) -> Int {
        block(at: line).flatMap { $0.lowerBound == line ? start(of: $0) : nil }
            ?? nearestPosition(to: line)
    }

    func lastPosition(ofRangeTo line: Int) -> Int {
        block(at: line).flatMap { $0.last == line ? end(of: $0).map { $0 - 1 } : nil } ?? position(
            of: line) ?? max(nearestPosition(to: line) - 1, 0)
    }

    /// The new edges of the whole blocks that some lines start or end with.
    private func edges(within lines: Range<Int>) -> [Int] {
        if isInPlace {
            let last = blocks.last ?? old
            let isCovered =
                lines.lowerBound <= last.lowerBound
                && lines.upperBound >= max(old.upperBound, old.lowerBound + 1)
            return isCovered && last.upperBound == old.upperBound ? [new.upperBound] : []
        }
        let first = block(at: lines.lowerBound).flatMap {
            $0.lowerBound == lines.lowerBound && $0.upperBound <= lines.upperBound
                ? start(of: $0) : nil
        }
        let last = block(at: lines.upperBound - 1).flatMap {
            $0.upperBound == lines.upperBound && $0.lowerBound >= lines.lowerBound
                ? end(of: $0) : nil
        }
        return [first, last].compactMap { $0 }
    }

    private func start(of block: Range<Int>) -> Int? {
        block.lowerBound == old.lowerBound
            ? new.lowerBound : position(of: block.lowerBound - 1).map { $0 + 1 }
    }

    private func end(of block: Range<Int>) -> Int? {
        block.upperBound == old.upperBound ? new.upperBound : position(of: block.upperBound)
    }

    private func block(at line: Int) -> Range<Int>? {
        guard !blocks.isEmpty else { return nil }
        let block = blocks[blocks.indices.lastValue { blocks[$0].lowerBound <= line }]
        return block.contains(line) ? block : nil
    }

    /// Of the lines before the table and after it. A range that reaches the end of the sheet goes on doing so.
    private func outerPositions(of lines: Range<Int>) -> [Range<Int>] {
        let after = lines.clamped(to: old.upperBound..<Int.max)
        let shifted = after.shifted(by: new.count - old.count).clamped(to: 0..<limit)
        return [
            lines.clamped(to: 0..<old.lowerBound),
            lines.upperBound == limit && !after.isEmpty ? shifted.lowerBound..<limit : shifted,
        ].filter { !$0.isEmpty }
    }

    private func stretches(overlapping lines: Range<Int>) -> ArraySlice<Stretch> {
        let first = (0..<byOld.count + 1).lastValue {
            $0 == 0 || byOld[$0 - 1].old.upperBound <= lines.lowerBound
        }
        let end = (0..<byOld.count + 1).lastValue {
            $0 == 0 || byOld[$0 - 1].old.lowerBound < lines.upperBound
        }
        return byOld[first..<max(first, end)]
    }

    private func place(_ lines: Range<Int>, in stretch: Stretch) -> Range<Int> {
        lines.clamped(to: stretch.old).shifted(by: stretch.start - stretch.old.lowerBound)
    }

    private static func counted(_ stretches: [Stretch]) -> [Stretch] {
        var count = 0
        return stretches.map { stretch in
            defer { count += stretch.old.count }
            return Stretch(old: stretch.old, start: stretch.start, earlierCount: count)
        }
    }

    private static func count(
        below line: Int, in stretches: [Stretch], by lines: (Stretch) -> Range<Int>
    ) -> Int {
        guard !stretches.isEmpty else { return 0 }
        let stretch = stretches[
            stretches.indices.lastValue { lines(stretches[$0]).lowerBound <= line }]
        return stretch.earlierCount + lines(stretch).clamped(to: 0..<line).count
    }
}

extension IdentityOrder {
    /// Whether the first so many are all still in their places.
    fileprivate func onlyAppends(to storedCount: Int) -> Bool {
        storedCount == 0 || runs[0].lowerBound == 0 && runs[0].upperBound >= storedCount
    }
}

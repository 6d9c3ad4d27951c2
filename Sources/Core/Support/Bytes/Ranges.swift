extension Range<Int> {
    @inlinable package func shifted(by distance: Int) -> Range<Int> {
        lowerBound + distance..<upperBound + distance
    }

    /// The last value for which `holds` is true, by halving. It is taken to hold for the first.
    @inlinable package func lastValue(where holds: (Int) -> Bool) -> Int {
        var range = self
        while range.count > 1 {
            let middle = range.lowerBound + range.count / 2
            range = holds(middle) ? middle..<range.upperBound : range.lowerBound..<middle
        }
        return range.lowerBound
    }
}

extension [Range<Int>] {
    /// Appends a range, or lengthens the last if it goes on from there.
    @inlinable package mutating func extend(with range: Range<Int>) {
        guard !range.isEmpty else { return }
        guard let last, last.upperBound == range.lowerBound else { return append(range) }
        self[count - 1] = last.lowerBound..<range.upperBound
    }

    /// The ranges that overlap `range`. These must be sorted, and must not overlap each other.
    package func overlapping(_ range: Range<Int>) -> ArraySlice<Range<Int>> {
        let first = (0..<count + 1).lastValue { self[$0 - 1].upperBound <= range.lowerBound }
        return self[first...].prefix { $0.lowerBound < range.upperBound }
    }
}

extension [Int] {
    /// The compiler makes vectors of this loop, which it does not of `Array(range)`.
    package init(counting range: Range<Int>) {
        self.init(unsafeUninitializedCapacity: range.count) { numbers, count in
            for index in 0..<range.count { numbers[index] = range.lowerBound &+ index }
            count = range.count
        }
    }
}

extension RangeSet<Int> {
    package var numberCount: Int { rangeArray.reduce(0) { $0 + $1.count } }

    /// Its ranges. Iterating over `ranges` itself takes eight times as long, since the library does not specialise that.
    package var rangeArray: [Range<Int>] {
        let ranges = ranges
        return (0..<ranges.endIndex).map { ranges[$0] }
    }

    /// The same as `subtracting`, which is slow for a million ranges. This goes through both sets once.
    package func without(_ other: RangeSet<Int>) -> RangeSet<Int> {
        var holes = other.rangeArray[...]
        var kept: [Range<Int>] = []
        for range in rangeArray {
            var start = range.lowerBound
            while let hole = holes.first, hole.lowerBound < range.upperBound {
                if start < hole.lowerBound { kept.append(start..<hole.lowerBound) }
                start = Swift.max(start, hole.upperBound)
                guard hole.upperBound <= range.upperBound else { break }
                holes.removeFirst()
            }
            if start < range.upperBound { kept.append(start..<range.upperBound) }
        }
        return RangeSet(kept)
    }
}

extension Range<Int> {
    /// The last value for which `holds` is true, by halving. It is taken to hold for the first.
    func lastValue(where holds: (Int) -> Bool) -> Int {
        var range = self
        while range.count > 1 {
            let middle = range.lowerBound + range.count / 2
            range = holds(middle) ? middle..<range.upperBound : range.lowerBound..<middle
        }
        return range.lowerBound
    }
}

extension RangeSet<Int> {
    init(in range: Range<Int>, where holds: (Int) -> Bool) {
        var (runs, start) = ([Range<Int>](), Int?.none)
        for value in range where holds(value) != (start != nil) {
            if let start { runs.append(start..<value) }
            start = start == nil ? value : nil
        }
        self.init(runs + (start.map { [$0..<range.upperBound] } ?? []))
    }
}

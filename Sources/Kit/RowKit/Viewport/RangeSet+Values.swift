extension RangeSet<Int> {
    package var valueCount: Int { ranges.reduce(0) { $0 + $1.count } }

    package init(values: some Sequence<Int>) {
        var runs: [Range<Int>] = []
        for value in values.sorted() {
            if let last = runs.last, last.upperBound >= value {
                runs[runs.count - 1] = last.lowerBound..<value + 1
            } else {
                runs.append(value..<value + 1)
            }
        }
        self.init(runs)
    }

    package init(value: Int) { self.init(value..<value + 1) }
}

extension Range<Int> {
    /// The last value for which `holds` is true, given that it is true up to some value and false
    /// after it. It is taken to hold for the first.
    func lastValue(where holds: (Int) -> Bool) -> Int {
        var low = lowerBound
        var high = upperBound
        while high - low > 1 {
            let middle = low + (high - low) / 2
            if holds(middle) { low = middle } else { high = middle }
        }
        return low
    }

    /// The nearest value in the range, or its lower bound if it is empty.
    package func clamp(_ value: Int) -> Int {
        Swift.max(lowerBound, Swift.min(value, upperBound - 1))
    }
}

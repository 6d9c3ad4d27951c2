import TableCore

/// One value for some records that are numbered consecutively. Nil stands for what the file holds.
package struct ValueRun: Equatable, Sendable {
    package var numbers: Range<Int>
    package let field: Field?

    package init(_ numbers: Range<Int>, _ field: Field?) {
        self.numbers = numbers
        self.field = field
    }

    package init(_ record: RecordID, _ field: Field?) {
        self.init(record.number..<record.number + 1, field)
    }
}

/// The edited cells of one column.
package struct ValueRuns: Equatable, Sendable {
    /// Sorted, apart, and none of them nil.
    package private(set) var runs: [ValueRun] = []

    package init() {}

    package subscript(record: RecordID) -> Field? {
        let index = firstIndex(endingAfter: record.number)
        return index < runs.count && runs[index].numbers.contains(record.number)
            ? runs[index].field : nil
    }

    func touches(_ range: Range<Int>) -> Bool {
        let index = firstIndex(endingAfter: range.lowerBound)
        return index < runs.count && runs[index].numbers.lowerBound < range.upperBound
    }

    /// Runs that cover all of `range`.
    package func runs(in range: Range<Int>) -> [ValueRun] {
        var found = [ValueRun]()
        var next = range.lowerBound
        for run in runs[firstIndex(endingAfter: next)...] {
            let shared = run.numbers.clamped(to: range)
            guard !shared.isEmpty else { break }
            if next < shared.lowerBound { found.append(ValueRun(next..<shared.lowerBound, nil)) }
            found.append(ValueRun(shared, run.field))
            next = shared.upperBound
        }
        return next < range.upperBound ? found + [ValueRun(next..<range.upperBound, nil)] : found
    }

    /// Takes runs that are sorted and apart. Returns those that would undo it.
    mutating func assign(_ new: [ValueRun]) -> [ValueRun] {
        guard let first = new.first?.numbers.lowerBound, let last = new.last?.numbers.upperBound
        else { return [] }
        let displaced = new.flatMap { runs(in: $0.numbers) }
        // The neighbours are rebuilt too, so that equal ones join and equal columns compare equal.
        let window =
            firstIndex(endingAfter: first - 1)..<min(firstIndex(endingAfter: last) + 1, runs.count)
        var rebuilt: [ValueRun] = []
        func add(_ run: ValueRun) {
            guard run.field != nil else { return }
            if let end = rebuilt.last, end.numbers.upperBound == run.numbers.lowerBound,
                end.field == run.field
            {
                rebuilt[rebuilt.count - 1].numbers = end.numbers.lowerBound..<run.numbers.upperBound
            } else {
                rebuilt.append(run)
            }
        }
        var next = min(runs[window].first?.numbers.lowerBound ?? first, first)
        for run in new {
            runs(in: next..<run.numbers.lowerBound).forEach(add)
            add(run)
            next = run.numbers.upperBound
        }
        runs(in: next..<max(runs[window].last?.numbers.upperBound ?? last, last)).forEach(add)
        runs.replaceSubrange(window, with: rebuilt)
        return displaced
    }

    /// The records whose values are not the same in both.
    package func differences(from other: ValueRuns) -> RangeSet<Int> {
        guard self != other else { return RangeSet() }
        var found: [Range<Int>] = []
        for run in runs(in: 0..<Int.max) {
            for theirs in other.runs(in: run.numbers) where theirs.field != run.field {
                found.extend(with: theirs.numbers)
            }
        }
        return RangeSet(found)
    }

    private func firstIndex(endingAfter number: Int) -> Int {
        (0..<runs.count + 1).lastValue { runs[$0 - 1].numbers.upperBound <= number }
    }
}

/// Rows or columns laid end to end. Equal neighbours share a run, so a billion equal rows take
/// no more memory than one.
package struct Axis: Equatable, Sendable {
    private struct Run: Equatable {
        let firstIndex: Int
        let start: Int
        let extent: Int
    }

    private var runs: [Run] = []
    package private(set) var count: Int = 0
    /// The pixels that all take together.
    package private(set) var length: Int = 0

    package init(extents: some Sequence<Int> = EmptyCollection()) {
        for extent in extents { append(extent: extent) }
    }

    package var isUniform: Bool { runs.count <= 1 }

    package mutating func append(extent: Int, count added: Int = 1) {
        guard added > 0 else { return }
        let extent = max(extent, 1)
        if runs.last?.extent != extent {
            runs.append(Run(firstIndex: count, start: length, extent: extent))
        }
        count += added
        length += extent * added
    }

    /// Where `index` starts. `count` is allowed, and gives the length.
    package func start(of index: Int) -> Int {
        index < count ? span(of: index).lowerBound : length
    }

    package func span(of index: Int) -> Range<Int> {
        let run = runs[runs.indices.lastValue { runs[$0].firstIndex <= index }]
        let start = run.start + (index - run.firstIndex) * run.extent
        return start..<start + run.extent
    }

    package func index(at position: Int) -> Int? {
        guard position >= 0, position < length else { return nil }
        let run = runs[runs.indices.lastValue { runs[$0].start <= position }]
        return run.firstIndex + (position - run.start) / run.extent
    }

    package func indices(overlapping pixels: Range<Int>) -> Range<Int> {
        let pixels = pixels.clamped(to: 0..<length)
        guard !pixels.isEmpty, let first = index(at: pixels.lowerBound),
            let last = index(at: pixels.upperBound - 1)
        else { return 0..<0 }
        return first..<last + 1
    }
}

/// Rows or columns laid end to end. Equal neighbours share a run, so a billion equal rows take
/// no more memory than one.
package struct Axis: Equatable, Sendable {
    private struct Run: Equatable {
        let firstIndex: Int
        let start: Int
        let extent: Int
    }

    /// Each section is a header and its rows. A million of them would be two million runs.
    private struct Sections: Equatable {
        let bounds: [Int]
        let header: Int
        let row: Int

        func header(of section: Int) -> Run {
            Run(
                firstIndex: bounds[section],
                start: section * header + (bounds[section] - section) * row, extent: header)
        }
    }

    private var runs: [Run] = []
    private var sections: Sections?
    package private(set) var count: Int = 0
    /// The pixels that all take together.
    package private(set) var length: Int = 0

    package init(extents: some Sequence<Int> = EmptyCollection()) {
        for extent in extents { append(extent: extent) }
    }

    /// `bounds` are each section's first index, and then the count. Nothing can be appended to this.
    package init(sectionBounds bounds: [Int], header: Int, row: Int) {
        let sections = Sections(bounds: bounds, header: max(header, 1), row: max(row, 1))
        self.sections = sections
        count = bounds[bounds.count - 1]
        length = sections.header(of: bounds.count - 1).start
    }

    package var isUniform: Bool { sections == nil && runs.count <= 1 }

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
        let run = run { $0.firstIndex <= index }
        let start = run.start + (index - run.firstIndex) * run.extent
        return start..<start + run.extent
    }

    package func index(at position: Int) -> Int? {
        guard position >= 0, position < length else { return nil }
        let run = run { $0.start <= position }
        return run.firstIndex + (position - run.start) / run.extent
    }

    package func indices(overlapping pixels: Range<Int>) -> Range<Int> {
        let pixels = pixels.clamped(to: 0..<length)
        guard !pixels.isEmpty, let first = index(at: pixels.lowerBound),
            let last = index(at: pixels.upperBound - 1)
        else { return 0..<0 }
        return first..<last + 1
    }

    private func run(lastWhere holds: (Run) -> Bool) -> Run {
        guard let sections else { return runs[runs.indices.lastValue { holds(runs[$0]) }] }
        let header = sections.header(
            of: sections.bounds.indices.dropLast().lastValue { holds(sections.header(of: $0)) })
        let rows = Run(
            firstIndex: header.firstIndex + 1, start: header.start + header.extent,
            extent: sections.row)
        return holds(rows) ? rows : header
    }
}

/// Rows or columns laid end to end. Equal neighbours share a run, so a billion equal rows take
/// no more memory than one.
package struct Axis: Equatable, Sendable {
    private struct Run: Equatable {
        let firstIndex: Int
        let start: Int
        let extent: Int
    }

    /// Each section is a header, its rows and a footer. A million of them would be three million runs.
    private struct Sections: Equatable {
        let bounds: [Int]
        /// Zero where sections have none.
        let header: Int
        let footer: Int
        let row: Int

        func start(of section: Int) -> Run {
            let extraRows = header.signum() + footer.signum()
            return Run(
                firstIndex: bounds[section],
                start: section * (header + footer) + (bounds[section] - section * extraRows) * row,
                extent: header)
        }

        func run(lastWhere holds: (Run) -> Bool) -> Run {
            let section = bounds.indices.dropLast().lastValue { holds(start(of: $0)) }
            let first = start(of: section)
            let next = start(of: section + 1)
            let last = Run(
                firstIndex: next.firstIndex - 1, start: next.start - footer, extent: footer)
            if footer > 0, holds(last) { return last }
            let rows = Run(
                firstIndex: first.firstIndex + header.signum(), start: first.start + header,
                extent: row)
            return holds(rows) ? rows : first
        }
    }

    /// One row whose extent has turned out to be other than its run's.
    private struct Correction: Equatable {
        let index: Int
        let span: Range<Int>
        /// How far this and the corrections before it move the rows after it.
        let shift: Int
    }

    package private(set) var count: Int = 0
    private var runs: [Run] = []
    private var sections: Sections?
    private var corrections: [Correction] = []
    private var uncorrectedLength = 0

    package init(extents: some Sequence<Int> = EmptyCollection()) {
        for extent in extents { append(extent: extent) }
    }

    /// `bounds` are each section's first index, and then the count.
    package init(sectionBounds bounds: [Int], header: Int?, row: Int, footer: Int? = nil) {
        guard header != nil || footer != nil else {
            append(extent: row, count: bounds[bounds.count - 1])
            return
        }
        let sections = Sections(
            bounds: bounds, header: header.map { max($0, 1) } ?? 0,
            footer: footer.map { max($0, 1) } ?? 0,
            row: max(row, 1))
        self.sections = sections
        count = bounds[bounds.count - 1]
        uncorrectedLength = sections.start(of: bounds.count - 1).start
    }

    /// The pixels that all take together.
    package var length: Int { uncorrectedLength + (corrections.last?.shift ?? 0) }

    package var isUniform: Bool { sections == nil && runs.count <= 1 && corrections.isEmpty }

    /// Gives some indices extents of their own, in place of any that were given before.
    mutating func correct(_ extents: [Int: Int]) {
        var shift = 0
        corrections = extents.sorted { $0.key < $1.key }.compactMap { index, extent in
            guard index < count, case let span = uncorrectedSpan(of: index), span.count != extent
            else { return nil }
            let start = span.lowerBound + shift
            shift += extent - span.count
            return Correction(index: index, span: start..<start + extent, shift: shift)
        }
    }

    /// Where `index` starts. `count` is allowed, and gives the length.
    package func start(of index: Int) -> Int {
        index < count ? span(of: index).lowerBound : length
    }

    package func span(of index: Int) -> Range<Int> {
        guard let last = correction(lastWhere: { $0.index <= index }) else {
            return uncorrectedSpan(of: index)
        }
        if last.index == index { return last.span }
        let span = uncorrectedSpan(of: index)
        return span.lowerBound + last.shift..<span.upperBound + last.shift
    }

    package func index(at position: Int) -> Int? {
        guard position >= 0, position < length else { return nil }
        let last = correction { $0.span.lowerBound <= position }
        if let last, last.span.contains(position) { return last.index }
        let uncorrected = position - (last?.shift ?? 0)
        let run = run { $0.start <= uncorrected }
        return run.firstIndex + (uncorrected - run.start) / run.extent
    }

    package func indices(overlapping pixels: Range<Int>) -> Range<Int> {
        let pixels = pixels.clamped(to: 0..<length)
        guard !pixels.isEmpty, let first = index(at: pixels.lowerBound),
            let last = index(at: pixels.upperBound - 1)
        else { return 0..<0 }
        return first..<last + 1
    }

    private mutating func append(extent: Int, count added: Int = 1) {
        guard added > 0 else { return }
        let extent = max(extent, 1)
        if runs.last?.extent != extent {
            runs.append(Run(firstIndex: count, start: uncorrectedLength, extent: extent))
        }
        count += added
        uncorrectedLength += extent * added
    }

    private func uncorrectedSpan(of index: Int) -> Range<Int> {
        let run = run { $0.firstIndex <= index }
        let start = run.start + (index - run.firstIndex) * run.extent
        return start..<start + run.extent
    }

    private func run(lastWhere holds: (Run) -> Bool) -> Run {
        sections?.run(lastWhere: holds) ?? runs[runs.indices.lastValue { holds(runs[$0]) }]
    }

    private func correction(lastWhere holds: (Correction) -> Bool) -> Correction? {
        guard let first = corrections.first, holds(first) else { return nil }
        return corrections[corrections.indices.lastValue { holds(corrections[$0]) }]
    }
}

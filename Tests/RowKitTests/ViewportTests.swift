import TestSupport
import Testing

@testable import RowKit

struct ViewportTests {
    private func viewport(columns count: Int, pinned: Int) -> Viewport {
        var viewport = Viewport()
        viewport.columns = Axis(extents: repeatElement(100, count: count))
        viewport.pinnedColumnCount = pinned
        viewport.width = 350
        return viewport
    }

    @Test func anAxisAgreesWithAddingUp() {
        var random = SeededRandom(seed: 1)
        let extents = (0..<300).map { _ in random.pick([20, 20, 20, 7, 55]) }
        let axis = Axis(extents: extents)
        var start = 0
        for (index, extent) in extents.enumerated() {
            #expect(axis.span(of: index) == start..<start + extent)
            #expect(axis.index(at: start) == index)
            #expect(axis.index(at: start + extent - 1) == index)
            start += extent
        }
        #expect(axis.length == start)
        #expect(axis.index(at: start) == nil)
        #expect(axis.index(at: -1) == nil)
    }

    @Test func columnsSlideUnderThePinnedOnes() {
        var viewport = viewport(columns: 10_000, pinned: 1)
        viewport.x = 500_030
        #expect(viewport.slots.map(\.column) == [0, 5001, 5002, 5003])
        #expect(viewport.slots.map(\.visible) == [0..<100, 100..<170, 170..<270, 270..<350])
        #expect(viewport.slots[1].frame == 70..<170)
    }

    @Test func revealingAColumnClearsThePinnedOnes() {
        var viewport = viewport(columns: 10_000, pinned: 1)
        viewport.reveal(column: 9999)
        #expect(
            viewport.slots.last == ColumnSlot(column: 9999, frame: 250..<350, visible: 250..<350))
        viewport.reveal(column: 40)
        #expect(viewport.slots[1] == ColumnSlot(column: 40, frame: 100..<200, visible: 100..<200))
    }

    @Test func pinnedColumnsNeverFillTheView() {
        var viewport = viewport(columns: 20, pinned: 5)
        viewport.reveal(column: 19)
        #expect(viewport.slots.map(\.column) == [0, 1, 18, 19])
    }

    @Test func theWindowAlwaysCoversTheViewAndStaysSmall() {
        var random = SeededRandom(seed: 2)
        var window = 0..<0
        var top = 0
        for _ in 0..<2000 {
            let step =
                random.oneIn(20)
                ? random.number(-600_000_000...600_000_000) : random.number(-40...40)
            top = (0..<1_000_000_000 - 29).clamp(top + step)
            window = RowWindow.covering(top..<top + 30, of: 1_000_000_000, current: window)
            #expect(window.contains(top))
            #expect(window.contains(top + 29))
            #expect(window.count == 150)
        }
    }

    @Test func aSmallScrollKeepsTheWindowAndAShortListIsWhole() {
        #expect(RowWindow.covering(450..<480, of: 9999, current: 400..<550) == 400..<550)
        #expect(RowWindow.covering(0..<30, of: 120, current: 0..<0) == 0..<120)
    }

    @Test func anAxisOfSectionsEqualsOneOfRuns() {
        let short = Axis(sectionBounds: [0, 3, 4, 6], header: 7, row: 3)
        let long = Axis(extents: [7, 3, 3, 7, 7, 3])
        #expect((0..<short.count).map(short.span) == (0..<long.count).map(long.span))
        #expect((0...long.length).map(short.index) == (0...long.length).map(long.index))
    }

    @Test func anAxisWithFootersAndCorrectionsAgreesWithAddingUp() {
        for seed in 0..<200 {
            var random = SeededRandom(seed: seed)
            let header = random.oneIn(2) ? 7 : nil
            let footer = random.oneIn(2) ? 5 : nil
            let sections = (0..<random.number(1...5)).map { _ in
                [header].compactMap { $0 } + Array(repeating: 3, count: random.number(0...4))
                    + [footer].compactMap { $0 }
            }
            var extents = Array(sections.joined())
            var axis = Axis(
                sectionBounds: sections.reduce(into: [0]) {
                    $0.append($0[$0.count - 1] + $1.count)
                }, header: header, row: 3, footer: footer)
            var corrections: [Int: Int] = [:]
            for index in extents.indices where random.oneIn(3) {
                extents[index] = random.number(1...9)
                corrections[index] = extents[index]
            }
            axis.correct(corrections)
            let naive = Axis(extents: extents)
            #expect(
                (0..<axis.count).map(axis.span) == (0..<naive.count).map(naive.span), "seed \(seed)"
            )
            #expect(
                (0...naive.length).map(axis.index) == (0...naive.length).map(naive.index),
                "seed \(seed)")
        }
    }
}

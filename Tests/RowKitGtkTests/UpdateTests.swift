import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct UpdateTests {
    @Test func rangesOfALazySourceTouchOnlyTheirLinesAndCarryAHugeSelection() {
        let source = LazyDataSource(count: 1_000_000_000)
        let driver = TableDriver.list(source)
        driver.table.select(positions: RangeSet(5..<900_000_000))
        source.update {
            Changeset(removed: RangeSet(2..<4), inserted: RangeSet(0..<2), updated: RangeSet(7..<8))
        }
        #expect(
            driver.takeSignals() == [
                .deleted(3), .deleted(2), .inserted(0), .inserted(1), .changed(7),
            ])
        source.update { Changeset(removed: RangeSet(1000..<800_000_000)) }
        source.update { Changeset(moving: 5..<6, to: 0) }
        #expect(driver.table.selection.positions == RangeSet([0..<1, 6..<100_001_000]))
        #expect(source.count == 200_001_000)
    }

    @Test func aSectionIsKnownByItsIdentityWhenItIsRenamed() {
        var names = [0: "a", 1: "b"]
        let source = SectionedDataSource(
            Array(0..<4), id: { $0 }, sectionKey: { $0 / 2 }, title: { names[$0] ?? "" })
        let driver = TableDriver.list(source)
        driver.table.setCollapsed(true, section: 1)
        _ = driver.takeSignals()
        names[1] = "a"
        source.items = source.items
        #expect(driver.takeSignals() == [.changed(3)])
        #expect(driver.rows == ["a, 2, expanded", "0", "1", "a, 2, collapsed"])
    }

    @Test func sectionsHaveAComparatorAndFooters() {
        let source = SectionedDataSource(
            Array(0..<4), id: { $0 }, sectionKey: { $0 / 2 }, sectionOrder: { $0 > $1 },
            footer: { "sum \($0.reduce(0, +))" })
        let driver = TableDriver.list(source)
        driver.click(3)
        driver.click(0, holding: .shift)
        source.items.removeAll { $0 == 2 }
        #expect(
            driver.rows == ["1, 1, expanded", "3", "sum 3", "0, 2, expanded", "0", "1", "sum 1"])
        #expect(driver.selected == [3, 0])
    }

    @Test func titlesSortByTheirColumnsComparators() {
        let source = ListDataSource(0..<6)
        let columns = [
            TableColumn<Int>("Parity") { StateRenderer($0) }.sortable { $0 % 2 },
            TableColumn<Int>("Value") { StateRenderer($0) }.sortable(by: <),
        ]
        let driver = TableDriver(TableView(source: source, columns: columns))
        driver.click(1)
        driver.clickTitle(ofColumn: 0)
        #expect(source.items == [0, 2, 4, 1, 3, 5])
        #expect(driver.selected == [1])
        driver.clickTitle(ofColumn: 1, holding: .shift)
        driver.clickTitle(ofColumn: 1, holding: .shift)
        source.items.append(6)
        #expect(source.items == [6, 4, 2, 0, 5, 3, 1])
        #expect(
            driver.table.sortMarks == [
                SortMark(column: 0), SortMark(column: 1, isDescending: true),
            ])
    }

    @Test func insertsDeletesAndMovesSlideUnlessAnimationsAreOff() {
        let red = Colour(0xFF0000)
        let source = ListDataSource(0..<6)
        let driver = TableDriver(
            TableView(
                source: source, rows: .making { StateRenderer($0, colour: $0 == 3 ? red : .white) })
        )
        func tops(after change: () -> Void) -> [Double?] {
            change()
            defer { driver.animationTime = nil }
            return [0, 0.5, 1].map { time in
                driver.animationTime = time
                return driver.picture().bounds(of: red)?.maxY
            }
        }
        #expect(tops { source.items.removeFirst() } == [60, 60, 60])
        driver.animatesChanges = true
        #expect(tops { source.items.removeFirst() } == [60, 45, 40])
        #expect(tops { source.items.insert(9, at: 0) } == [40, 55, 60])
        #expect(tops { source.items = [9, 2, 4, 5, 3] }.last == 100)
        source.items = source.items
        #expect(driver.animationTime == nil)
    }
}

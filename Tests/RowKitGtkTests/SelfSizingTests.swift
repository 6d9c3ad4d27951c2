import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct SelfSizingTests {
    private struct Note: Identifiable, Equatable {
        let id: Int
        var height: Double
    }

    private static func height(of number: Int) -> Double { Double(15 + number * 7919 % 60) }

    @Test func onlyRowsNearTheViewAreMeasuredAndAChangeMeasuresLittleMore() {
        var measured = Set<Int>()
        let source = ListDataSource((0..<20_000).map { Note(id: $0, height: Self.height(of: $0)) })
        let table = TableView(source: source, rows: .making { StateRenderer($0.id) })
        table.rowHeight = .byItem {
            measured.insert($0.id)
            return Int($0.height)
        }
        let driver = TableDriver(table)
        #expect(measured.count < 20)
        measured = []
        source.items[2].height = 100
        source.update(Note(id: 15_000, height: 5))
        #expect(driver.frame(of: source.items[2])?.height == 100)
        #expect(driver.takeSignals() == [.changed(2)])
        #expect(measured.isSubset(of: [0, 2]))
    }

    @Test(arguments: [-37, 37, -250]) func scrollingMovesTheRowsByJustSoMuch(step: Int) throws {
        let table = TableView(
            source: LazyDataSource(count: 1_000_000_000),
            rows: .making { StateRenderer($0, height: Self.height(of: $0)) })
        let driver = TableDriver(table)
        driver.dragScrollbar(to: 0.5)
        for _ in 0..<(abs(step) > 100 ? 500 : 60) {
            let item = try #require(step < 0 ? table.visibleItems.first : table.visibleItems.last)
            let before = try #require(driver.frame(of: item))
            driver.scroll(by: step)
            try #require(driver.frame(of: item) == before.offset(y: Double(-step)))
            try #require(
                table.visibleItems.allSatisfy {
                    driver.frame(of: $0)?.height == Self.height(of: $0)
                })
        }
    }

    /// The table starts at its top, so a few measured rows lie beyond the estimated ones that it scrolls through.
    @Test(arguments: [50, 101, 152, 290], 30...44)
    func scrollingBackToTheTopIsEven(step: Int, start: Int) throws {
        let table = TableView(
            source: LazyDataSource(count: 1000),
            rows: .making { StateRenderer($0, height: Double(12 + $0 % 7 * 9)) })
        let driver = TableDriver(table)
        table.scroll(to: start, at: .top)
        while driver.frame(of: 0)?.y != 0 {
            let item = try #require(table.visibleItems.first)
            let before = try #require(driver.frame(of: item)).y
            let above = (0..<item).reduce(0) { $0 + 12 + $1 % 7 * 9 } - Int(before)
            driver.scroll(by: -step)
            try #require(driver.frame(of: item)?.y == before + Double(min(step, above)))
        }
    }

    @Test(arguments: [50, 101, 290]) func scrollingToTheBottomIsEven(step: Int) throws {
        let table = TableView(
            source: LazyDataSource(count: 70),
            rows: .making { StateRenderer($0, height: Double(12 + $0 % 7 * 9)) })
        let driver = TableDriver(table)
        while driver.frame(of: 69)?.maxY != 300 {
            let item = try #require(table.visibleItems.last)
            let before = try #require(driver.frame(of: item)).y
            let below = (item..<70).reduce(0) { $0 + 12 + $1 % 7 * 9 } + Int(before) - 300
            driver.scroll(by: step)
            try #require(driver.frame(of: item)?.y == before - Double(min(step, below)))
        }
    }

    @Test func jumpsLandExactly() {
        let table = TableView(
            source: LazyDataSource(count: 100_000),
            rows: .making { StateRenderer($0, height: Self.height(of: $0)) })
        let driver = TableDriver(table)
        driver.dragScrollbar(to: 1)
        #expect(driver.frame(of: 99_999)?.maxY == 300)
        table.scroll(to: 500, at: .top)
        #expect(driver.frame(of: 500)?.y == 0)
        table.scroll(to: 70_000)
        #expect(driver.frame(of: 70_000)?.maxY == 300)
        driver.press("<Control>Home")
        #expect(driver.frame(of: 0)?.y == 0)
    }

    @Test func aPlaceholderDoesNotFixTheHeightAndRowsAboveMoveNothing() {
        var height = 20.0
        let source = LazyDataSource(count: 1000)
        let driver = TableDriver(
            TableView(source: source, rows: .making { StateRenderer($0, height: height) }))
        driver.table.scroll(to: 500, at: .top)
        height = 55
        source.changes.contentDidChange()
        #expect(driver.frame(of: 501) == Rect(x: 0, y: 55, width: 400, height: 55))
        source.update { Changeset(removed: RangeSet(0..<100)) }
        #expect(driver.frame(of: 401)?.y == 55)
    }

    @Test func wrappedTextFollowsTheWidthOfItsColumn() throws {
        let column = TableColumn<Int>("Text", width: .fixed(380)) { _ in
            ParagraphRenderer(text: String(repeating: "word ", count: 30))
        }
        let driver = TableDriver(TableView(source: LazyDataSource(count: 9), columns: [column]))
        let wide = try #require(driver.frame(of: 0)).height
        driver.table.chosenColumnWidths = [0: 150]
        #expect(try #require(driver.frame(of: 0)).height > 1.5 * wide)
    }
}

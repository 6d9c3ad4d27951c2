import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct GridTests {
    @Test func tilesReflowWithTheWidthAndKeepTheirPlace() {
        let driver = TableDriver.grid(LazyDataSource(count: 10_000_000))
        #expect(driver.cells[1] == ["4", "5", "6", "7"])
        driver.click(5_000_001)
        driver.resize(width: 320, height: 200)
        #expect(driver.selected == [5_000_001])
        #expect(driver.table.cursorItem == 5_000_001)
        #expect(driver.cells.last == ["5000001, selected", "5000002", "5000003"])
        #expect(driver.picture().bounds(of: StateRenderer.selected) == driver.frame(of: 5_000_001))
        driver.table.tileSize = nil
        #expect(driver.rows.contains("5000001"))
        #expect(driver.selected == [5_000_001])
    }

    @Test func keysMoveInTwoDimensionsAndAcrossSections() {
        let driver = TableDriver.grid(
            SectionedDataSource(Array(0..<12), id: { $0 }, sectionKey: { $0 / 6 }))
        driver.click(3)
        let visited = ["Down", "Down", "Down", "Right", "Left", "Up", "Up", "Up", "End", "Home"].map
        { key in
            driver.press(key)
            return driver.table.cursorItem
        }
        #expect(visited == [5, nil, 9, 10, 9, nil, 5, 3, 11, nil])
        driver.click(2)
        driver.press("<Shift>Down", "<Shift>Right")
        #expect(driver.selected == [2, 3, 4, 5, 6])
    }

    @Test func aRubberBandSelectsWhatItTouches() {
        let driver = TableDriver.grid(ListDataSource(0..<10))
        driver.click(0)
        driver.pressButton(at: Point(x: 290, y: 140))
        #expect(driver.selected == [])
        driver.movePointer(to: Point(x: 150, y: 60))
        #expect(driver.selected == [5, 6, 9])
        #expect(driver.picture()[250, 120] != .white)
        driver.releaseButton(at: Point(x: 150, y: 60))
        driver.drag(from: Point(x: 399, y: 1), to: Point(x: 298, y: 52), holding: .control)
        #expect(driver.selected == [3, 5, 6, 9])
        #expect(driver.picture()[250, 120] == .white)
    }

    @Test func theSameDelegatesHearOfTiles() {
        let source = ListDataSource(0..<10).editable()
        let driver = TableDriver.grid(source)
        let heard = DelegateRecorder(driver.table)
        driver.hover(over: 5)
        driver.doubleClick(6)
        #expect(heard.activations == [6])
        #expect(heard.highlights.prefix(3).map(\.item) == [5, 5, 6])
        driver.drag(from: driver.point(of: 6), to: Point(x: 105, y: 20))
        driver.press("Delete")
        #expect(source.items == [0, 1, 2, 3, 4, 5, 7, 8, 9])
        #expect(driver.selected == [1])
    }
}

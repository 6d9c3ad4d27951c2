import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct CellSelectionTests {
    private let source = LazyDataSource(count: 1_000_000_000)

    @Test func aDragSelectsARectangleThatIsHeardDrawnAndSpoken() {
        let driver = TableDriver.sheet(source)
        let heard = DelegateRecorder(driver.table)
        driver.drag(from: driver.point(of: 3, column: 3), to: driver.point(of: 1, column: 2))
        #expect(
            heard.cellSelections.map(\.blocks) == [
                [CellBlock(positions: 3..<4, columns: 3..<4)],
                [CellBlock(positions: 1..<4, columns: 2..<4)],
            ])
        #expect(driver.selected == [1, 2, 3])
        #expect(
            driver.picture().bounds(of: StateRenderer.selected)
                == Rect(x: 100, y: 20, width: 100, height: 60))
        #expect(driver.cells[1] == ["1:0", "1:1", "1:2, selected", "1:3, selected", "1:4"])
        #expect(driver.selectionSummary == "6 cells selected. Rows: 3. Columns: 2")
        #expect(driver.takeSignals() == [.changed(3), .changed(1), .changed(2), .changed(3)])
    }

    @Test func controlAddsAndTakesAwayAndShiftExtends() {
        let driver = TableDriver.sheet(source)
        driver.click(0, column: 1)
        driver.click(1, column: 2, holding: .shift)
        driver.click(0, column: 2, holding: .control)
        driver.drag(
            from: driver.point(of: 5, column: 4), to: driver.point(of: 6, column: 4),
            holding: .control)
        #expect(
            driver.table.cellSelection.map { "\($0.item):\($0.column)" } == [
                "0:1", "1:1", "1:2", "5:4", "6:4",
            ])
    }

    @Test func keysSelectRectanglesRowsAndColumnsOfABillionRows() {
        let driver = TableDriver.sheet(source)
        let table = driver.table
        driver.click(2, column: 1)
        driver.press("Right", "<Shift>Right", "<Shift>Down")
        #expect(table.cellSelection.blocks == [CellBlock(positions: 2..<4, columns: 2..<4)])
        driver.press("<Shift>space", "<Shift>Down")
        #expect(table.cellSelection.wholeRows == RangeSet(2..<5))
        driver.press("Left", "<Control>space", "<Shift>Right")
        #expect(table.cellSelection.wholeColumns == RangeSet(2..<4))
        #expect(table.cellSelection.count == 2_000_000_000)
        driver.press("End", "<Control><Shift>Down")
        #expect(
            table.cellSelection.blocks == [CellBlock(positions: 4..<1_000_000_000, columns: 4..<5)])
        driver.press("<Control>a")
        #expect(table.cellSelection.count == 4_000_000_000)
    }

    @Test func aRowsFirstCellAndAColumnsTitleSelectAllOfThem() {
        let driver = TableDriver.sheet(source)
        driver.click(2, column: 0)
        driver.click(3, column: 0, holding: .shift)
        #expect(
            driver.picture().bounds(of: StateRenderer.selected)
                == Rect(x: 0, y: 40, width: 250, height: 40))
        driver.clickTitle(ofColumn: 1)
        driver.clickTitle(ofColumn: 3, holding: .control)
        #expect(driver.table.cellSelection.wholeColumns == RangeSet([1..<2, 3..<4]))
        #expect(driver.table.cellSelection.wholeRows.isEmpty)
    }

    @Test func theDelegateCanVetoCells() {
        let driver = TableDriver.sheet(source)
        driver.table.selectionDelegate = SelectionHandler(allowsCells: { !$0.columns.contains(2) })
        driver.click(0, column: 1)
        driver.press("Right")
        #expect(driver.table.cellSelection.columns == RangeSet(1..<2))
        #expect(driver.table.cursorColumn == 2)
    }

    @Test func cellsFollowTheirItemsAndTheirColumns() {
        let list = ListDataSource(0..<6)
        let driver = TableDriver.sheet(list)
        let table = driver.table
        table.select(cells: [
            CellBlock(positions: 1..<3, columns: 1..<2),
            CellBlock(positions: 4..<5, columns: 3..<4),
        ])
        table.chosenColumnWidths = [1: 70]
        list.items = [4, 2, 0]
        table.show(
            ListDataSource([2, 0, 4]) { $0 }, columns: [0, 4, 2, 3, 1].map { table.columns[$0] })
        #expect(table.cellSelection.map { "\($0.item):\($0.column)" } == ["2:4", "4:3"])
        #expect(table.chosenColumnWidths == [4: 70])
        #expect(table.cursorColumn == 4)
    }

    @Test func theHighlightCanBeByCell() {
        let driver = TableDriver.sheet(source)
        driver.table.highlightUnit = .cell
        let heard = DelegateRecorder(driver.table)
        driver.hover(over: 1, column: 1)
        driver.hover(over: 1, column: 2)
        #expect(
            heard.highlights.map { "\($0.column ?? -1) \($0.state)" } == [
                "-1 hovered", "1 hovered", "1 none", "2 hovered",
            ])
        #expect(
            driver.picture().bounds(of: StateRenderer.highlighted) == driver.frame(of: 1, column: 2)
        )
    }
}

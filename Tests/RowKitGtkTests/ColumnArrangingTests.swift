import Foundation
import RowKit
import RowKitGtk
import RowKitTesting
import Testing

/// Columns that the user moves, hides and sorts.
@MainActor
struct ColumnArrangingTests {
    private func driver(
        _ titles: [String] = ["A", "B", "C"], source: ListDataSource<Int> = ListDataSource(0..<3)
    ) -> TableDriver<Int> {
        let columns = titles.map { title in
            TableColumn<Int>(title, width: .fixed(80)) { TextRenderer("\(title)\($0)") }.sortable(
                by: \.self)
        }
        let table = TableView(source: source, columns: columns)
        table.allowsArrangingColumns = true
        return TableDriver(table)
    }

    @Test func aMovedColumnKeepsItsNumber() {
        let driver = driver()
        var edited: [Int] = []
        driver.table.cellEditDelegate = CellEditHandler { _, column in
            .text("") { _ in edited.append(column) }
        }
        driver.table.selectionUnit = .cell
        driver.table.chosenColumnWidths = [0: 50]
        driver.dragTitle(ofColumn: 0, to: 2)
        #expect(driver.cells[0] == ["B0", "C0", "A0"])
        #expect(
            driver.frame(of: 0, column: 0)
                == Rect(x: 160, y: 0, width: 50, height: driver.frame(of: 0)?.height ?? 0))
        driver.click(1, column: 0)
        #expect(driver.table.cursorColumn == 0)
        #expect(driver.table.cellSelection.map(\.column) == [0])
        driver.type("x")
        driver.press("Return")
        #expect(edited == [0])
    }

    @Test func anOpenEditorIsCommittedToItsOwnColumnWhenAnotherGoes() {
        let driver = driver()
        var edited: [Int] = []
        driver.table.cellEditDelegate = CellEditHandler { _, column in
            .text("") { _ in edited.append(column) }
        }
        driver.dragTitle(ofColumn: 2, to: 0)
        driver.table.beginEditing(0, column: 0)
        driver.type("x")
        driver.table.columns.removeLast()
        driver.table.commitEditing()
        #expect(edited == [0])
    }

    @Test func aHiddenColumnStillSortsAndTheLastCannotBeHidden() {
        let driver = driver()
        for _ in 0..<2 { driver.clickTitle(ofColumn: 1) }
        for title in ["B", "A"] {
            driver.rightClickTitle(ofColumn: 2)
            driver.choose(title)
        }
        #expect(driver.cells == [["C2"], ["C1"], ["C0"]])
        driver.rightClickTitle(ofColumn: 2)
        #expect(driver.choices == ["A", "B", "Reset Columns"])
        driver.choose("Reset Columns")
        #expect(driver.titles == ["A", "B", "C"])
    }

    @Test func aSavedStateComesBackInATableWithOtherColumns() throws {
        let first = driver()
        var reported: ColumnState?
        first.table.onColumnStateChange = { reported = $0 }
        first.table.chosenColumnWidths = [1: 120]
        first.dragTitle(ofColumn: 2, to: 0)
        first.rightClickTitle(ofColumn: 0)
        first.choose("B")
        first.clickTitle(ofColumn: 0)
        let saved =
            #"{"order":["C","A","B"],"hidden":["B"],"widths":{"B":120},"sort":[{"column":"A","isDescending":false}]}"#
        let state = try JSONDecoder().decode(ColumnState.self, from: Data(saved.utf8))
        #expect(reported == state)

        let second = driver(["A", "New", "B", "C"])
        second.table.columnState = state
        #expect(second.titles == ["C", "A", "New"])
        #expect(second.table.sortMarks == [SortMark(column: 0)])
        second.table.columnState.hidden = []
        #expect(second.frame(of: 0, column: 2)?.width == 120)
    }

    @Test func aTableDropsItsMarkWhenAnotherSortsTheSource() {
        let source = ListDataSource(0..<3)
        let first = driver(source: source)
        let second = driver(source: source)
        first.clickTitle(ofColumn: 0)
        second.table.sortMarks = [SortMark(column: 1, isDescending: true)]
        #expect(first.table.sortMarks.isEmpty)
        #expect(second.table.sortMarks.count == 1)
        source.order = { $0 < $1 }
        #expect(second.table.sortMarks.isEmpty)
    }

    @Test func textSortsNaturally() {
        let titles = ["Item 10", "Item 2", "Zebra", "fix login", "Éclair"]
        let table = TableView(
            source: ListDataSource(titles) { $0 }, columns: [TableColumn("Title", text: \.self)])
        let driver = TableDriver(table)
        driver.clickTitle(ofColumn: 0)
        #expect(driver.rows == ["Éclair", "fix login", "Item 2", "Item 10", "Zebra"])
        #expect(
            [nil, "b", "A"].sorted(by: Order.by { (text: String?) in text }) == ["A", "b", nil])
    }

    @Test func leftAndRightFollowTheScreenInARightToLeftTable() {
        let driver = driver()
        driver.table.isRightToLeft = true
        driver.table.firstCursorColumn = 0
        #expect(driver.frame(of: 0, column: 0)?.maxX == 400)
        driver.click(0, column: 0)
        driver.press("Left")
        #expect(driver.table.cursorColumn == 1)
        driver.clickTitle(ofColumn: 2)
        #expect(driver.table.sortMarks == [SortMark(column: 2)])
    }
}

import Testing

@testable import RowKit

@MainActor
struct SelectionTests {
    private let source = LazyDataSource(count: 1_000_000_000)

    @Test func clicksWithControlAndShiftBuildRanges() {
        let table = TableModel.showing(source)
        table.state.apply(.replace, atRow: 2)
        table.state.apply(.extend, atRow: 4)
        #expect(table.selected == [2, 3, 4])
        table.state.apply(.extend, atRow: 1)
        #expect(table.selected == [1, 2])
        table.state.apply(.toggle, atRow: 7)
        table.state.apply(.add, atRow: 8)
        table.state.apply(.toggle, atRow: 1)
        #expect(table.selected == [2, 7, 8])
    }

    @Test(arguments: [(SelectionMode.none, [Int]()), (.single, [6])])
    func theModeLimitsTheSelection(mode: SelectionMode, expected: [Int]) {
        let table = TableModel.showing(source, mode: mode)
        table.state.apply(.replace, atRow: 2)
        table.state.apply(.toggle, atRow: 4)
        table.state.apply(.extend, atRow: 6)
        table.state.selectAll()
        #expect(table.selected == expected)
        #expect(table.state.selection.cursorRow == 6)
    }

    @Test func selectingEverythingFetchesNothing() {
        var fetches = 0
        let counting = LazyDataSource(
            count: 1_000_000_000,
            item: { row in
                fetches += 1
                return row
            }, row: { $0 })
        let table = TableModel.showing(counting)
        var reported = 0
        table.selectionDelegate = SelectionHandler(onChange: { reported = $0.count })
        fetches = 0
        table.state.selectAll()
        #expect(reported == 1_000_000_000)
        #expect(fetches == 0)
    }

    @Test func aVetoKeepsTheSelectionAndLetsTheCursorPass() {
        let table = TableModel.showing(source)
        var changes: [[Int]] = []
        table.selectionDelegate = SelectionHandler(
            allows: { !$0.contains(1) }, onChange: { changes.append(Array($0)) })
        table.state.apply(.replace, atRow: 0)
        table.state.move(.down)
        #expect(table.selected == [0])
        #expect(table.state.selection.cursorRow == 1)
        table.state.move(.down)
        #expect(changes == [[0], [2]])
    }

    @Test func activationNamesTheItem() {
        let table = TableModel.showing(
            LazyDataSource(count: 9, item: { "item \($0)" }, row: { _ in nil }))
        var activated: [String] = []
        table.selectionDelegate = SelectionHandler(onActivate: { activated.append($0) })
        table.state.activate(row: 3)
        #expect(activated == ["item 3"])
    }

    @Test func keysMoveAsIfEveryRowWereThere() {
        let table = TableModel.showing(source)
        table.state.move(.last)
        #expect(table.selected == [999_999_999])
        #expect(table.topItem == 999_999_990)
        table.state.move(.pageUp, gesture: .extend)
        #expect(table.selection.count == 11)
        #expect(table.topItem == 999_999_980)
        table.state.move(.first)
        table.state.move(.up)
        table.state.move(.pageDown)
        #expect(table.selected == [10])
        #expect(table.topItem == 10)
    }

    @Test func theCellCursorKeepsToItsColumns() {
        let table = TableModel.showing(source)
        table.state.viewport.columns = Axis(extents: repeatElement(100, count: 50))
        table.state.cursorColumns = 1..<50
        table.state.move(.left)
        #expect(table.state.cursorColumn == 1)
        table.state.move(.rowEnd)
        table.state.move(.right)
        #expect(table.state.cursorColumn == 49)
        #expect(table.state.viewport.slots.last?.column == 49)
    }

    @Test func askingForTheEndOrForAllHoldsWhileRowsArrive() {
        let growing = LazyDataSource(count: 100)
        let table = TableModel.showing(growing)
        table.state.selectsArrivingRows = true
        table.state.move(.last)
        growing.setCount(500)
        #expect(table.selected == [499])
        #expect(table.topItem == 490)
        table.state.selectAll()
        growing.setCount(900)
        #expect(table.selection.count == 900)
        table.state.move(.up)
        growing.setCount(1000)
        #expect(table.selected == [498])
    }

    @Test func aLazySourceCanShrinkAfterItsStoreHas() {
        var store = Array(0..<100)
        let shrinking = LazyDataSource(count: 100, item: { store[$0] }, row: { $0 })
        let table = TableModel.showing(shrinking)
        table.state.move(.last)
        table.state.apply(.replace, atRow: 99)
        store.removeLast(50)
        shrinking.setCount(50)
        #expect(table.selected.isEmpty)
        #expect(table.state.selection.cursorRow == 49)
    }

    @Test func aChoiceIsDroppedIfTheDelegateChangesTheRowsWhileAsked() {
        let list = ListDataSource(Array(0..<9)) { $0 }
        let table = TableModel.showing(list)
        table.selectionDelegate = SelectionHandler(allows: { _ in
            list.items = [0]
            return true
        })
        table.state.apply(.replace, atRow: 8)
        #expect(table.selected.isEmpty)
    }

    @Test func shrinkingDropsWhatIsGoneAndSaysSo() {
        let shrinking = LazyDataSource(count: 100)
        let table = TableModel.showing(shrinking)
        table.state.select(RangeSet([3..<4, 90..<95]))
        var reported: [Int]?
        table.selectionDelegate = SelectionHandler(onChange: { reported = Array($0) })
        shrinking.setCount(10)
        #expect(reported == [3])
    }
}

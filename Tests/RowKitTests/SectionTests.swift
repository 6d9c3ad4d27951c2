import Testing

@testable import RowKit

@MainActor
struct SectionTests {
    private let source = SectionedDataSource.byKind

    @Test func collapsingHidesRowsAndKeepsTheirSelection() {
        let table = TableModel.showing(source)
        table.state.apply(.replace, atRow: 5)
        table.state.activate(row: 3)
        #expect(table.state.rowMap.rowCount == 6)
        #expect(table.state.selection.cursorRow == 3)
        #expect(table.selected.map(\.id) == ["apple"])
        table.state.move(.right)
        #expect(table.state.rowMap.rowCount == 8)
    }

    @Test func aRangeLeavesOutHeadersAndHiddenRows() {
        let table = TableModel.showing(source)
        table.state.setSection(1, collapsed: true)
        table.state.apply(.replace, atRow: 2)
        table.state.apply(.extend, atRow: 5)
        #expect(table.selected.map(\.id) == ["lemon", "plum"])
    }

    @Test func aSectionStaysCollapsedWhenAnotherIsAddedBeforeIt() {
        let table = TableModel.showing(source)
        table.state.setSection(1, collapsed: true)
        source.items.append(Fruit(id: "sloe", kind: "berry"))
        #expect(table.state.rowMap.collapsed == RangeSet(2..<3))
    }

    @Test func manySectionsStayCollapsedWhenTheirSourceIsShownAgain() {
        let many = LazySectionedDataSource(
            itemCounts: Array(repeating: 2, count: 20_000), title: String.init, item: { $0 },
            indexPath: { $0 })
        let table = TableModel.showing(many)
        table.setCollapsed(RangeSet(1..<19_999))
        table.setSource(many)
        #expect(table.state.rowMap.rowCount == 20_004)
        #expect(table.state.rowMap[20_002] == .item(position: 39_998))
    }

    @Test func theCurrentHeaderStaysOnTopUntilTheNextPushesItOff() {
        let table = TableModel.showing(source)
        table.state.viewport.height = 60
        table.state.viewport.y = 25
        #expect(table.state.stickyHeader?.row == 0)
        #expect(table.state.stickyHeader?.span == 0..<20)
        #expect(table.state.row(atY: 10) == 0)
        table.state.viewport.y = 45
        #expect(table.state.stickyHeader?.span == -5..<15)
        table.state.reveal(row: 2)
        #expect(table.state.viewport.y == 20)
    }

    @Test func enteringSectionsLeavesTheCursorClearOfTheHeader() {
        let table = TableModel.showing(ListDataSource(Fruit.all))
        table.state.viewport.height = 60
        table.state.apply(.replace, atRow: 0)
        table.setSource(source)
        #expect(table.state.viewport.y == 60)
    }

    @Test func leavingSectionsFromAHeaderPutsTheCursorOnTheSelection() {
        let table = TableModel.showing(source)
        table.state.apply(.replace, atRow: 1)
        table.state.apply(.moveCursor, atRow: 6)
        table.setSource(ListDataSource(Fruit.all))
        #expect(table.state.selection.cursorRow == 1)
        #expect(table.selected.map(\.id) == ["lime"])
    }

    @Test func theCursorStaysInViewWhenTheViewShrinks() {
        let table = TableModel.showing(LazyDataSource(count: 100))
        table.state.move(.last)
        table.state.viewport.columns = Axis(extents: repeatElement(100, count: 9))
        table.state.cursorColumns = 0..<9
        table.state.move(.rowEnd)
        table.state.resize(width: 150, height: 100)
        #expect(table.state.viewport.slots.last?.visible == 50..<150)
        #expect(table.state.viewport.slots.last?.column == 8)
        #expect(table.state.viewport.visibleRows == 95..<100)
    }
}

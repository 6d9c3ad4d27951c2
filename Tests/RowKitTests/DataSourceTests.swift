import Testing

@testable import RowKit

@MainActor
struct DataSourceTests {
    @Test func sectionsAreSortedByKeyAndKeepTheirItemsOrder() {
        let source = SectionedDataSource(Fruit.all, sectionKey: \.kind, title: { $0.uppercased() })
        #expect((0..<source.sectionCount).map(source.title) == ["CITRUS", "POME", "STONE"])
        #expect(source.items.map(\.id) == ["lime", "lemon", "pear", "apple", "plum"])
    }

    @Test func bothSourcesTurnAnIndexPathIntoAnItemAndBack() throws {
        let sources: [any TableDataSource<Fruit>] = [
            ListDataSource(Fruit.all), SectionedDataSource.byKind,
        ]
        for source in sources {
            for fruit in Fruit.all {
                #expect(source.item(at: try #require(source.indexPath(of: fruit))) == fruit)
            }
            #expect(source.indexPath(of: Fruit(id: "fig", kind: "pome")) == nil)
        }
        #expect(sources[1].indexPath(of: Fruit.all[3]) == IndexPath(row: 1, section: 1))
    }

    @Test func itemsNeedConformToNothing() {
        let source = ListDataSource([(name: "a", size: 1), (name: "b", size: 2)]) { $0.name }
        #expect(source.indexPath(of: (name: "b", size: 9)) == IndexPath(row: 1))
    }

    @Test func switchingSourcesKeepsTheSelectedItemsAndTellsNoOne() {
        let table = TableModel.showing(ListDataSource(Fruit.all))
        table.state.select(RangeSet([0..<1, 4..<5]))
        var changes = 0
        table.selectionDelegate = SelectionHandler(onChange: { _ in changes += 1 })
        table.setSource(SectionedDataSource.byKind)
        #expect(table.selected.map(\.id) == ["lemon", "pear"])
        #expect(table.state.selection.cursorRow == 4)
        #expect(changes == 0)
    }

    @Test func switchingKeepsTheScrollPositionOnItsItemAmongMillions() {
        let table = TableModel.showing(LazyDataSource(count: 9_000_000))
        table.state.viewport.y = 4_000_001 * 20 + 7
        table.setSource(
            LazySectionedDataSource(
                itemCounts: [4_500_000, 4_500_000], title: { $0 == 0 ? "Even" : "Odd" },
                item: { $0.row * 2 + $0.section },
                indexPath: { IndexPath(row: $0 / 2, section: $0 % 2) }))
        #expect(table.topItem == 4_000_001)
        #expect(table.state.viewport.y % 20 == 7)
    }

    @Test func anUpdateAboveTheViewMovesNothingInIt() {
        let source = ListDataSource(Array(0..<100)) { $0 }
        let table = TableModel.showing(source)
        source.items.insert(-1, at: 0)
        #expect(table.topItem == -1)
        table.state.viewport.y = 41 * 20
        source.items.removeFirst(10)
        #expect(table.topItem == 40)
    }

    @Test func oneDelegateServesListAndSectionsAndCanBeRemoved() {
        let table = TableModel.showing(ListDataSource(Fruit.all))
        var activated: [String] = []
        table.selectionDelegate = SelectionHandler(onActivate: { activated.append($0.id) })
        table.state.activate(row: 2)
        table.setSource(SectionedDataSource.byKind)
        table.state.activate(row: 2)
        table.selectionDelegate = nil
        table.state.activate(row: 1)
        #expect(activated == ["plum", "lemon"])
    }

    @Test func aDelegateMayChangeTheSourceWhileBeingToldOfAChange() {
        let source = ListDataSource(Array(0..<5)) { $0 }
        let tables = [TableModel.showing(source), TableModel.showing(source)]
        tables[0].state.select(RangeSet(2..<3))
        tables[1].state.select(RangeSet(4..<5))
        tables[0].selectionDelegate = SelectionHandler(onChange: { _ in source.items = [4] })
        source.items = [0, 1, 4]
        #expect(tables.map(\.state.rowMap.rowCount) == [1, 1])
        #expect(tables[1].selected == [4])
    }

    /// Source and delegate in one, which also holds its table.
    private final class Owner: TableDataSource, SelectionDelegate {
        let changes = ChangeNotifier()
        var table: TableModel<Int>?
        var activated: [Int] = []

        func itemCount(inSection section: Int) -> Int { 3 }
        func item(at indexPath: IndexPath) -> Int { indexPath.row }
        func indexPath(of item: Int) -> IndexPath? { IndexPath(row: item) }
        func didActivate(_ item: Int) { activated.append(item) }
    }

    @Test func anInlineSourceLivesUntilTheTableIsReleased() {
        weak var owner: Owner?
        weak var table: TableModel<Int>?
        do {
            let made = Owner()
            made.table = TableModel.showing(made)
            made.table?.selectionDelegate = made
            owner = made
            table = made.table
        }
        table?.state.activate(row: 2)
        #expect(owner?.activated == [2])
        table?.release()
        #expect(owner == nil)
        #expect(table == nil)
    }

    @Test func eachRowGetsItsOwnHeight() {
        let table = TableModel.showing(SectionedDataSource.byKind)
        table.measure = RowMeasure(
            isUniform: false, item: { fruit, _ in fruit.id.count * 10 }, header: { _ in 7 })
        #expect(
            (0..<8).map { table.state.viewport.rows.span(of: $0).count } == [
                7, 40, 50, 7, 40, 50, 7, 40,
            ])
    }
}

import Testing

@testable import RowKit

@MainActor
struct SelectionSnapshotTests {
    /// Has no frozen items, so a selection has to copy them.
    @MainActor private final class Store {
        var numbers: [Int]
        private(set) lazy var source = LazyDataSource(
            count: numbers.count, item: { [unowned self] in numbers[$0] }, row: { _ in nil })

        init(count: Int) { numbers = Array(0..<count) }

        func remove(at row: Int) {
            source.update {
                numbers.remove(at: row)
                return Changeset(removed: RangeSet(value: row))
            }
        }
    }

    @Test func deletingWhileVisitingDeletesWhatWasSelected() {
        let list = ListDataSource(Array(0..<7)) { $0 }
        let sections = SectionedDataSource(Array(0..<7), id: { $0 }, sectionKey: { $0 / 3 })
        let tables = [TableModel.showing(list), TableModel.showing(sections)]
        for table in tables { table.select([1, 2, 3]) }
        let kept = tables.map(\.selection)
        for number in tables[0].selection { list.items.removeAll { $0 == number } }
        for number in tables[1].selection { sections.items.removeAll { $0 == number } }
        #expect(list.items == [0, 4, 5, 6])
        #expect(sections.items == [0, 4, 5, 6])
        list.items = []
        sections.items = []
        #expect(kept.map(Array.init) == [[1, 2, 3], [1, 2, 3]])
    }

    @Test(arguments: [3, 900]) func aLazySourcesItemsAreCopiedBeforeItChanges(count: Int) {
        let store = Store(count: 1000)
        let table = TableModel.showing(store.source)
        table.select(positions: RangeSet(1..<count + 1))
        for number in table.selection { store.numbers.firstIndex(of: number).map(store.remove) }
        #expect(store.numbers == [0] + (count + 1..<1000))
    }

    @Test func aFewItemsOutliveAStoreThatShrinksWithoutWarning() {
        let store = Store(count: 1000)
        let table = TableModel.showing(store.source)
        table.select(positions: RangeSet(998..<1000))
        let few = table.selection
        table.state.selectAll()
        let many = table.selection
        store.numbers = []
        store.source.setCount(0)
        #expect(Array(few) == [998, 999])
        #expect(!few.hasExpired)
        #expect(many.hasExpired)
        #expect(many.first == nil)
        #expect(many.count == 1000)
    }

    @Test func aBillionAreKeptIfTheSourceCanFreezeAndOtherwiseSayThatTheyExpired() {
        let sources = [
            LazyDataSource(count: 1_000_000_000),
            LazyDataSource(count: 1_000_000_000, item: { $0 }, row: { $0 }),
        ]
        let kept = sources.map { source in
            let table = TableModel.showing(source)
            table.state.selectAll()
            defer { source.update { Changeset(removed: RangeSet(0..<5)) } }
            return table.selection
        }
        #expect(kept.map(\.hasExpired) == [false, true])
        #expect(Array(kept[0].prefix(2)) == [0, 1])
    }

    @Test func selectionsCanBeMadeForADelegate() {
        #expect(Array(Selection(["a", "b"])) == ["a", "b"])
        #expect(Selection<Int>().isEmpty)
        #expect(
            CellSelection(["a", "b"], columns: 1..<3).map { "\($0.item)\($0.column)" } == [
                "a1", "a2", "b1", "b2",
            ])
    }
}

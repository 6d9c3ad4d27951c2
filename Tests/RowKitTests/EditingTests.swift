import TestSupport
import Testing

@testable import RowKit

@MainActor
final class EditingTests {
    private var calls: [String] = []

    private var recorder: EditHandler<Fruit> {
        EditHandler(
            canDelete: \.isRipe, canMove: \.isRipe,
            insert: { self.calls.append("insert \($0.section).\($0.row)") },
            delete: { self.calls.append("delete \($0.map(\.id))") },
            move: { self.calls.append("move \($0.id) \($1.section).\($1.row)") })
    }

    @Test func editsGoToTheEditorAndChangeNothingByThemselves() {
        let source = ListDataSource(Fruit.all)
        source.editor = recorder
        let table = TableModel.showing(source)
        table.state.select(RangeSet(2..<5))
        table.deleteSelection()
        table.insertAtCursor()
        for gap in [0, 1, 2, 3, 5] { table.move(row: 1, toGap: gap) }
        table.move(row: 4, toGap: 0)
        #expect(
            calls == [
                "delete [\"plum\", \"apple\"]", "insert 0.2", "move lime 0.0", "move lime 0.2",
                "move lime 0.4",
            ])
        #expect(source.items == Fruit.all)
    }

    @Test func aRowDroppedByAHeaderJoinsTheSectionOnThatSide() {
        let source = SectionedDataSource.byKind
        source.editor = recorder
        let table = TableModel.showing(source)
        table.move(row: 7, toGap: 3)
        table.move(row: 7, toGap: 4)
        table.move(row: 3, toGap: 0)
        #expect(calls == ["move plum 0.2", "move plum 1.0"])
    }

    @Test(arguments: [(1, "plum"), (4, "apple")])
    func deletingSelectsTheNextRowOrTheLast(row: Int, next: String) {
        let source = ListDataSource(Fruit.all)
        source.editor = EditHandler(delete: { [unowned source] in
            source.items.removeAll(where: $0.contains)
        })
        let table = TableModel.showing(source)
        table.state.apply(.replace, atRow: row)
        table.deleteSelection()
        #expect(table.selected.map(\.id) == [next])
    }

    @Test func theMenuOffersWhatIsAllowedAndFollowsItsItem() {
        let source = ListDataSource(Fruit.all)
        let table = TableModel.showing(source)
        #expect(table.menu(at: 0).isEmpty)
        source.editor = recorder
        table.actionsDelegate = RowActionsHandler { [RowAction("Eat \($0.id)") {}] }
        #expect(table.menu(at: 4).map { $0.map(\.title) } == [["Eat lemon"], ["Insert Above"]])
        let edits = table.menu(at: 0)[1]
        #expect(edits.filter(\.isEnabled).map(\.title) == ["Insert Above", "Move Down", "Delete"])
        source.items.reverse()
        edits.last?.perform()
        #expect(calls == ["delete [\"pear\"]"])
    }

    @Test func movingOneAtATimeBringsAnySelectionTogetherAtAnyGap() {
        for seed in 0..<200 {
            var random = SeededRandom(seed: seed)
            var sections = [[0, 1, 2], [3, 4, 5, 6], [7, 8]]
            let source = LazySectionedDataSource(
                itemCounts: sections.map(\.count), title: String.init,
                item: { [sections] in sections[$0.section][$0.row] }, indexPath: { _ in nil })
            source.editor = EditHandler(move: { item, destination in
                sections = sections.map { $0.filter { $0 != item } }
                sections[destination.section].insert(item, at: destination.row)
            })
            let moved = (0..<9).filter { $0 == seed % 9 || random.oneIn(3) }
            let section = random.number(0...2)
            let row = random.number(0...sections[section].count)
            var expected = sections.map { $0.map { moved.contains($0) ? -1 : $0 } }
            expected[section].insert(contentsOf: moved, at: row)
            let table = TableModel.showing(source)
            table.state.select(RangeSet(values: moved))
            table.move(moved[0], toGap: IndexPath(row: row, section: section))
            #expect(sections == expected.map { $0.filter { $0 >= 0 } }, "seed \(seed)")
        }
    }
}

import Testing

@testable import RowKit

@MainActor
final class EditingTests {
    private var calls: [String] = []

    private var recorder: EditHandler<Fruit> {
        EditHandler(
            canEdit: \.isRipe, canMove: \.isRipe,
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
        #expect(table.menu(forRow: 0).isEmpty)
        source.editor = recorder
        table.actionsDelegate = RowActionsHandler { [RowAction("Eat \($0.id)") {}] }
        #expect(table.menu(forRow: 4).map { $0.map(\.title) } == [["Eat lemon"], ["Insert Above"]])
        let edits = table.menu(forRow: 0)[1]
        #expect(edits.filter(\.isEnabled).map(\.title) == ["Insert Above", "Move Down", "Delete"])
        source.items.reverse()
        edits.last?.perform()
        #expect(calls == ["delete [\"pear\"]"])
    }
}

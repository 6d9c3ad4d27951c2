import Testing

@testable import RowKit

@MainActor
struct PresenterTests {
    private struct FruitPresenter: Presenter {
        let fruit: Fruit
        var note: String?
        var title: String { fruit.id }

        var cells: [Cell] {
            Cell.keyValue("Kind", fruit.kind)
            Cell.text("Note", note)
            Cell.rating("Taste", nil)
            if fruit.isRipe { Cell.toggle("Ripe", true) }
        }
    }

    @Test func whatIsAbsentIsLeftOut() {
        #expect(FruitPresenter(fruit: Fruit.all[4], note: "").cells.map(\.title) == ["Kind"])
        let cells = FruitPresenter(fruit: Fruit.all[0], note: "Firm").cells
        #expect(
            cells.map(\.kind) == [
                CellKind(KeyValue.self), CellKind(TextValue.self), CellKind(ToggleValue.self),
            ])
        #expect(cells[2].value(as: ToggleValue.self)?.isOn == true)
        #expect(cells[0].value(as: ToggleValue.self) == nil)
    }

    @Test func cellsAreEqualOnlyInTitleKindAndValue() {
        #expect(Cell.keyValue("a", "b") == Cell.keyValue("a", "b"))
        #expect(Cell.keyValue("a", "b") != Cell.text("a", "b"))
        #expect(Cell.keyValue("a", "b") != Cell.keyValue("a", "c"))
    }

    @Test func valuesHaveWords() {
        let cells = [
            Cell.rating("", 3.5), .rating("", 4), .colour("", Colour(0x0A0B0C)),
            .date("", CalendarDate(year: 987, month: 3, day: 4)),
        ]
        #expect(cells.map { $0?.value.text } == ["3.5 of 5", "4 of 5", "#0a0b0c", "0987-03-04"])
    }

    @Test func oneSourceShowsAnyPresenter() {
        let source = ListDataSource<PresentedCell>()
        source.show(FruitPresenter(fruit: Fruit.all[0]).cells)
        #expect(source.items.map(\.cell.title) == ["Kind", "Ripe"])
        source.show([])
        #expect(source.items.isEmpty)
    }

    @Test func anyColourCanBeMadeReadable() {
        for value in stride(from: UInt32(0), through: 0xFFFFFF, by: 0x03_0D71) {
            let colour = Colour(value)
            #expect(colour.contrast(with: colour.contrastingText) >= 4.5)
            #expect(colour.readable(on: Colour(0x2D2D2D)).contrast(with: Colour(0x2D2D2D)) >= 4.5)
        }
    }
}

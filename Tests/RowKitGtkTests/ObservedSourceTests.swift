import Observation
import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct ObservedSourceTests {
    @Observable final class Chore: Identifiable, RowSummary {
        var title: String
        var room = "Room 10"
        init(_ title: String) { self.title = title }
    }

    @Observable final class House {
        var chores = ["b", "c", "a"].map(Chore.init)
        var search = ""
    }

    private let house = House()

    @Test func itFollowsTheCollectionTheFilterAndTheOrder() {
        let source = ObservedDataSource { [house] in house.chores }
        let driver = TableDriver(TableView(source: source, rows: .summaries))
        driver.click(house.chores[1])
        source.filter = { [house] in $0.title != house.search }
        source.order = Order.by(\.title)
        house.chores.append(Chore("B2"))
        house.search = "a"
        #expect(driver.rows == ["b", "B2", "c"])
        house.chores[0].title = "z"
        #expect(driver.rows == ["B2", "c", "z"])
        #expect(driver.table.selection.map(\.title) == ["c"])
        source.order = nil
        #expect(driver.rows == ["z", "c", "B2"])
    }

    @Test func itsItemsCanBeReadWhileTheModelChanges() {
        let source = ObservedDataSource { [house] in house.chores }
        source.filter = { $0.title != "a" }
        house.chores.removeAll { chore in source.items.contains { $0 === chore } }
        #expect(house.chores.map(\.title) == ["a"])
    }

    @Test func aNewItemCanBeSelectedAtOnce() {
        let table = TableView(
            source: ObservedDataSource { [house] in house.chores }, rows: .summaries)
        house.chores.append(Chore("new"))
        table.select(house.chores.suffix(1))
        #expect(table.selection.first?.title == "new")
    }

    @Test func anItemMovesToItsNewSection() {
        let source = ObservedDataSource(sectionKey: \.room) { [house] in house.chores }
        let driver = TableDriver(TableView(source: source, rows: .summaries))
        house.chores[2].room = "Room 2"
        #expect(driver.rows == ["Room 2, 1, expanded", "a", "Room 10, 2, expanded", "b", "c"])
    }
}

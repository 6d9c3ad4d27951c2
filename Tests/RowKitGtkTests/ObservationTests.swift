import Observation
import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct ObservationTests {
    @MainActor @Observable final class Lamp {
        var colour = Colour(0xFF0000)
        var height = 20.0
        var name = "a"
    }

    private let lamp = Lamp()

    @Test func aRendererIsDrawnAndMeasuredAgainEachTimeItsModelChanges() {
        let table = TableView(
            source: LazyDataSource(count: 1),
            rows: .making { [lamp] _ in
                StateRenderer(lamp.name, height: lamp.height, colour: lamp.colour)
            })
        let driver = TableDriver(table)
        for height in [30.0, 40] {
            lamp.height = height
            #expect(driver.frame(of: 0)?.height == height)
        }
        _ = driver.takeSignals()
        #expect(driver.takeSignals() == [])
        lamp.colour = .black
        #expect(driver.takeSignals() == [.changed(0)])
    }

    @Test func aModelIsStillFollowedAfterAThousandFrames() {
        let driver = TableDriver(
            TableView(
                source: LazyDataSource(count: 2),
                rows: .making { [lamp] _ in StateRenderer(lamp.name) }))
        for _ in 0..<500 { driver.press("Down", "Up") }
        #expect(driver.takeSignals() == [])
        lamp.name = "b"
        #expect(driver.takeSignals() == [.changed(0), .changed(1)])
    }

    @Test func aPresenterIsAskedAgain() {
        struct LampPresenter: Presenter {
            let lamp: Lamp
            var title: String { lamp.name }
            var cells: [Cell] { Cell.keyValue("Height", "\(lamp.height)") }
        }
        let detail = DetailController(LampPresenter(lamp: lamp))
        let driver = TableDriver(detail.table)
        lamp.height = 5
        #expect(driver.rows == ["Height: 5.0"])
        lamp.name = "b"
        driver.settle()
        #expect(detail.title == "b")
    }
}

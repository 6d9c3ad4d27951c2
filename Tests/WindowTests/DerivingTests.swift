import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel
@testable import RowanTables

final class DerivingTests: XCTestCase {
    private let text =
        "shop,day,cost\n ash,2023-01-05,100\nelm,2023-02-01,200\nelm,2024-03-01,300\n"

    func testAPivotIsChartedAndABarOpensItsRecords() throws {
        try Desktop.run(on: text) { desktop, controller, _, _ in
            try desktop.click(titled: "Total")
            try desktop.click(titled: "Totals and Pivot")
            let page = try XCTUnwrap(controller.current)
            desktop.wait { page.model.pivot?.grandTotal(in: 1) == "3" }
            try desktop.click(titled: "Chart")
            desktop.wait { page.chart.layout != nil }
            let bar = try XCTUnwrap(page.chart.layout?.frames.last).centre
            XCTAssertEqual(Snapshot(of: page.chart.area)[Int(bar.x), Int(bar.y)], 0x0072B2)
            try desktop.click(Int(bar.x), Int(bar.y), in: page.chart.area)
            XCTAssertEqual(desktop.shownRecords(in: try XCTUnwrap(controller.screen)), [1, 2])
            XCTAssertEqual(
                controller.model.tabs.map(\.title),
                ["data.csv", "Number of rows by shop", "Records: elm"])
        }
    }

    func testASecondKeyMakesAnOutlineWhoseSubtotalsOpenRecords() throws {
        try Desktop.run(on: text) { desktop, controller, _, _ in
            try desktop.press("ctrl+shift+t")
            try XCTUnwrap(controller.current?.sidePane.pivotPanel?.form.control(named: "Key 2"))
                .focus()
            try desktop.press("End")
            desktop.wait {
                controller.screen?.outline?.isOnScreen == true
                    && controller.model.selected?.pivot?.outline != nil
            }
            controller.screen?.focusRows()
            try desktop.press("ctrl+End", "Up", "Up", "Return")
            XCTAssertEqual(desktop.shownRecords(in: try XCTUnwrap(controller.screen)), [1, 2])
        }
    }

    func testAQueryIsCompletedRunAndMarkedWhereItIsWrong() throws {
        try Desktop.run(on: text) { desktop, controller, _, _ in
            try desktop.click(titled: "Total")
            try desktop.click(titled: "New SQL Query")
            let pane = try XCTUnwrap(controller.current?.sqlPane)
            try desktop.press("ctrl+Home", "End", "BackSpace", "c", "o", "Tab", "ctrl+Return")
            desktop.wait { controller.screen?.session.table.columns.map(\.name) == ["cost"] }
            try desktop.press("x")
            try desktop.click(titled: "Run")
            desktop.wait { pane.message.text.contains("costx") && controller.screen == nil }
        }
    }

    func testCleaningShowsItsCountAndActsOnApply() throws {
        try Desktop.run(on: text) { desktop, controller, screen, _ in
            try desktop.press("ctrl+shift+k")
            let pane = try XCTUnwrap(controller.current?.sidePane.proposal)
            desktop.wait { pane.summary.text == "1 cell will change" }
            desktop.settle()
            XCTAssertTrue(screen.table.isOnScreen)
            try desktop.click(pane.applyButton)
            desktop.wait { pane.isDestroyed }
            XCTAssertEqual(
                screen.session.openTable.field(of: RecordID(row: 0), column: 0)?.text, "ash")
        }
    }
}

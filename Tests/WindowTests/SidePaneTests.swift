import CGtkBridge
import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel
@testable import RowanTables

final class SidePaneTests: XCTestCase {
    private let text = "shop,cost\n ash,100\nelm,200\nelm,\n"

    func testOnePaneShowsTheColumnsTheRulesOrTheStepsInAThirdOfANarrowWindow() throws {
        try Desktop.run(on: text) { desktop, controller, screen, _ in
            let page = try Self.narrow(controller, on: desktop)
            try desktop.click(titled: "Check")
            try desktop.click(titled: "Overview of the Columns")
            desktop.wait { screen.columnsPane?.list.visibleItems == [0, 1] }
            try desktop.click(titled: "Rules")
            try desktop.click(titled: "Propose from the Data")
            desktop.wait { screen.session.state.rules != nil }
            XCTAssertEqual(
                [screen.pane, screen.columnsPane, screen.rulesPane].map { $0?.isOnScreen },
                [false, false, true])
            try desktop.click(titled: "Steps")
            desktop.wait {
                page.sidePane.stepsPane?.isOnScreen == true && screen.rulesPane?.isOnScreen == false
            }
            XCTAssertLessThanOrEqual(page.sidePane.bounds.width, 270)
            try desktop.click(controller.controls.paneButton)
            desktop.wait { !page.sidePane.isOnScreen }
        }
    }

    func testAFormulaIsTypedIntoItsPaneWhichKeepsTheWindowsSizeAndHidesNoEdit() throws {
        try Desktop.run(on: text) { desktop, controller, screen, _ in
            let page = try Self.narrow(controller, on: desktop)
            try desktop.click(titled: "Clean")
            try desktop.click(titled: "Add a Computed Column")
            desktop.wait { page.sidePane.proposal?.isOnScreen == true }
            try desktop.type("2 * cost ")
            desktop.wait { page.sidePane.proposal?.model.grid?.rows.first?.last == "200" }
            desktop.settle()
            XCTAssertLessThan(page.bounds.height, 600)
            XCTAssertFalse(screen.session.document.hasUnsavedChanges)
            try desktop.click(XCTUnwrap(page.statusBar.addRow))
            desktop.wait { screen.table.isOnScreen && page.sidePane.proposal == nil }
        }
    }

    func testAClickInTheOtherHalfMakesCommandsGoThere() throws {
        try Desktop.run(on: text) { desktop, controller, screen, _ in
            let left = try XCTUnwrap(controller.current)
            try desktop.press("ctrl+n")
            desktop.wait { controller.screen != nil && controller.screen !== screen }
            let right = try XCTUnwrap(controller.screen)
            try desktop.click(titled: "Compare")
            try desktop.click(titled: "Show Tabs Side by Side")
            desktop.wait { screen.table.isOnScreen && right.table.isOnScreen }
            desktop.settle()
            XCTAssertEqual(
                Double(screen.table.bounds.width), Double(right.table.bounds.width), accuracy: 4)
            try desktop.click(XCTUnwrap(left.statusBar.addRow))
            desktop.wait { screen.session.table.rowCount == 4 }
            XCTAssertEqual(right.session.table.rowCount, 1)
            try desktop.press("Escape")
            try desktop.click(controller.controls.undoButton)
            desktop.wait { screen.session.table.rowCount == 3 }
            try desktop.press("ctrl+w")
            desktop.wait {
                controller.screen === right && !controller.notebooks[1].isOnScreen
                    && right.table.isOnScreen
            }
        }
    }

    func testTheRowsUnderAToastTakeClicks() throws {
        try Desktop.run(on: numberedTable(rows: 100)) { desktop, _, screen, _ in
            screen.session.toast.show("Done", button: "Undo") {}
            desktop.wait { screen.toast.isOnScreen }
            desktop.settle()
            let size = screen.table.bounds
            try desktop.click(Int(size.width) / 2, Int(size.height) - 20, in: screen.table)
            XCTAssertGreaterThan(screen.session.rows.cursorItem?.number ?? 0, 5)
        }
    }

    func testAMenuSaysWhyACommandCannotBeUsed() throws {
        try Desktop.run(on: text) { desktop, controller, _, _ in
            XCTAssertEqual(controller.dispatcher.menu([[.sideBySide]])[0].map(\.isEnabled), [false])
            try desktop.press("ctrl+shift+t")
            desktop.wait {
                controller.model.selected?.pivot != nil
                    && controller.model.selected?.takesCommands() == true
            }
            let trim = try XCTUnwrap(
                controller.dispatcher.menu(WindowAction.cleanMenu).first?.first)
            XCTAssertFalse(trim.isEnabled)
            XCTAssertEqual(
                trim.obstacle,
                controller.screen?.session.openTable.abilities.obstacles[.setCells].map { $0 + "." }
            )
            XCTAssertNotNil(trim.obstacle)
        }
    }

    @MainActor private static func narrow(_ controller: WindowController, on desktop: Desktop)
        throws -> TabPage
    {
        let page = try XCTUnwrap(controller.current)
        gtk_window_resize(controller.window.object.pointer(), 800, 600)
        desktop.wait { page.bounds.width <= 800 }
        return page
    }
}

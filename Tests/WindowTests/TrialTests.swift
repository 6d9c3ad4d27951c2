import CGtkBridge
import Foundation
import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel

/// Jobs that people come to Rowan with, from start to end.
final class TrialTests: XCTestCase {
    func testReconcilingABankExport() throws {
        try Desktop.run { desktop in
            let (controller, screen) = try desktop.openSample("bank-export.csv")
            let path = screen.session.document.version.location.description
            let original = contents(of: path)
            try desktop.press("End", "ctrl+shift+f")
            try desktop.enter("no")
            try desktop.press("Left", "Left", "F8")
            desktop.wait { screen.panels.summary?.model.summary != nil }
            let cents = original.split(separator: "\r\n").filter { $0.hasSuffix(";no") }.reduce(0) {
                $0 + Int($1.split(separator: ";").dropLast(2).last!.filter { !",.".contains($0) })!
            }
            XCTAssertEqual(
                screen.panels.summary?.model.summary?.sum?.filter { !",.".contains($0) },
                String(cents))
            try desktop.press("Escape", "End", "ctrl+a", "ctrl+e")
            try desktop.inDialog(over: controller.window) { try desktop.enter("yes") }
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), original.replacing(";no\r\n", with: ";yes\r\n"))
        }
    }

    /// The benchmark has ten million rows. This many are enough for every step to run in the background.
    func testFixingOneRecordInALargeFile() throws {
        let text = numberedTable(rows: 500_000)
        try Desktop.run(on: text) { desktop, controller, screen, path in
            try desktop.press("ctrl+f")
            try desktop.type("NAME 456789")
            XCTAssertEqual(desktop.shownRecords(in: screen), [456_788])
            try desktop.press("Escape", "End")
            XCTAssertEqual(screen.statusBar.position.text, "Row 456,789  ·  name")
            try desktop.enter("Fixed, at last")
            try desktop.save(controller)
            XCTAssertTrue(
                contents(of: path)
                    == NSString(string: text).replacingOccurrences(
                        of: "name 456789", with: "\"Fixed, at last\""))
        }
    }

    func testBrowsingADatabase() throws {
        try Desktop.run { desktop in
            let (controller, _) = try desktop.openSample("shop.sqlite")
            @MainActor func turn(_ key: String, to table: String) throws -> DocumentScreen {
                try desktop.press(key)
                desktop.wait {
                    controller.screen?.session.openTable.source.summary.table == table
                        && controller.screen?.isSettled == true
                }
                return try XCTUnwrap(controller.screen)
            }
            let orders = try turn("ctrl+Next", to: "orders")
            try desktop.press("F7", "F7", "ctrl+2", "Return", "Down", "Down")
            for key in ["Return", "End", "Up", "Return"] {
                try desktop.press(key)
                desktop.wait {
                    (orders.pane.screens.last as? RecordScreen)?.loadState == .loaded
                }
            }
            XCTAssertEqual(orders.pane.screens.map(\.title), ["Row 1", "products", "suppliers"])
            try desktop.press("alt+Left")
            XCTAssertEqual(orders.pane.screens.count, 2)
            _ = try turn("ctrl+Next", to: "products")
            XCTAssertEqual(desktop.shownRecords(in: try turn("ctrl+Prior", to: "orders")).first, 79)
        }
    }
}

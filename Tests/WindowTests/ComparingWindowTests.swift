import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel

final class ComparingWindowTests: XCTestCase {
    func testAConflictWithAnotherProgramIsSettledByAClick() throws {
        try Desktop.run(on: "id,v\n1,a\n2,b\n") { desktop, controller, _, path in
            try desktop.press("End", "m", "Return")
            try Data("id,v\n1,other\n2,B\n".utf8).write(to: URL(filePath: path), options: .atomic)
            desktop.wait {
                controller.model.selected?.details.allNotices.contains { $0.id == .conflict }
                    == true
            }
            try desktop.click(titled: "Merge")
            desktop.wait { controller.mergeWindow != nil }
            let window = try XCTUnwrap(controller.mergeWindow)
            desktop.waitUntilActive(window)
            XCTAssertEqual(window.finishButton?.isEnabled, false)
            try desktop.click(0, column: 3, in: window.table)
            desktop.wait { window.finishButton?.isEnabled == true }
            try desktop.click(XCTUnwrap(window.finishButton))
            desktop.wait {
                window.isDestroyed
                    && controller.model.selected?.details.allNotices.contains { $0.id == .saving }
                        == true
            }
            desktop.waitUntilActive(controller.window)
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), "id,v\n1,m\n2,B\n")
        }
    }
}

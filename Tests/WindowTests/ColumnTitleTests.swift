import RowKit
import XCTest

@testable import RowKitGtk

final class ColumnTitleTests: XCTestCase {
    private final class Recorder: ColumnDelegate {
        var calls: [String] = []

        func canMoveColumn(_ column: Int) -> Bool { true }
        func moveColumn(_ column: Int, to destination: Int) {
            calls.append("move \(column) to \(destination)")
        }

        func didClickTitle(ofColumn column: Int, isExtending: Bool) {
            calls.append("\(column) \(isExtending)")
        }

        func actions(forColumn column: Int) -> [[RowAction]] {
            [[RowAction("Hide") { self.calls.append("hide \(column)") }]]
        }
    }

    func testTitlesReportClicksAndHaveAMenuAndEdgesOnlyResize() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 9))
            let recorder = Recorder()
            table.columnDelegate = recorder
            desktop.show(table)
            try desktop.click(60, 10, in: table)
            try desktop.click(200, 10, in: table, holding: "shift")
            try desktop.drag(from: (130, 10), to: (150, 10), in: table)
            try desktop.click(330, 10, in: table, button: 3)
            try desktop.press("Down", "Return")
            XCTAssertEqual(recorder.calls, ["0 false", "1 true", "hide 2"])
            XCTAssertEqual(table.chosenColumnWidths, [0: 150])
        }
    }

    func testAnEditorLiesOverItsCell() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 900))
            let editor = Box(.vertical, [Label("x")])
            editor.applyStyle("box { background: #ff0000; }")
            desktop.show(table)
            table.scroll(to: 500, at: .top)
            table.showEditor(editor, over: 502, column: 1)
            desktop.settle()
            let screen = Snapshot(of: table.rows)
            XCTAssertEqual(
                [(129, 40), (130, 39), (130, 40), (259, 40)].map { screen[$0, $1] == 0xFF0000 },
                [false, false, true, true])
        }
    }

    func testADraggedTitleMovesAndIsNoClick() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 9))
            let recorder = Recorder()
            table.columnDelegate = recorder
            desktop.show(table)
            try desktop.drag(from: (60, 10), to: (330, 10), in: table)
            XCTAssertEqual(recorder.calls, ["move 0 to 2"])
        }
    }
}

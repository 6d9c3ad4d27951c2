import CGtkBridge
import RowKit
import XCTest

@testable import RowKitGtk

final class PointerTests: XCTestCase {
    func testClicksAndKeysSelect() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 1_000_000_000))
            var activated: [Int] = []
            table.selectionDelegate = SelectionHandler(onActivate: { activated.append($0) })
            desktop.show(table)
            try desktop.click(50, 30, in: table.rows)
            try desktop.click(50, 70, in: table.rows, holding: "shift")
            try desktop.click(50, 130, in: table.rows, holding: "ctrl")
            XCTAssertEqual(Array(table.selection), [1, 2, 3, 6])
            // GTK has not painted its own idea of selection over the renderer's.
            table.assertScreenMatchesViewport()
            try desktop.click(50, 170, in: table.rows, times: 2)
            try desktop.press("Down", "Return")
            XCTAssertEqual(activated, [8, 9])
            try desktop.press("ctrl+a")
            XCTAssertEqual(table.selection.count, 1_000_000_000)
        }
    }

    func testDraggingPastTheEdgeScrollsAndSelects() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 10_000))
            desktop.show(table)
            try desktop.point(at: 50, 30, in: table.rows)
            try desktop.xdotool("mousedown", "1")
            try desktop.point(at: 50, 600, in: table.rows)
            desktop.wait { table.selection.count > 300 }
            try desktop.xdotool("mouseup", "1")
            XCTAssertEqual(table.selection.positions.ranges.map(\.lowerBound), [1])
            XCTAssertEqual(table.cursorItem, table.visibleItems.last)
        }
    }

    func testTheHighlightFollowsThePointerAndIsDrawn() throws {
        try Desktop.run { desktop in
            let table = TableView(
                source: LazyDataSource(count: 10_000),
                columns: [TableColumn("n", width: .flexible) { TextRenderer("\($0)") }])
            table.rowHeight = .fixed(20)
            var heard: [String] = []
            table.highlightDelegate = HighlightHandler(onChange: { heard.append("\($0) \($1)") })
            table.scroll(to: 5000, at: .top)
            desktop.show(table)
            try desktop.point(at: 200, 30, in: table.rows)
            try desktop.point(at: 200, 50, in: table.rows)
            XCTAssertEqual(
                [30, 50].map { Snapshot(of: table.rows)[300, $0] }, [0xFFFFFF, 0xF0F0F0])
            XCTAssertTrue(table.selection.isEmpty)
            try desktop.xdotool("click", "1", "mousemove", "1399", "999")
            XCTAssertEqual(
                heard,
                [
                    "5001 hovered", "5001 none", "5002 hovered", "5002 pressed", "5002 hovered",
                    "5002 none",
                ])
        }
    }

    func testScreenReadersGetTextTitlesAndSelection() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 1_000_000))
            desktop.show(table)
            let accessible = OpaquePointer(gtk_widget_get_accessible(table.rows.native))
            @MainActor func name(line: Int32, slot: Int32) -> String {
                let cell = ObjectReference(adopting: atk_table_ref_at(accessible, line, slot))
                return String(cString: atk_object_get_name(cell.pointer()))
            }
            XCTAssertEqual(name(line: 3, slot: 2), "3:2")
            try desktop.press("ctrl+End")
            let last = atk_table_get_n_rows(accessible) - 1
            XCTAssertEqual(name(line: last, slot: 1), "999999:1")
            XCTAssertEqual(name(line: 3, slot: 2), "\(999_999 - last + 3):2")
            XCTAssertEqual(String(cString: atk_table_get_column_description(accessible, 1)), "c1")
            XCTAssertEqual(
                [last - 1, last].map { atk_table_is_row_selected(accessible, $0) }, [0, 1])
        }
    }
}

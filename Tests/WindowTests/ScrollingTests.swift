import CGtkBridge
import RowKit
import XCTest

@testable import RowKitGtk

final class ScrollingTests: XCTestCase {
    func testTheWheelCrossesTheWindowsEdgeUnseen() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 1_000_000_000))
            table.scroll(to: 700_000_000, at: .top)
            desktop.show(table)
            try desktop.point(at: 50, 50, in: table.rows)
            for button in ["5", "4"] {
                let firstWindow = table.assembly.surface.adapter.window
                var steps: [Int] = []
                for _ in 0..<8 {
                    let before = table.state.viewport.y
                    try desktop.xdotool("click", "--repeat", "8", "--delay", "2", button)
                    steps.append(abs(table.state.viewport.y - before))
                    table.assertScreenMatchesViewport()
                }
                XCTAssertLessThanOrEqual(
                    steps.reduce(0, max) - steps.reduce(.max, min), 1, "\(steps)")
                XCTAssertNotEqual(table.assembly.surface.adapter.window, firstWindow)
            }
            XCTAssertEqual(table.state.viewport.y, 700_000_000 * 20)
        }
    }

    func testATouchpadsSmallStepsAddUp() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 1_000_000_000))
            desktop.show(table)
            // xdotool has no smooth scrolling, so these events are made by hand.
            for _ in 0..<40 {
                let event: UnsafeMutablePointer<GdkEvent> = gdk_event_new(GDK_SCROLL)
                event.pointee.scroll.window = gtk_tree_view_get_bin_window(
                    table.rows.object.pointer())
                g_object_ref(UnsafeMutableRawPointer(event.pointee.scroll.window))
                event.pointee.scroll.direction = GDK_SCROLL_SMOOTH
                event.pointee.scroll.delta_y = 0.005
                gdk_event_set_device(
                    event,
                    gdk_seat_get_pointer(gdk_display_get_default_seat(gdk_display_get_default())))
                gtk_main_do_event(event)
                gdk_event_free(event)
                table.assembly.scroller.update()
            }
            desktop.settle()
            let wheelStep = pow(Double(table.state.viewport.height), 2.0 / 3)
            XCTAssertEqual(Double(table.state.viewport.y), 0.2 * wheelStep, accuracy: 1)
            table.assertScreenMatchesViewport()
        }
    }

    func testKeysAndTheScrollbarSpanABillionRows() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 1_000_000_000))
            desktop.show(table)
            try desktop.press("ctrl+End")
            XCTAssertEqual(table.visibleItems.last, 999_999_999)
            table.assertScreenMatchesViewport()
            try desktop.xdotool("key", "--repeat", "9", "Prior")
            try desktop.press("Up", "Up", "Down")
            XCTAssertEqual(
                Array(table.selection), [999_999_998 - 9 * (table.state.viewport.height / 20)])
            table.assertScreenMatchesViewport()
            try desktop.press("ctrl+Home")
            XCTAssertEqual(table.visibleItems.first, 0)

            let x = table.state.viewport.width + 7
            let height = table.state.viewport.height
            try desktop.drag(from: (x, 15), to: (x, height / 2), in: table.rows)
            XCTAssertEqual(Double(table.visibleItems[0]), 5e8, accuracy: 1e8)
            table.assertScreenMatchesViewport()
            try desktop.drag(from: (x, height / 2), to: (x, height + 40), in: table.rows)
            XCTAssertEqual(table.visibleItems.last, 999_999_999)
            XCTAssertLessThan(
                gtk_tree_model_iter_n_children(table.assembly.surface.adapter.model, nil), 400)
        }
    }

    func testTenThousandColumnsSlideUnderAPinnedOne() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 1000), columns: 10_000)
            table.pinnedColumnCount = 1
            table.firstCursorColumn = 1
            desktop.show(table)
            try desktop.press("End", "Left")
            XCTAssertEqual(table.cursorColumn, 9998)
            XCTAssertEqual(table.state.viewport.slots.map(\.column), [0, 9996, 9997, 9998, 9999])
            table.assertScreenMatchesViewport()
            for _ in 0..<4 {
                let before = table.state.viewport.x
                try desktop.click(50, 50, in: table.rows, button: 6)
                XCTAssertLessThan(table.state.viewport.x, before)
                table.assertScreenMatchesViewport()
            }
            XCTAssertLessThan(gtk_tree_view_get_n_columns(table.rows.object.pointer()), 10)
        }
    }

    func testResizingKeepsThePictureRight() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 100_000), columns: 20)
            let window = desktop.show(table)
            try desktop.press("ctrl+End")
            gtk_window_resize(window.object.pointer(), 1100, 800)
            desktop.wait { table.state.viewport.width > 1000 }
            try desktop.drag(from: (130, 10), to: (171, 10), in: table.assembly.header)
            XCTAssertEqual(table.state.viewport.columns.span(of: 0).count, 171)
            table.assertScreenMatchesViewport()
        }
    }
}

import CGtkBridge
import Foundation
import RowKit
import XCTest

@testable import GtkToolkit
@testable import RowKitGtk

/// What a headless table cannot show: the desktop's drags, input methods, scrollbars and frames.
final class KitInputTests: XCTestCase {
    @MainActor private static func list(_ source: any TableDataSource<Int>) -> TableView<Int> {
        let table = TableView(source: source, rows: .making { TelltaleRenderer(item: $0) })
        table.selectionMode = .multiple
        return table
    }

    @MainActor private static func row(of widgets: Widget...) -> Box {
        let box = Box(.horizontal)
        gtk_box_set_homogeneous(box.object.pointer(), 1)
        for widget in widgets { box.add(widget, expands: true) }
        return box
    }

    func testRowsAreDraggedToATableAndTheirTextAndFilesToOtherWidgets() throws {
        try Desktop.run { desktop in
            let source = ListDataSource(Array(0..<9)) { $0 }
            let left = Self.list(source)
            let right = Self.list(LazyDataSource(count: 9))
            let entry = TextField()
            let well = Box(.vertical)
            var heard: [String] = []
            left.dragDelegate = DragHandler {
                DragContent(text: "é \(Array($0))", files: [URL(filePath: "/a b")])
            }
            source.editor = EditHandler(move: { heard.append("move \($0) \($1.row)") })
            right.dropDelegate = DropHandler(
                allows: { _, _ in true },
                perform: { heard.append("\(Array($0.items(of: Int.self) ?? Selection())) \($1)") })
            well.acceptDroppedFiles {
                for file in $0 {
                    heard.append(file.withUnsafeBufferPointer { String(cString: $0.baseAddress!) })
                }
            }
            let content = Self.row(of: left, right, entry, well)
            desktop.show(content, width: 800)
            left.select([1, 2])
            for end in [(300, 70), (500, 200), (700, 70), (100, 118)] {
                try desktop.carry(from: (100, 30), to: end, in: content)
            }
            desktop.wait { heard.count == 4 }
            XCTAssertEqual(heard, ["[1, 2] on(3)", "/a b", "move 2 5", "move 1 4"])
            XCTAssertEqual(entry.text, "é [1, 2]")
            XCTAssertNil(right.assembly.scene.dropSpot)
        }
    }

    func testARightToLeftTableScrollsAndIsClickedWhereItIsDrawn() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 1000), columns: 12)
            table.isRightToLeft = true
            table.pinnedColumnCount = 1
            table.firstCursorColumn = 0
            desktop.show(table)
            table.assertScreenMatchesViewport()
            try desktop.click(10, 30, in: table.rows)
            XCTAssertEqual(table.cursorColumn, 4)
            // The sixth button scrolls to the left, where the later columns are.
            try desktop.click(10, 30, in: table.rows, times: 3, button: 6)
            desktop.wait { table.state.viewport.x > 0 }
            desktop.settle()
            table.assertScreenMatchesViewport()
        }
    }

    func testTextAndFilesFromElsewhereAreDroppedOnATable() throws {
        try Desktop.run { desktop in
            let table = Self.list(LazyDataSource(count: 3))
            let origin = Widget(gtk_event_box_new())
            gtk_drag_source_set(
                origin.native, GdkModifierType(rawValue: 1 << 8), nil, 0,
                GdkDragAction(rawValue: 1 << 1))
            gtk_drag_source_add_text_targets(origin.native)
            gtk_drag_source_add_uri_targets(origin.native)
            origin.signals.onDragDataRequest { data in
                var addresses = [g_strdup("file:///a%20b"), g_strdup("https://example.org"), nil]
                if gtk_selection_data_set_uris(data, &addresses) == 0 {
                    gtk_selection_data_set_text(data, "wörds", -1)
                }
                for address in addresses { g_free(address) }
            }
            var heard: [String] = []
            table.dropDelegate = DropHandler(
                allows: { drop, _ in drop.hasFiles && drop.hasText },
                perform: { heard.append("\($0.text ?? "") \($0.files.map(\.path)) \($1)") })
            let content = Self.row(of: origin, table)
            desktop.show(content)
            try desktop.carry(from: (100, 30), to: (400, 30), in: content)
            desktop.wait { !heard.isEmpty }
            XCTAssertEqual(heard, ["wörds [\"/a b\"] on(1)"])
        }
    }

    func testEditorsWorkWithAnInputMethodAndGiveTheKeyboardBack() throws {
        try Desktop.run { desktop in
            let source = ListDataSource(Array(0..<9)) { $0 }
            let table = TableView.telltale(source: source, columns: 3)
            var values: [String] = []
            table.firstCursorColumn = 0
            table.cellEditDelegate = CellEditHandler { _, column in
                column == 2
                    ? .choice("a", among: ["a", "b"]) { values.append($0) }
                    : .text(column == 0 ? "old" : "1\n2") { values.append($0) }
            }
            desktop.show(table)
            try desktop.click(50, 30, in: table.rows)
            // The first Enter only ends the composition.
            try desktop.press("dead_acute", "e", "ctrl+shift+u", "f", "c", "Return")
            XCTAssertEqual(values, [])
            try desktop.press("Tab", "x", "shift+Return", "y", "Return")
            XCTAssertTrue(table.rows.hasFocus)
            table.beginEditing(1, column: 2)
            desktop.settle()
            try desktop.press("Down", "Return", "Left", "z")
            source.items.remove(at: 1)
            desktop.settle()
            XCTAssertEqual(values, ["éü", "x\ny", "b"])
            XCTAssertTrue(table.rows.hasFocus && table.assembly.editor.field == nil)
        }
    }

    func testAShortcutOfAnArrowKeyFires() throws {
        try Desktop.run { desktop in
            let table = Self.list(LazyDataSource(count: 3))
            let screen = Self.row(of: table)
            var count = 0
            screen.addShortcut("Right") { count += 1 }
            desktop.show(screen)
            table.focus()
            try desktop.press("Right", "KP_Right")
            XCTAssertEqual(count, 2)
        }
    }

    func testDraggingTheScrollbarFetchesOnlyWhereItRests() throws {
        try Desktop.run { desktop in
            var requests: [Range<Int>] = []
            let source = PagedDataSource<Int> { positions in
                requests.append(positions)
                return Page(Array(positions), totalCount: 1_000_000)
            }
            let table = TableView(source: source, rows: .paged { TelltaleRenderer(item: $0) })
            table.hidesScrollbars = false
            desktop.show(table)
            desktop.wait { source.count == 1_000_000 }
            desktop.settle()
            try desktop.point(at: table.state.viewport.width + 7, 15, in: table)
            let steps = Array(
                repeating: ["mousemove_relative", "0", "12", "sleep", "0.02"], count: 15
            ).joined()
            try desktop.xdotool(["mousedown", "1"] + steps + ["mouseup", "1"])
            desktop.wait { table.visibleItems.allSatisfy { $0.value != nil } }
            let top = try XCTUnwrap(table.visibleItems.first?.position)
            XCTAssertGreaterThan(top, 300_000)
            XCTAssertEqual(requests.dropFirst().filter { abs($0.lowerBound - top) > 100 }, [])
        }
    }

    func testTheWheelMovesSelfSizingRowsEvenlyUpToTheTop() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 1000))
            table.rowHeight = .byItem { 12 + $0 % 7 * 9 }
            table.scroll(to: 70, at: .top)
            desktop.show(table)
            try desktop.point(at: 50, 50, in: table.rows)
            var steps: [Int] = []
            while case let row = table.state.viewport.visibleRows.lowerBound,
                table.state.viewport.y > 0, steps.count < 60
            {
                let before = table.state.viewport.frame(ofRow: row, column: nil).y
                try desktop.xdotool("click", "--repeat", "2", "--delay", "2", "4")
                steps.append(Int(table.state.viewport.frame(ofRow: row, column: nil).y - before))
                table.assertScreenMatchesViewport()
            }
            XCTAssertEqual(table.state.viewport.y, 0)
            XCTAssertLessThanOrEqual(
                steps.dropLast().reduce(0, max) - steps.dropLast().reduce(.max, min), 2, "\(steps)")
        }
    }

    func testChangesAreAnimatedUnlessTheDesktopSaysNot() throws {
        try Desktop.run { desktop in
            let source = ListDataSource(Array(0..<90)) { $0 }
            let table = TableView.telltale(source: source)
            desktop.show(table)
            source.items.remove(at: 2)
            XCTAssertEqual(table.assembly.scene.animation?.motion.vacated.map(\.y), [40])
            desktop.wait { table.assembly.scene.animation == nil }
            desktop.settle()
            table.assertScreenMatchesViewport()
            DesktopSettings.turnOffAnimations()
            defer {
                gtk_settings_reset_property(gtk_settings_get_default(), "gtk-enable-animations")
            }
            source.items.remove(at: 2)
            XCTAssertNil(table.assembly.scene.animation)
        }
    }

    func testScreenReadersAreToldOfSelectedCells() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 9))
            table.selectionUnit = .cell
            desktop.show(table)
            let accessible = gtk_widget_get_accessible(table.rows.native)
            let cell = ObjectReference(adopting: atk_table_ref_at(OpaquePointer(accessible), 2, 1))
            try desktop.drag(from: (50, 30), to: (200, 50), in: table.rows)
            XCTAssertEqual(String(cString: atk_object_get_name(cell.pointer())), "2:1, selected")
            XCTAssertEqual(
                String(cString: atk_object_get_description(accessible)),
                "4 cells selected. Rows: 2. Columns: 2")
        }
    }
}

extension Desktop {
    /// A drag of the desktop's, which takes a few moves to begin and to be answered.
    func carry(from start: (Int, Int), to end: (Int, Int), in widget: Widget) throws {
        try point(at: start.0, start.1, in: widget)
        try xdotool("mousedown", "1")
        for (x, y) in [(start.0 + 20, start.1), (start.0 + 30, start.1), (end.0 - 1, end.1), end] {
            try point(at: x, y, in: widget)
        }
        try xdotool("mouseup", "1")
        wait { DragOrigin.current == nil }
    }
}

import CGtkBridge
import RowKit
import RowanTables
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel

final class FormatTests: XCTestCase {
    private var folder: TemporaryFolder!

    override func setUpWithError() throws { folder = try TemporaryFolder() }
    override func tearDown() { folder = nil }

    func testThePopoverShowsWhatWasDetectedAndChangesItLive() throws {
        let path = try folder.write("id;due\n1;04/03/2024\n2;05/06/2024\n")
        try Desktop.run { desktop in
            let controller = desktop.open(path)
            let census = Census()
            census.add(
                try XCTUnwrap(controller.screen),
                try XCTUnwrap(controller.screen?.session.openTable.source))
            XCTAssertEqual(controller.message(.reading)?.contains("day and month"), true)
            try desktop.press("Right", "ctrl+i")
            let lines = controller.page.statusBar.format.lines
            XCTAssertEqual(
                [.setting(.delimiter), .column, .type].map { lines[$0]?.choices.title },
                ["Semicolon", "due", "Date, day before month"])

            try desktop.click(30, 10, in: XCTUnwrap(lines[.type]?.choices), button: 5)
            XCTAssertEqual(lines[.type]?.choices.title, "Date, day before month")
            try XCTUnwrap(lines[.type]?.choices).focus()
            try desktop.press("Down")
            desktop.wait {
                controller.screen?.session.openTable.status.columns[1].spelling.dateOrder
                    == .monthFirst
            }
            XCTAssertNil(controller.message(.reading))
            try XCTUnwrap(lines[.setting(.header)]?.choices).focus()
            try desktop.press("Down")
            desktop.wait { controller.screen?.statusBar.summary.text == "3 rows, 2 columns" }
            try desktop.press("Escape")
            XCTAssertEqual(try desktop.copyRows(), "id\tdue\n")
            XCTAssertEqual(census.survivors, [])
        }
    }

    func testAnotherEncodingIsChosenByHowAWordReads() throws {
        let bytes = try XCTUnwrap("dish,n\ncrème brûlée,1\n".data(using: .windowsCP1252))
        let path = try folder.write(bytes, to: "data.csv")
        try Desktop.run { desktop in
            let controller = desktop.open(path)
            XCTAssertEqual(controller.message(.reading)?.contains("“brûlée”"), true)
            try desktop.click(titled: "Other Encodings…")
            desktop.wait { controller.window.isBehindDialog }
            try desktop.press("Down", "Return")
            desktop.wait {
                controller.screen?.session.openTable.source.summary.encoding == "MACINTOSH"
            }
            XCTAssertNil(controller.message(.reading))
        }
    }

    func testAWarningLeadsToItsRow() throws {
        let path = try folder.write(numberedTable(rows: 900) + "901,a,extra\n902,b\n")
        try Desktop.run { desktop in
            let bar = try XCTUnwrap(desktop.open(path).page.notices.bars[.reading])
            try desktop.click(Int(gtk_widget_get_allocated_width(bar.native)) - 90, 20, in: bar)
            XCTAssertEqual(try desktop.copyRows(), "901\ta\textra\n")
        }
    }

    func testTablesAreInASidebarAndKeysLeadOnAndBack() throws {
        let sql = """
            CREATE TABLE grower(id INTEGER PRIMARY KEY, name); INSERT INTO grower VALUES (4, 'North Farm');
            CREATE TABLE seed(grower REFERENCES grower, id INTEGER PRIMARY KEY); INSERT INTO seed VALUES (4, 7);
            CREATE TABLE sale(seed REFERENCES seed, note); INSERT INTO sale VALUES (7, NULL), (7, '');
            """
        let path = try TestDatabase(in: folder, sql).path
        try Desktop.run { desktop in
            let controller = desktop.open(path)
            try desktop.click(50, 40, in: controller.page.sidebar.list.assembly.surface)
            desktop.wait { controller.screen?.session.openTable.source.summary.table == "sale" }
            let screen = try XCTUnwrap(controller.screen)
            XCTAssertEqual(
                [0, 1].map { screen.table.assembly.scene.accessibleText(row: $0, slot: 2) },
                ["NULL", ""])
            try desktop.press("F9")
            for x in [200, 240] {
                let detail = try XCTUnwrap(screen.pane.screens.last as? RecordScreen)
                desktop.wait { detail.loadState == .loaded }
                desktop.waitUntilClickable(detail.table)
                try desktop.click(x, 60, in: screen.pane)
            }
            let last = try XCTUnwrap(screen.pane.screens.last as? RecordScreen)
            desktop.wait { last.loadState == .loaded }
            XCTAssertEqual(last.presenter?.cells.map(\.value.text), ["4", "North Farm"])
            try desktop.press("alt+Left")
            XCTAssertEqual(screen.pane.screens.map(\.title), ["Row 1", "seed"])
        }
    }

    func testAPhotoIsShownUpright() throws {
        // Stored on its side: red on the left, which orientation 6 turns to the top.
        let pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, 0, 8, 64, 64)
        gdk_pixbuf_fill(pixbuf, 0x0000_FFFF)
        gdk_pixbuf_fill(gdk_pixbuf_new_subpixbuf(pixbuf, 0, 0, 32, 64), 0xFF00_00FF)
        var buffer = UnsafeMutablePointer<gchar>?.none
        var size = gsize(0)
        gdk_pixbuf_save_to_bufferv(pixbuf, &buffer, &size, "jpeg", nil, nil, nil)
        try folder.write(
            addingExif(
                to: Array(UnsafeRawBufferPointer(start: buffer, count: Int(size))), orientation: 6),
            to: "a.jpg")
        let path = folder.path
        try Desktop.run { desktop in
            let screen = try XCTUnwrap(desktop.open(path).screen)
            let (x, y) = try desktop.centre(of: RecordID(row: 0), in: screen.table)
            @MainActor func colours() -> [String] {
                let picture = Snapshot(of: screen.table)
                return [(-20, -50), (20, -50), (-20, 15), (20, 15)].map {
                    let pixel = picture[x + $0.0, y + $0.1]
                    return pixel >> 8 & 0xFF > 60
                        ? "other" : pixel >> 16 & 0xFF > 200 ? "red" : "blue"
                }
            }
            desktop.wait { !colours().contains("other") }
            XCTAssertEqual(colours(), ["red", "red", "blue", "blue"])
        }
    }

    func testASortOfLookalikesSaysSoAndOffersTheType() throws {
        try Desktop.run(on: "size\n10\n9\nlarge\nsmall\n100\n") { desktop, controller, screen, _ in
            try desktop.press("F7")

            XCTAssertEqual(
                controller.message(.caveats),
                "In “size”, 3 cells look like a number but were compared as text, such as “10”.")
            XCTAssertEqual(controller.buttons(.caveats), ["Read as Numbers"])
            try controller.click(button: 0, of: .caveats)
            desktop.settle()
            XCTAssertEqual(desktop.shownRecords(in: screen), [1, 0, 4, 2, 3])
            XCTAssertEqual(
                controller.message(.caveats)?.contains("2 cells are not a number"), true)
        }
    }
}

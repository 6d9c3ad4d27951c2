import CGtkBridge
import Foundation
import RowKit
import RowanTables
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel

/// Three jobs, each done once with the mouse alone and once with keys alone.
final class HandsTests: XCTestCase {
    private static let bank = """
        payee;category;amount;refund
        Baker;Food;-4,10;
        Market;Food;-20,05;
        Rail;Travel;-58,00;
        Baker;;-3,20;
        Dairy;;-1,00;
        Butcher;;-9,99;
        Bus;;-2,50;

        """
    private static let categorised = """
        payee;category;amount;refund
        Baker;Food;-4,10;
        Market;Food;-20,05;
        Rail;Travel;-58,00;
        Baker;Food;-3,20;-4,10
        Dairy;Food;-1,00;-20,05
        Butcher;Food;-9,99;-58,00
        Bus;Travel;-2,50;

        """

    func testCategorisingAndTotallingByMouse() throws {
        try Desktop.run(on: Self.bank) { desktop, controller, screen, path in
            let table = screen.table
            @MainActor func drag(rows: ClosedRange<Int>, column: Int) throws {
                try desktop.drag(
                    from: desktop.centre(
                        of: RecordID(row: rows.lowerBound), column: column, in: table),
                    to: desktop.centre(
                        of: RecordID(row: rows.upperBound), column: column, in: table), in: table)
            }
            @MainActor func choose(_ title: String, row: Int, column: Int) throws {
                try desktop.click(RecordID(row: row), column: column, in: table, button: 3)
                try desktop.click(titled: title)
            }
            try desktop.click(RecordID(row: 3), column: 2, in: table, times: 2)
            try desktop.click(titled: "Food")
            try drag(rows: 3...5, column: 2)
            try choose("Fill Down", row: 4, column: 2)
            try choose("Copy Cell", row: 2, column: 2)
            try choose("Paste", row: 6, column: 2)

            try drag(rows: 0...2, column: 3)
            try desktop.click(titled: "Sum")
            XCTAssertEqual(desktop.clipboard, "-82.15")
            try choose("Copy 3 Cells", row: 1, column: 3)
            try choose("Paste", row: 3, column: 4)
            try desktop.saveByMouse(controller)
            XCTAssertEqual(contents(of: path), Self.categorised)
        }
    }

    func testCategorisingAndTotallingByKeys() throws {
        try Desktop.run(on: Self.bank) { desktop, controller, screen, path in
            try desktop.press("Right", "ctrl+Down", "Down")
            for (start, whole) in [("f", "Food"), ("F", "Food")] {
                try desktop.type(start)
                desktop.wait { screen.session.cells.draft?.completions?.suggestion == whole }
                try desktop.press("Right", "Return")
            }
            try desktop.press("ctrl+d", "Down")
            try desktop.enter("Travel")

            try desktop.press("Tab", "ctrl+Up", "shift+Down", "shift+Down")
            try desktop.command("copy sum")
            XCTAssertEqual(desktop.clipboard, "-82.15")
            XCTAssertEqual(try desktop.copy(), "-4,10\n-20,05\n-58,00\n")
            try desktop.press("Down", "End", "ctrl+v")
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), Self.categorised)
        }
    }

    func testFollowingReferencesAndChoosingAKeyByMouse() throws {
        try browseInvoices { desktop, controller in
            try desktop.click(controller.controls.paneButton)
            try desktop.click(
                RecordID(row: 1), column: 2, in: desktop.settledScreen(of: controller).table)
            for _ in 0..<2 {
                let detail = try desktop.settledScreen(of: controller).pane.detail
                try desktop.click(XCTUnwrap(detail.outline.items.last), in: detail.table)
            }
            try desktop.click(TableSidebar.Line(table: "tracks"), in: controller.page.sidebar.list)
        } thenChangeGenre: { desktop, controller in
            let screen = try desktop.settledScreen(of: controller)
            try desktop.click(RecordID(row: 0), column: 3, in: screen.table, times: 2)
            let picker = try XCTUnwrap(screen.drafts.picker)
            desktop.wait { picker.choices.entries.map(\.title) == ["Jazz", "Rock"] }
            try desktop.click(0, in: picker.table)
            try desktop.saveByMouse(controller)
        }
    }

    func testFollowingReferencesAndChoosingAKeyByKeys() throws {
        try browseInvoices { desktop, controller in
            try desktop.press("Down", "F9")
            for _ in 0..<2 {
                try desktop.settledScreen(of: controller)
                try desktop.press("F6", "End", "Return")
            }
            try desktop.press("ctrl+Next")
        } thenChangeGenre: { desktop, controller in
            try desktop.settledScreen(of: controller)
            try desktop.press("End")
            try desktop.enter("jaz")
            try desktop.save(controller)
        }
    }

    func testRatingPhotosByMouse() throws {
        try ratePhotos { desktop, controller, screen in
            for (row, stars) in [(0, 4), (2, 2)] {
                let tile = try XCTUnwrap(screen.table.frame(of: RecordID(row: row), column: 0))
                desktop.waitUntilClickable(screen.table)
                try desktop.click(
                    Int(tile.centre.x + Double(stars - 3) * 20), Int(tile.maxY) - 14,
                    in: screen.table)
            }
            try desktop.saveByMouse(controller)
        }
    }

    func testRatingPhotosByKeys() throws {
        try ratePhotos { desktop, controller, screen in
            try desktop.press("4", "space", "Right", "Right", "2")
            XCTAssertEqual(screen.preview.picture.renderer?.accessibleText, "c.jpg, 2 stars")
            try desktop.press("Escape")
            XCTAssertFalse(screen.preview.isVisible)
            try desktop.save(controller)
        }
    }

    /// `browse` goes from the second customer to the lines of her first invoice, and then in that tab to the tracks.
    private func browseInvoices(
        _ browse: @MainActor (Desktop, WindowController) throws -> Void,
        thenChangeGenre change: @MainActor (Desktop, WindowController) throws -> Void
    ) throws {
        let folder = try TemporaryFolder()
        let database = try TestDatabase(
            in: folder,
            """
            CREATE TABLE customers(id INTEGER PRIMARY KEY, name TEXT);
            CREATE TABLE genres(id INTEGER PRIMARY KEY, name TEXT);
            CREATE TABLE invoices(id INTEGER PRIMARY KEY, customer INTEGER REFERENCES customers);
            CREATE TABLE lines(invoice INTEGER REFERENCES invoices, track INTEGER REFERENCES tracks);
            CREATE TABLE tracks(id INTEGER PRIMARY KEY, name TEXT, genre INTEGER REFERENCES genres);
            INSERT INTO customers VALUES (1, 'First'), (2, 'Second');
            INSERT INTO genres VALUES (1, 'Rock'), (2, 'Jazz');
            INSERT INTO invoices VALUES (10, 1), (11, 2), (12, 2);
            INSERT INTO lines VALUES (10, 1), (11, 1), (11, 2);
            INSERT INTO tracks VALUES (1, 'Opening', 1), (2, 'Closing', 1);
            """)
        try Desktop.run { [path = database.path] desktop in
            let controller = desktop.open(path)
            try browse(desktop, controller)
            XCTAssertEqual(
                controller.model.tabs.map(\.title),
                ["customers  ·  data.sqlite", "invoices  ·  customer 2", "tracks  ·  data.sqlite"])
            XCTAssertEqual(controller.model.tabs[1].session?.shown.count, 2)
            try change(desktop, controller)
        }
        XCTAssertEqual(try database.rows("SELECT genre FROM tracks"), ["2", "1"])
    }

    private func ratePhotos(
        _ rate: @MainActor (Desktop, WindowController, DocumentScreen) throws -> Void
    ) throws {
        let folder = try TemporaryFolder()
        let pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, 0, 8, 64, 48)
        gdk_pixbuf_fill(pixbuf, 0x26A2_69FF)
        for name in ["a", "b", "c"] {
            gdk_pixbuf_savev(pixbuf, "\(folder.path)/\(name).jpg", "jpeg", nil, nil, nil)
        }
        let picture = contents(of: folder.path + "/a.jpg")
        try Desktop.run { desktop in
            let controller = desktop.open(folder.path)
            try rate(desktop, controller, desktop.settledScreen(of: controller))
        }
        let ratings = try Program([
            Program.buildFolder + "/rowan", "export", folder.path, "--columns", "rating",
        ]).output
        XCTAssertEqual(ratings, "rating\r\n4\r\n\"\"\r\n2\r\n")
        XCTAssertEqual(contents(of: folder.path + "/a.jpg"), picture)
    }
}

extension Desktop {
    @discardableResult
    func settledScreen(of controller: WindowController) throws -> DocumentScreen {
        wait { !controller.tab.isWaiting && controller.screen?.isSettled == true }
        settle()
        return try XCTUnwrap(controller.screen)
    }

    fileprivate func saveByMouse(_ controller: WindowController) throws {
        try click(controller.controls.saveButton)
        wait { controller.screen?.session.document.saver.isSaving != true }
    }
}

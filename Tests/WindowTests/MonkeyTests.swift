import CGtkBridge
import Foundation
import GtkToolkit
import RowKit
import RowanFiles
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel

/// Presses keys and clicks at random, while another program adds rows. Any warning of GTK's ends the run.
///
/// `MONKEY_SEED` and `MONKEY_STEPS` make for other and longer runs.
@MainActor
private struct Monkey {
    private static let keys = """
        Down Down Up Left Right Home End Next Prior ctrl+End ctrl+Home shift+Down Return Return Escape Escape Tab \
        space Delete Insert BackSpace F2 F7 F8 F9 Menu a 1 7 ctrl+1 ctrl+2 ctrl+3 ctrl+3 ctrl+a ctrl+c ctrl+v ctrl+d \
        ctrl+e ctrl+f ctrl+h ctrl+shift+f ctrl+z ctrl+z ctrl+shift+z alt+Down ctrl+l ctrl+plus ctrl+minus \
        shift+Right shift+space ctrl+space ctrl+Down ctrl+x ctrl+k ctrl+m ctrl+shift+p F6 ctrl+Tab ctrl+Delete \
        ctrl+shift+k ctrl+F9 shift+F9 ctrl+g
        """.split(separator: " ").map(String.init)

    let desktop: Desktop
    let controller: WindowController
    /// It also starts these, and then clicks anywhere in the tab, and not only in its rows.
    var actions: [WindowAction] = []

    func run(addingRows add: (Int) throws -> Void) throws {
        let settings = ProcessInfo.processInfo.environment
        var random = SeededRandom(seed: settings["MONKEY_SEED"].flatMap { Int($0) } ?? 1)
        for step in 0..<(settings["MONKEY_STEPS"].flatMap { Int($0) } ?? 70) {
            if step % 7 == 0 { try add(step) }
            try act(using: &random)
            // What a dialog goes on to, such as choosing a file, is no place for a monkey.
            if controller.window.isBehindDialog { try closeDialog() }
        }
    }

    private func act(using random: inout SeededRandom) throws {
        if !actions.isEmpty, random.number(0...3) == 0 {
            controller.dispatcher.perform(random.pick(actions))
            return desktop.settle()
        }
        guard let view: Widget = actions.isEmpty ? controller.screen?.view : controller.current
        else { return }
        func spot() -> (Int, Int) {
            (
                random.number(0...Int(gtk_widget_get_allocated_width(view.native)) - 1),
                random.number(0...(actions.isEmpty ? 400 : Int(view.bounds.height) - 1))
            )
        }
        let (x, y) = spot()
        switch random.number(0...11) {
        case 0, 1:
            try desktop.click(x, y, in: view, holding: random.pick([nil, nil, "shift", "ctrl"]))
        case 2, 3: try desktop.click(x, y, in: view, times: 2)
        case 4: try desktop.click(x, y, in: view, times: 3, button: random.pick([4, 5]))
        case 5: try desktop.drag(from: (x, y), to: spot(), in: view)
        default: try desktop.press(random.pick(Self.keys), random.pick(Self.keys))
        }
    }

    private func closeDialog() throws {
        let grab = gtk_window_group_get_current_grab(
            gtk_window_get_group(controller.window.object.pointer()))
        guard gtk_widget_is_toplevel(grab) != 0 else { return try desktop.press("Down", "Escape") }
        try desktop.inDialog(over: controller.window) {
            try desktop.press("Escape")
            // In GTK's file chooser, F8 goes to the divider, and the first Escape only leaves that.
            if controller.window.isBehindDialog { try desktop.press("Escape") }
        }
    }
}

final class MonkeyTests: XCTestCase {
    func testOnAGrowingLog() throws {
        func line(_ number: Int) -> String {
            "\(number),\(["low", "mid", "high"][number % 3]),\(number % 2 == 0),2024-01-\(10 + number % 9)\n"
        }
        var text = "n,level,ok,day\n" + (0..<300).map(line).joined()
        var count = 300
        try Desktop.run(on: text) { desktop, controller, _, path in
            try Monkey(desktop: desktop, controller: controller).run { step in
                try append(line(1000 + step), to: path)
                text = text + line(1000 + step)
                count = count + 1
            }
            try desktop.press("Escape", "Escape")
            desktop.wait { controller.screen?.session.openTable.status.rowCount == count }
            XCTAssertEqual(contents(of: path), text)
        }
    }

    func testOnTheScreensOfEveryTask() throws {
        let rows = (0..<40).map {
            "\($0),\([" ash", "Elm", "elm"][$0 % 3]),2024-0\(1 + $0 % 9)-10,\($0 * 7).5\n"
        }
        let text = "id,shop,day,amount\n" + rows.joined()
        let folder = try TemporaryFolder()
        let other = try folder.write("id,shop,town\n1,Elm,Alby\n2,oak,Borne\n", to: "shops.csv")
        try Desktop.run(on: text) { desktop, controller, _, path in
            controller.model.selected?.choose(FileLocation(other))
            desktop.wait { controller.model.tabs.count == 2 && controller.screen != nil }
            var monkey = Monkey(desktop: desktop, controller: controller)
            monkey.actions =
                [
                    .pivot, .chart, .cleanUp, .compute, .categorize, .deleteWhere, .lookUp,
                    .joinTables, .append, .filter,
                    .toggleColumns, .toggleRules, .toggleSteps, .toggleSidePane, .sideBySide,
                    .columnType, WindowAction.comparing[0],
                ] + WindowAction.reshaping + WindowAction.sql
            try monkey.run { _ in }
            XCTAssertEqual(contents(of: path), text)
        }
    }

    func testOnTheSectionsOfAGrowingDatabase() throws {
        let folder = try TemporaryFolder()
        let database = try TestDatabase(
            in: folder,
            """
            PRAGMA busy_timeout = 5000;
            CREATE TABLE orders(id INTEGER PRIMARY KEY, state TEXT, paid BOOLEAN, shop REFERENCES shops);
            CREATE TABLE shops(id INTEGER PRIMARY KEY, name TEXT);
            INSERT INTO shops VALUES (1, 'North'), (2, 'South');
            \(TestDatabase.counting(to: 60)) INSERT INTO orders SELECT i, 'state ' || (i % 9), i % 2, 1 + i % 2 FROM n
            """)
        try Desktop.run { desktop in
            let controller = desktop.open(database.path, mode: .sections)
            try Monkey(desktop: desktop, controller: controller).run {
                try database.run("INSERT INTO orders(state, paid, shop) VALUES ('new \($0)', 0, 1)")
            }
            XCTAssertEqual(controller.screen?.session.openTable.source.summary.table, "orders")
        }
    }
}

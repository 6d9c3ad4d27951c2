import CGtkBridge
import Foundation
import RowKit
import Synchronization
import TestSupport
import XCTest

@testable import RowKitGtk

final class KitTests: XCTestCase {
    func testMixedHeightsStayTrueThroughSwapsScrollsAndUpdates() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: ListDataSource(Array(0..<900)) { $0 })
            desktop.show(table)
            let sections = SectionedDataSource(Array(0..<900), id: { $0 }, sectionKey: { $0 % 40 })
            let changes: [() throws -> Void] = [
                { table.dataSource = sections },
                { table.rowHeight = .byItem { 12 + $0 % 7 * 9 } },
                { try desktop.press("ctrl+End") },
                { try desktop.click(50, 100, in: table.rows, times: 70, button: 4) },
                { sections.items.removeAll { $0 % 3 == 0 } },
                { sections.items.reverse() },
                { try desktop.click(50, 5, in: table.rows) },
                { table.rowHeight = .fixed(31) },
                { table.dataSource = LazyDataSource(count: 5000) },
            ]
            for change in changes {
                try change()
                desktop.wait { table.assembly.scene.animation == nil }
                desktop.settle()
                table.assertScreenMatchesViewport()
            }
        }
    }

    func testDraggingUpScrollsToo() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 10_000))
            table.scroll(to: 5000, at: .top)
            desktop.show(table)
            try desktop.point(at: 50, 100, in: table.rows)
            try desktop.xdotool("mousedown", "1")
            try desktop.point(at: 50, -15, in: table.rows)
            desktop.wait { table.selection.count > 30 }
            try desktop.xdotool("mouseup", "1")
            XCTAssertEqual(table.selection.positions.ranges.map(\.upperBound), [5006])
        }
    }

    func testAnOddTitleLetsTheLayoutComeToRest() throws {
        try Desktop.run { desktop in
            let table = TableView.telltale(source: LazyDataSource(count: 100), columns: 20)
            table.columns[0].title = "a\0b"
            desktop.show(table)
            let clock = gtk_widget_get_frame_clock(table.native)
            // A layout that never ends asks for every frame.
            desktop.wait {
                g_get_monotonic_time()
                    - gdk_frame_timings_get_frame_time(gdk_frame_clock_get_current_timings(clock))
                    > 200_000
            }
        }
    }

    func testEditingByDragKeysButtonAndMenu() throws {
        try Desktop.run { desktop in
            let source = ListDataSource(Array(0..<6)) { $0 }
            source.editor = EditHandler(
                insert: { [unowned source] in source.items.insert(9, at: $0.row) },
                delete: { [unowned source] in source.items.removeAll(where: $0.contains) },
                move: { [unowned source] item, destination in
                    var items = source.items.filter { $0 != item }
                    items.insert(item, at: destination.row)
                    source.items = items
                })
            let table = TableView(source: source, rows: .making { TelltaleRenderer(item: $0) })
            table.actionsDelegate = RowActionsHandler { item in
                [RowAction("Keep only this") { source.items = [item] }]
            }
            desktop.show(table)
            try desktop.drag(from: (200, 10), to: (200, 58), in: table.rows)
            XCTAssertEqual(source.items, [1, 2, 0, 3, 4, 5])
            try desktop.press("alt+Down", "Down", "Delete", "Insert")
            XCTAssertEqual(source.items, [1, 2, 3, 0, 9, 5])
            try desktop.point(at: 200, 10, in: table.rows)
            try desktop.xdotool("mousedown", "1", "mousemove_relative", "0", "50")
            desktop.wait { table.assembly.scene.dropSpot != nil }
            try desktop.xdotool("key", "Escape", "mouseup", "1")
            table.isEditing = true
            desktop.waitUntilClickable(table)
            try desktop.click(20, 30, in: table.rows, times: 2)
            XCTAssertEqual(source.items, [1, 3, 0, 9, 5])
            try desktop.click(200, 30, in: table.rows, button: 3)
            try desktop.press("Down", "Return")
            XCTAssertEqual(source.items, [3])
        }
    }

    private final class Numbers: TableController<Int>, TableControllerDelegate {
        let source = ListDataSource<Int> { $0 }
        var results: [[Int]?] = [[], nil, [1, 2]]
        var states: [LoadState] = []

        init() {
            super.init(
                title: "Numbers",
                table: TableView(source: source, rows: .making { TelltaleRenderer(item: $0) }))
            delegate = self
        }

        override func load() async throws {
            source.items = try results.removeFirst() ?? { throw CancellationError() }()
        }
        func tableController(_ controller: TableController<Int>, didEnter state: LoadState) {
            states.append(state)
        }
    }

    private struct Chain: Presenter {
        let depth: Int
        var title: String { "Depth \(depth)" }

        var cells: [Cell] {
            Cell.subtitle("Deeper", "on")?.leading { Chain(depth: depth + 1) }
            Cell.link("Site", URL(string: "https://example.org/a-long-enough-address"))
        }
    }

    func testAControllerLoadsNavigatesAndIsFreed() throws {
        try Desktop.run { desktop in
            let census = Census()
            do {
                let numbers = Numbers()
                numbers.clearsSelectionOnReturn = true
                let coordinator = Coordinator(root: numbers)
                XCTAssertEqual(numbers.loadState, .notStarted)
                desktop.show(coordinator)
                XCTAssertEqual(numbers.decor.shown?.content, .empty)
                try desktop.press("F5")
                XCTAssertEqual(numbers.decor.shown?.content, .failure("CancellationError()"))
                try desktop.press("F5")
                desktop.wait { numbers.loadState == .loaded }
                try desktop.press("Down")
                XCTAssertEqual(Array(numbers.table.selection), [1])

                coordinator.push(Chain(depth: 1))
                desktop.waitUntilClickable(
                    try XCTUnwrap(coordinator.screens[1] as? DetailController).table)
                // The second click lands on the new screen, and does nothing there.
                try desktop.click(100, 20, in: coordinator.screens[1], times: 2)

                XCTAssertEqual(coordinator.screens.map(\.title), ["Numbers", "Depth 1", "Depth 2"])
                let detail = try XCTUnwrap(coordinator.screens[2] as? DetailController)
                desktop.waitUntilClickable(detail.table)
                var opened = 0
                detail.table.openLink = { _ in opened += 1 }
                try desktop.click(260, 70, in: detail)
                detail.table.linkPolicy = AllowedLinks(schemes: ["mailto"])
                try desktop.click(280, 70, in: detail)
                XCTAssertEqual(opened, 1)

                try desktop.press("alt+Left", "alt+Left")
                XCTAssertTrue(coordinator.screens.count == 1 && numbers.table.selection.isEmpty)
                XCTAssertEqual(numbers.states.count { $0 == .loading }, 3)
                census.add(coordinator, numbers, numbers.source, detail)
                census.add(table: numbers.table)
                gtk_window_close(coordinator.enclosingWindow)
            }
            desktop.settle()
            XCTAssertEqual(census.survivors, [])
        }
    }

    private final class Redirect: Screen {
        var onAppear: () -> Void = {}
        override func didAppear() { onAppear() }
    }

    func testAScreenMayNavigateAsItAppears() throws {
        try Desktop.run { desktop in
            let coordinator = Coordinator(root: Screen(title: "Root"))
            desktop.show(coordinator)
            let redirect = Redirect(title: "Redirect")
            let target = Screen(title: "Target")
            redirect.onAppear = { [unowned coordinator] in coordinator.push(target) }
            coordinator.push(redirect)
            desktop.settle()
            let isShown = [redirect, target, redirect.toolbar, target.toolbar].map {
                gtk_widget_get_mapped($0.native) != 0
            }
            XCTAssertEqual(isShown, [false, true, false, true])
        }
    }

    func testPicturesInViewAreDecodedOnceEvenOverTheLimit() throws {
        try Desktop.run { desktop in
            let loaded = Mutex<[Int]>([])
            let pictures = (0..<3).map { number in
                ImageSource(key: "\(number)") { [square = Self.redSquare(number)] in
                    loaded.withLock { $0.append(number) }
                    return square.load()
                }
            }
            let table = TableView(
                source: LazyDataSource(count: 3),
                rows: .making { SubtitleRenderer(picture: pictures[$0]) })
            table.images = ImageCache(byteLimit: 1000)
            desktop.show(table)
            desktop.wait {
                !table.images.isLoading
                    && [25, 75, 125].allSatisfy { Snapshot(of: table.rows)[30, $0] == 0xFF0000 }
            }
            table.dataSource.changes.contentDidChange()
            desktop.settle()
            XCTAssertEqual(loaded.withLock { $0.sorted() }, [0, 1, 2])
        }
    }

    private static func redSquare(_ number: Int) -> ImageSource {
        .svg(
            "<svg xmlns='http://www.w3.org/2000/svg' id='\(number)' width='64' height='64'><rect width='64' height='64' fill='#f00'/></svg>"
        )
    }

    func testTheImageCacheKeepsToItsLimit() throws {
        try Desktop.run { desktop in
            let table = TableView(
                source: LazyDataSource(count: 1000),
                rows: .making { SubtitleRenderer(picture: Self.redSquare($0)) })
            table.images = ImageCache(byteLimit: 300_000)
            desktop.show(table)
            for _ in 0..<8 {
                try desktop.press("Next")
                desktop.wait { !table.images.isLoading }
            }
            try desktop.press("ctrl+Home")
            desktop.wait { Snapshot(of: table.rows)[30, 25] == 0xFF0000 }
            // Over a megabyte has been decoded. The page that was drawn last may be over the limit.
            XCTAssertTrue(
                (200_000...450_000).contains(table.images.byteCount), "\(table.images.byteCount)")
        }
    }

    /// The demo ends with status 0 only if it is alive enough to act on a click on its close button.
    func testEverySceneOfTheDemoRunsAndClosesWithoutAWarning() throws {
        let script = """
            G_DEBUG=fatal-warnings timeout 60 "$0" "$1" &
            window=$(timeout 60 xdotool search --sync --onlyvisible --name '^RowKit$')
            eval "$(xdotool getwindowgeometry --shell "$window")"
            xdotool mousemove --window "$window" $((WIDTH - 24)) 23 click 1
            wait $!
            """
        try Desktop.run { _ in
            for scene in 1...8 {
                let run = try Program([
                    "sh", "-c", script, Program.buildFolder + "/rowkit-demo", "\(scene)",
                ])
                XCTAssertEqual("\(run.status) \(run.errors)", "0 ")
            }
        }
    }
}

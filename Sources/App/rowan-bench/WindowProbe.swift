import CGtkBridge
import Documents
import Foundation
import GtkToolkit
import RowKit
import RowKitGtk
import RowanApp
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanModel
import RowanPlans
import RowanTables

/// Opens a file in the real window, measures one thing and prints it.
enum WindowProbe: String {
    /// The clock when the first page has been painted.
    case firstPage = "first-page"
    /// Peak megabytes.
    case browse
    /// Seconds for a page with Rowan's renderers, and with the stock one.
    case redraw
    /// The longest gap between turns of the main loop, and the seconds watched.
    case stall
    /// The seconds until a search's first matches are painted, then the same two as for `stall`.
    case queries
    /// What `Gallery.measure` returns.
    case gallery
    /// What `AskingAgain.measure` returns, for the kind in the variable QUESTION.
    case askAgain = "ask-again"
    /// What `WindowJobs.measure` returns.
    case job
    /// Seconds from one jump to the next.
    case jumps
    /// Resident megabytes after 20 windows have come and gone, and after 200 more.
    case reopen
    /// Seconds from asking a window that is already there for a server's table `lineitem`, until that is painted.
    case lineItems = "line-items"

    @MainActor
    func run(on path: String) throws {
        guard let coordinator = AppCoordinator(preparingFor: [FileLocation(path)]) else {
            throw BenchmarkFailure(description: "No display")
        }
        coordinator.workspace.settings.usesState = self == .reopen
        guard self != .lineItems else {
            return print(try Self.secondsToConnect(to: path, in: coordinator))
        }
        let controller = try Self.open(path, in: coordinator)
        var isPainted = false
        controller.whenPainted { isPainted = true }
        Frames.run { isPainted }
        guard let screen = controller.screen else {
            throw BenchmarkFailure(description: "Cannot open \(path)")
        }
        switch self {
        case .firstPage:
            Frames.waitForServer()
            print(now())
        case .lineItems: break
        case .browse:
            print(try Self.peakMegabytes(browsing: screen))
        case .redraw:
            let times = try Self.redrawTimes(
                of: screen, path: path, application: coordinator.application)
            print(times.ours, times.stock)
        case .stall:
            let watch = StallWatch { screen.table.state.move(.pageDown) }
            Frames.run { !screen.session.openTable.status.isLoading }
            print(watch.longest, watch.watched)
        case .gallery:
            print(Gallery.measure(screen).map(\.description).joined(separator: " "))
        case .askAgain:
            let kind = ProcessInfo.processInfo.environment["QUESTION"].flatMap { Int($0) } ?? 0
            print(
                AskingAgain.measure(kind: kind, on: screen).map(\.description).joined(
                    separator: " "))
        case .job:
            print(
                try WindowJobs.measure(on: screen, in: controller.model, path: path).map(
                    \.description
                ).joined(separator: " "))
        case .jumps:
            Frames.run { !screen.session.openTable.status.isLoading }
            let step = screen.table.state.rowMap.itemCount / 101
            print(
                seconds {
                    for jump in 1...100 {
                        _ = Frames.time(in: screen.table) {
                            screen.session.navigator.go(toRow: jump * step)
                        }
                    }
                } / 100)
        case .reopen:
            print(
                try [20, 200].map {
                    try Self.megabytes(afterOpening: path, times: $0, in: coordinator).description
                }.joined(separator: " "))
        case .queries:
            Frames.run { !screen.session.openTable.status.isLoading }
            // A move would end the selection that is being added up.
            let watch = StallWatch {
                if !screen.session.totals.isWaiting { screen.table.state.move(.pageDown) }
            }
            print(Self.runQueries(on: screen), watch.longest, watch.watched)
        }
    }

    @MainActor
    private static func secondsToConnect(to address: String, in coordinator: AppCoordinator) throws
        -> Double
    {
        let tab = coordinator.workspace.showWelcome()
        var options = ReadOptions()
        options.table = "lineitem"
        func paint() {
            var isPainted = false
            coordinator.windows.last?.whenPainted { isPainted = true }
            Frames.run { isPainted }
            Frames.waitForServer()
        }
        paint()
        let time = seconds {
            tab.opener.open(FileLocation(address), options: options)
            Frames.run { !tab.isWaiting }
            paint()
        }
        guard tab.session?.shown.count == 500 else {
            throw BenchmarkFailure(description: "Cannot open \(address)")
        }
        return time
    }

    @MainActor
    private static func open(_ path: String, in coordinator: AppCoordinator) throws
        -> WindowController
    {
        coordinator.workspace.open(FileLocation(path))
        guard let controller = coordinator.windows.last else {
            throw BenchmarkFailure(description: "No window")
        }
        return controller
    }

    @MainActor
    private static func peakMegabytes(browsing screen: DocumentScreen) throws -> Double {
        Frames.run { !screen.session.openTable.status.isLoading }
        let last = screen.table.state.rowMap.itemCount - 1
        for step in 0...300 {
            _ = Frames.time(in: screen.table) {
                screen.session.navigator.go(toRow: last * step / 300)
            }
        }
        guard screen.table.visibleItems.last?.number == last else {
            throw BenchmarkFailure(description: "Not at the last row")
        }
        var usage = rusage()
        getrusage(RUSAGE_SELF.rawValue, &usage)
        return Double(usage.ru_maxrss) * 1024 / 1e6
    }

    @MainActor
    private static func redrawTimes(
        of screen: DocumentScreen, path: String, application: Application
    ) throws -> (ours: Double, stock: Double) {
        Frames.run { !screen.session.openTable.status.isLoading }
        let table = screen.table
        let rows = (1...41).map { table.state.rowMap.itemCount / 43 * $0 }
        let ours = rows.map { row in
            Frames.time(in: table) { table.scroll(to: RecordID(row: row), at: .top) }
        }

        let source = try TableSource(opening: FileLocation(path))
        let rowCount = try source.waitUntilCounted().rowCount
        let peer = StockTable(like: table.state.viewport, application: application)
        let stock = try rows.map { row in
            var page: [[String]] = []
            try source.stored.forEach(of: row..<min(row + peer.rowCount, rowCount)) {
                page.append([($0 + 1).grouped] + $1.cells(inRow: $0))
            }
            return Frames.time(in: peer.view) { peer.show(page) }
        }
        return (ours.median, stock.median)
    }

    /// Returns the time to the first matches.
    @MainActor
    private static func runQueries(on screen: DocumentScreen) -> Double {
        let start = now()
        let all = screen.table.state.rowMap.itemCount
        screen.session.changeQuery { $0.search = Search(TextPattern("manager")) }
        Frames.run { (1..<all).contains(screen.table.state.rowMap.itemCount) }
        _ = Frames.time(in: screen.table) {}
        let firstMatches = now() - start
        // Column 1 is the customer, and 5 the amount, which has a million values.
        let amounts = ColumnID(place: 5)
        let steps: [() -> Void] = [
            {}, { screen.session.navigator.select(wholeColumn: amounts) },
            { screen.session.changeQuery { $0.sort = [SortColumn(ColumnID(place: 1))] } },
            { screen.session.changeQuery { $0.search = nil } },
            { screen.session.navigator.select(wholeColumn: amounts) },
            { screen.session.rows.state.selectAll() },
            { screen.session.navigator.jump(.down, isExtending: true) },
            { screen.session.navigator.jump(.up, isExtending: false) },
            { screen.session.viewing.choose(amounts, for: .group) },
            { screen.session.changeQuery { $0.search = Search(TextPattern("e")) } },
            { screen.table.setAllSectionsCollapsed(true) },
        ]
        for step in steps {
            step()
            Frames.run { screen.session.isSettled && !screen.session.totals.isWaiting }
            let end = now() + 0.2
            Frames.run { now() > end }
        }
        return firstMatches
    }

    @MainActor
    private static func megabytes(
        afterOpening path: String, times: Int, in coordinator: AppCoordinator
    ) throws -> Double {
        for _ in 0..<times {
            var isClosed = false
            let controller = try Self.open(path, in: coordinator)
            controller.whenPainted { controller.model.close { isClosed = true } }
            Frames.run { isClosed }
        }
        let pages = try String(contentsOfFile: "/proc/self/statm", encoding: .utf8).split(
            separator: " ")[1]
        return (Double(pages) ?? 0) * Double(getpagesize()) / 1e6
    }
}

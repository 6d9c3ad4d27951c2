import Glibc
import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct PagingTests {
    @MainActor private final class Server {
        var count = 100_000
        var tellsCount = true
        var longestPage = Int.max
        var isDown = false
        var isHeld = false
        var requests: [Range<Int>] = []
        var cancelled: [Range<Int>] = []

        func page(_ positions: Range<Int>) async throws -> Page<Int> {
            requests.append(positions)
            defer { if Task.isCancelled { cancelled.append(positions) } }
            while isHeld { try await Task.sleep(for: .milliseconds(1)) }
            guard !isDown else { throw Refusal() }
            return Page(
                Array(positions.clamped(to: 0..<count).prefix(longestPage)),
                totalCount: tellsCount ? count : nil)
        }
    }

    private let server = Server()
    private let source: PagedDataSource<Int>
    private let driver: TableDriver<Paged<Int>>

    init() {
        source = PagedDataSource(pageSize: 50, fetch: server.page)
        driver = TableDriver(
            TableView(source: source, rows: .paged { StateRenderer($0) }), height: 200)
    }

    private func load() async -> Bool {
        await driver.wait {
            !source.isLoading
                && driver.table.visibleItems.allSatisfy {
                    if case .loading = $0.content { false } else { true }
                }
        }
    }

    @Test func placeholdersGiveWayToRowsOfTheirOwnHeight() async {
        #expect(driver.rows.first == "Loading…")
        #expect(await load())
        #expect(driver.rows == (0..<10).map(String.init))
        #expect(source.count == 100_000)
        #expect(server.requests == [0..<50])
    }

    @Test func aDragOfTheScrollbarFetchesOnlyWhereItRests() async throws {
        #expect(await load())
        for step in 1...20 { driver.dragScrollbar(to: Double(step) / 31) }
        #expect(!source.isLoading)
        #expect(await load())
        let top = try #require(driver.table.visibleItems.first?.value)
        #expect(top > 60_000)
        #expect(server.requests.count <= 3)
        #expect(server.requests.dropFirst().allSatisfy { abs($0.lowerBound - top) < 100 })
    }

    @Test func aPageThatIsLeftBehindIsCancelled() async {
        #expect(await load())
        server.isHeld = true
        driver.press("<Control>End")
        #expect(await driver.wait { server.requests.count == 2 })
        driver.press("<Control>Home")
        #expect(await driver.wait { server.cancelled == [99_950..<100_000] })
        #expect(driver.rows.first == "0")
    }

    @Test func aFailureSaysWhyAndIsTriedAgainOnlyWhenAsked() async {
        server.isDown = true
        #expect(await load())
        #expect(driver.rows.first == "No, Try Again")
        server.isDown = false
        driver.scroll(by: 5)
        #expect(!source.isLoading)
        driver.click(at: Point(x: 50, y: 10))
        #expect(await load())
        #expect(driver.rows.first == "0")
        #expect(server.requests == [0..<50, 0..<50])
    }

    @Test(arguments: [0, 100, 120]) func withNoTotalTheEndIsFoundByScrolling(count: Int) async {
        server.tellsCount = false
        server.count = count
        for _ in 0..<4 {
            #expect(await load())
            driver.press("<Control>End")
        }
        #expect(await load())
        #expect(source.count == count)
        #expect(driver.rows.last == (0..<count).last.map(String.init))
    }

    @Test func aServerThatGivesShortPagesIsAskedForTheRest() async {
        server.longestPage = 15
        #expect(await load())
        #expect(server.requests == [0..<50, 15..<50])
    }

    @Test func aRemovalKeepsTheOtherRowsAndAReloadStartsAgain() async {
        #expect(await load())
        driver.table.select(positions: RangeSet(5..<6))
        _ = driver.takeSignals()
        source.apply(Changeset(removed: RangeSet(1..<3)))
        #expect(driver.rows.prefix(3) == ["0", "3", "4"])
        #expect(driver.selected.map(\.value) == [5])
        #expect(!source.isLoading)
        driver.scroll(by: 300)
        server.count = 3
        source.reload()
        #expect(await load())
        #expect(driver.rows == ["0", "1", "2"])
        #expect(driver.selected.isEmpty)
    }

    @Test func delegatesHearOfWhatIsDisplayedAndWhatIsNear() {
        final class Prefetches: PrefetchDelegate {
            var log: [String] = []
            func prefetch(_ positions: RangeSet<Int>) { log += positions.ranges.map { "+\($0)" } }
            func cancelPrefetching(_ positions: RangeSet<Int>) {
                log += positions.ranges.map { "-\($0)" }
            }
        }
        let list = TableDriver.list(LazyDataSource(count: 1000))
        let prefetches = Prefetches()
        var shown: [Int] = []
        list.table.prefetchDelegate = prefetches
        list.table.displayDelegate = DisplayHandler(
            willDisplay: { shown.append($0) },
            didEndDisplaying: { item in shown.removeAll { $0 == item } })
        list.settle()
        list.scroll(by: 40)
        #expect(shown == Array(2..<12))
        list.press("<Control>End")
        #expect(prefetches.log == ["+0..<20", "+20..<22", "-0..<22", "+980..<1000"])
        #expect(shown == Array(990..<1000))
    }

    @Test func aRowThatIsKeptIsFoundAfterOthersHaveGone() async {
        #expect(await load())
        let kept = driver.table.visibleItems
        source.apply(Changeset(removed: RangeSet(1..<3)))
        #expect(source.indexPath(of: kept[4])?.row == 2)
        #expect(source.indexPath(of: kept[1]) == nil)
    }

    @Test func aWaitOutlastsOtherWorkOnTheMainThread() async {
        var turns = 0
        let isDone = await driver.wait(atMost: .milliseconds(300)) {
            turns += 1
            if turns == 1 { Task { Self.holdTheMainThread() } }
            return turns == 4
        }
        #expect(isDone)
        #expect(await !driver.wait(atMost: .milliseconds(10)) { false })
    }

    private static func holdTheMainThread() { usleep(400_000) }
}

import Testing

@testable import RowKit

@MainActor
struct ControllerLogicTests {
    private struct Offline: Error, CustomStringConvertible {
        let description = "offline"
    }

    private let loader = Loader()

    private func finish() async {
        while loader.state == .loading { await Task.yield() }
    }

    @Test func itLoadsOnTheFirstShowingOnly() async {
        var loads = 0
        #expect(loader.appear { loads += 1 })
        #expect(loader.content(hasItems: false) == .loading)
        await finish()
        #expect(!loader.appear { loads += 1 })
        #expect(loads == 1)
        #expect(loader.content(hasItems: false) == .empty)
    }

    @Test func aRefreshBeforeTheFirstShowingDoesNotMakeThatAReturn() async {
        var loads = 0
        loader.start { loads += 1 }
        #expect(loader.appear { loads += 1 })
        await finish()
        #expect(loads == 1)
    }

    @Test func rowsStayThroughARefreshAndItsFailure() async {
        loader.start {}
        await finish()
        loader.start { throw Offline() }
        #expect(loader.content(hasItems: true) == .rows(isRefreshing: true, problem: nil))
        await finish()
        #expect(loader.content(hasItems: true) == .rows(isRefreshing: false, problem: "offline"))
        #expect(loader.content(hasItems: false) == .failure("offline"))
    }

    @Test func aNewerLoadCancelsAnOlderOne() async {
        var didOlderEnd = false
        loader.start {
            defer { didOlderEnd = true }
            try await Task.sleep(for: .seconds(600))
        }
        loader.start {}
        await finish()
        while !didOlderEnd { await Task.yield() }
        #expect(loader.state == .loaded)
    }

    @Test func navigationPushesAndGoesBackButNeverPastTheRoot() {
        final class Page {}
        let pages = (0..<3).map { _ in Page() }
        var stack = NavigationStack(root: pages[0])
        #expect(stack.push(pages[1]).isEmpty)
        #expect(stack.push(pages[2]).isEmpty)
        #expect(stack.push(pages[1]).first === pages[2])
        #expect(stack.goBack().first === pages[1])
        #expect(stack.goBack().isEmpty)
        #expect(stack.top === pages[0])
        #expect(!stack.canGoBack)
        #expect(stack.setRoot(pages[2]).first === pages[0])
    }
}

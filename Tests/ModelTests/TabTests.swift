import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanExecution
@testable import RowanFiles
@testable import RowanModel
@testable import RowanTables

@MainActor
struct TabTests {
    private let desk: Desk
    private let first: TabModel
    private let window: WindowModel

    init() async throws {
        desk = try Desk()
        first = try await desk.open(text: "a,b\n1,2\n").window
        window = try #require(first.window)
    }

    private func addTab(_ name: String) async throws -> TabModel {
        first.choose(FileLocation(try desk.folder.write("c,d\n3,4\n", to: name)))
        let tab = try #require(window.selected)
        try await tab.settle()
        return tab
    }

    @Test func aChosenFileGetsOneTab() async throws {
        let second = try await addTab("other.csv")
        #expect(window.tabs.map(\.title) == ["data.csv", "other.csv"])
        #expect(desk.workspace.windows.count == 1)
        second.choose(try #require(first.file))
        #expect(window.tabs.count == 2)
        #expect(window.selected === first)
        window.stepThroughTabs(by: -1)
        second.closer.close()
        try await wait { window.tabs.count == 1 }
        #expect(window.selected === first)
        #expect(!first.fakeHost.isDismissed)
    }

    @Test func cancellingTheCloseOfAWindowLeavesAllItsTabs() async throws {
        try await first.type("9", row: 0, column: 0)
        _ = try await addTab("other.csv")
        let host = first.fakeHost
        for (answer, count) in [(nil, 2), ("_Discard", 0)] {
            window.close()
            try await wait { host.question != nil }
            #expect(window.selected === first)
            try host.choose(answer)
            try await wait { window.tabs.count == count }
        }
        #expect(host.isDismissed)
    }

    @Test func commandsAndColumnsAreFoundByPartsOfTheirNames() {
        let search = NameSearch(["Clear All Filters", "Fill Down", "Filter…", "Größe"])
        #expect(search.indices(matching: "filt") == [2, 0])
        #expect(search.indices(matching: "down fi") == [1])
        #expect(search.indices(matching: "GRÖ") == [3])
        #expect(search.indices(matching: "") == [0, 1, 2, 3])
    }
}

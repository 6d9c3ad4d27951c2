import TestSupport
import Testing

@testable import RowanModel
@testable import RowanPlans
@testable import RowanTables

@MainActor @Suite(.enabled(if: TrinoCluster.port != nil)) struct TrinoTabTests {
    @Test func sixBillionRowsOpenAndEscapeStopsTheirSort() async throws {
        let desk = try Desk()
        let tab = try await desk.open(TrinoCluster.address("tpch/sf1000")) { $0.table = "lineitem" }
        #expect(tab.current.shown.count == 500)
        #expect(!tab.current.document.isLocked)
        try await tab.perform { $0.navigator.go(toRow: 4999) }
        #expect(
            try Set(tab.lines).count == tab.current.shown.count && tab.current.shown.count >= 5000)
        try await wait { tab.details.tableEntries.contains { $0.id == "tiny.nation" } }

        let server = try #require(tab.current.table.remote)
        func running() throws -> [String] {
            try server.run(
                "SELECT query FROM system.runtime.queries WHERE \"end\" IS NULL AND query LIKE 'SELECT \"orderkey\"%'"
            ).rows().map { $0[0].text }
        }
        tab.current.changeQuery { $0.sort = [SortColumn(ColumnID(place: 5))] }
        try await wait { try running().contains { $0.contains("ORDER BY") } }
        #expect(tab.current.viewing.stopWork())
        var triesLeft = 50
        while try !running().isEmpty, triesLeft > 0 {
            triesLeft -= 1
            try await Task.sleep(for: .milliseconds(200))
        }
        #expect(try running() == [])
    }
}

import Foundation
import RowKit
import TestSupport
import Testing

@testable import RowanModel
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

@MainActor @Suite(.serialized) struct ServerPagingTests {
    /// The rows are too many and too wide to wait in the buffers of a socket.
    private static let wide = """
        CREATE TABLE keyed(id int PRIMARY KEY, rank int, filler text);
        INSERT INTO keyed SELECT n, n % 3, repeat('x', 1000) FROM generate_series(1, 30000) n;
        CREATE TABLE keyless AS TABLE keyed; CREATE VIEW seen AS TABLE keyed;
        """
    private let id = ColumnID(place: 0)
    private let rank = ColumnID(place: 1)

    private func ids(in tab: TabModel) throws -> [Int] {
        try tab.lines.compactMap { Int($0.prefix { $0 != " " }) }
    }

    @Test(arguments: ["keyed", "keyless", "seen"])
    func anIdleTabHoldsNothing(table: String) async throws {
        let server = try PostgresCluster(Self.wide)
        let desk = try Desk()
        defer { server.stop() }
        let tab = try await desk.open(server.address) { $0.table = table }
        try await wait { tab.current.wording.summaryText.contains("about") }
        for sort in [[], [SortColumn(rank)], [SortColumn(id, isDescending: true)]] {
            try await tab.perform { $0.changeQuery { $0.sort = sort } }
            try await tab.perform { $0.navigator.go(toRow: 1200) }
            #expect((1200..<30000).contains(tab.current.shown.count))
            #expect(
                try server.query(
                    """
                    SELECT count(*) FROM pg_stat_activity WHERE application_name = 'Rowan'
                        AND (state <> 'idle' OR backend_xmin IS NOT NULL OR pid IN (SELECT pid FROM pg_locks))
                    """) == "0")
            try server.query("BEGIN; LOCK keyed, keyless NOWAIT; COMMIT")
        }
    }

    @Test(arguments: ["t", "v"])
    func aSortedListStaysInOrderWhenRowsAreAdded(table: String) async throws {
        let server = try PostgresCluster(
            "CREATE TABLE t(id int PRIMARY KEY, rank int); INSERT INTO t SELECT n, n % 3 FROM generate_series(1, 3000) n; CREATE VIEW v AS TABLE t"
        )
        defer { server.stop() }
        let desk = try Desk()
        let tab = try await desk.open(server.address) { $0.table = table }
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(rank)] } }
        try server.query("INSERT INTO t VALUES (0, 0); DELETE FROM t WHERE id = 3")
        try await tab.perform { $0.navigator.go(toRow: 9999) }
        #expect(
            try tab.lines.joined(separator: "\n")
                == server.query("SELECT id || ' ' || rank FROM t ORDER BY rank, id"))
    }

    @Test func goingToTheEndFetchesOnePageMore() async throws {
        let server = try PostgresCluster(
            "CREATE TABLE t(id int PRIMARY KEY); INSERT INTO t SELECT generate_series(1, 9000)")
        defer { server.stop() }
        let desk = try Desk()
        let tab = try await desk.open(server.address)
        try await tab.perform { $0.rows.state.move(.last) }
        #expect(tab.current.shown.count == 1500)
        #expect(tab.current.rows.state.cursorPosition == 499)
    }

    @Test func aViewOfTheClockListsEachRowOnce() async throws {
        let server = try PostgresCluster(
            "CREATE VIEW v AS SELECT n, clock_timestamp() FROM generate_series(1, 3000) n")
        defer { server.stop() }
        let desk = try Desk()
        let tab = try await desk.open(server.address)
        try await tab.perform { $0.navigator.go(toRow: 1000) }
        #expect(try ids(in: tab) == Array(1...tab.current.shown.count))
        #expect(
            try ShownRows(in: tab.current, reading: nil).read(progress: WorkProgress()).rowCount
                == 3000)
        try await tab.perform { $0.navigator.go(toRow: 9999) }
        #expect(try ids(in: tab) == Array(1...3000))
    }

    @Test func aLongViewOfTheClockIsComparedFromItsOwnTab() async throws {
        let server = try PostgresCluster(
            "CREATE VIEW v AS SELECT n, now() AS at FROM generate_series(1, 1200) n")
        defer { server.stop() }
        let desk = try Desk()
        let (file, _) = try await desk.open(text: "n\n" + (1...1199).map { "\($0)\n" }.joined())
        let source = try await desk.open(server.address)
        let comparison = try #require(
            source.offshoots.addComparison(old: TableInput(in: file), new: TableInput(in: source)))
        try await comparison.tab.settle()
        #expect(comparison.tab.notice(.comparing)?.severity != .error)
        #expect(comparison.counts[.added] == 1)
        #expect(comparison.counts[.removed] == 0)
        #expect(try comparison.tab.lines.last?.contains("1200") == true)
    }

    @Test func aPivotsLineAlongLabelsFollowsTheKey() async throws {
        let server = try PostgresCluster(
            """
            CREATE TABLE t(month text, id int PRIMARY KEY);
            INSERT INTO t SELECT CASE WHEN n <= 600 THEN 'Jan' WHEN n <= 1300 THEN 'Feb' ELSE 'Apr' END, n
            FROM generate_series(2100, 1, -1) n
            """)
        defer { server.stop() }
        let desk = try Desk()
        let source = try await desk.open(server.address)
        source.offshoots.addPivot(for: 0)
        let tab = try #require(source.window?.selected)
        try await tab.settle()
        try await tab.perform { $0.change { $0.chart = Chart(kind: .line) } }
        #expect(tab.chart.data?.marks.map(\.y) == [600, 700, 800])
    }

    @Test func aSummaryGivesNoExtremesThatOnlyTheServerKnows() async throws {
        let server = try PostgresCluster(
            "CREATE TABLE t(v int[]); INSERT INTO t VALUES ('{-2}'), ('{-1}')")
        defer { server.stop() }
        let desk = try Desk()
        let tab = try await desk.open(server.address)
        let model = SummaryModel(session: tab.current)
        model.show(id)
        try await wait { model.summary != nil }
        #expect(model.summary?.minimum == nil)
        #expect(model.summary?.distinctCount == 2)
    }
}

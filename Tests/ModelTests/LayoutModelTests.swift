import TestSupport
import Testing

@testable import Documents
@testable import RowanModel

@MainActor
struct LayoutModelTests {
    private static let report = "Sales\n\nk,v\na,10\nb,20\nTotal,30\n"

    @Test func oneClickMakesTotalsRecords() async throws {
        let desk = try Desk()
        let (tab, _) = try await desk.open(text: Self.report)
        #expect(tab.notice(.layout)?.text == "1 title row and 1 total row are not records.")
        #expect(tab.current.wording.summaryText == "2 rows, 2 columns")
        #expect(try tab.lines == ["a 10", "b 20", "Total 30"])
        try await tab.take("Count Totals as Records", in: .layout)
        try await wait { tab.current.wording.summaryText == "3 rows, 2 columns" }
        #expect(tab.notice(.layout)?.text == "1 title row is not a record.")
        #expect(StoredView(tab.current.rememberedView()).view.reading.keepsTotals)
    }

    @Test func aTotalThatAnEditHasMadeUntrueCanBeUpdated() async throws {
        let desk = try Desk()
        let (tab, _) = try await desk.open(text: Self.report)
        try await tab.perform { $0.editor.set(.init("15"), column: 1, of: .init(row: 0)) }
        try await wait { tab.notice(.untrueTotals) != nil }
        try await tab.take("Update", in: .untrueTotals)
        try await wait { tab.notice(.untrueTotals) == nil }
        #expect(try tab.lines == ["a 15", "b 20", "Total 35"])
    }

    @Test func theUserPointsAtTheHeaderAndTheLastRow() async throws {
        let desk = try Desk()
        let (tab, _) = try await desk.open(text: "Sales\n\nx,y\nk,v\na,\"1\n0\"\n\nb,20\nc,30\n")
        try await tab.take("Show Layout…", in: .layout)
        try await wait { tab.fakeHost.layout != nil }
        let layout = try #require(tab.fakeHost.layout)
        #expect(
            (0..<layout.rowCount).map(layout.caption) == ["", "Header", "", "", "", "Last row"])
        layout.pointedRow = 2
        try layout.lines.click("Starts the Header")
        layout.pointedRow = 4
        try layout.lines.click("Is the Last Row")
        layout.apply()
        try await wait { tab.current.table.columns.map(\.name) == ["k", "v"] }
        try await tab.settle()
        #expect(try tab.lines == ["a 1\n0", "b 20"])
        let reading = tab.current.rememberedView().reading
        #expect([reading.skippedLines, reading.footerLines] == [3, 1])
    }
}

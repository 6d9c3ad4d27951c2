import Foundation
import RowKit
import RowanReports
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanModel
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

@MainActor
struct PivotTabTests {
    private static let text =
        "shop,day,cost\nash,2023-01-05,1.5\nelm,2023-02-01,20\nash,2024-03-01,300\nash,2024-04-01,4000\n"
    private let desk: Desk

    init() throws { desk = try Desk() }

    private func pivoted() async throws -> (
        source: TabModel, tab: TabModel, pivot: PivotModel, path: String
    ) {
        let (source, path) = try await desk.open(text: Self.text)
        source.offshoots.addPivot(for: 0)
        let tab = try #require(source.window?.selected)
        let pivot = try #require(tab.pivot)
        try await tab.perform { _ in try pivot.lines.choose("cost", in: "Total 1") }
        return (source, tab, pivot, path)
    }

    private func select(_ tab: TabModel) async throws {
        try await tab.perform { _ in tab.window?.select(tab) }
    }

    @Test func aTotalLeadsToRecordsWhoseEditsItFollows() async throws {
        let (source, tab, pivot, _) = try await pivoted()
        try await tab.perform { _ in try pivot.lines.choose("day", in: "Across") }
        try await tab.perform { _ in try pivot.lines.choose("by year", in: "Period") }
        #expect(
            try tab.lines == ["ash 1.5 4300 4301.5", "elm 20  20"]
                && tab.title == "Cost by shop and year")
        #expect(pivot.grandTotal(in: 3) == "4,321.5")
        tab.moveCursor(row: 0, column: 2)
        tab.current.cells.activate()
        let records = try #require(source.window?.selected)
        try await records.settle()
        #expect(
            try records.lines == ["ash 2024-03-01 300", "ash 2024-04-01 4000"]
                && records.title == "Records: ash, 2024")
        try await records.type("400", row: 1, column: 2)
        try await source.perform { $0.changeQuery { $0.add(Filter(2, .compares(.greater, "10"))) } }
        try await select(tab)
        #expect(try tab.lines == ["ash  700 700", "elm 20  20"])
    }

    @Test func theGrandTotalsAreOfTheRowsOnShow() async throws {
        let (_, tab, pivot, _) = try await pivoted()
        try await tab.perform { _ in try pivot.lines.choose("day", in: "Key 2") }
        try await tab.perform { _ in try pivot.lines.choose("Median", in: "Function") }
        #expect(pivot.isOutlined)
        #expect(pivot.grandTotal(in: 2) == "160")
        try await tab.perform { $0.changeQuery { $0.add(Filter(0, .compares(.equal, "ash"))) } }
        #expect(pivot.grandTotal(in: 2) == "300")
    }

    @Test func itComesBackWithItsFileUntilItsOwnTabIsClosed() async throws {
        let (source, tab, _, path) = try await pivoted()
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(1)] } }
        try await tab.perform { _ in tab.chart.show(for: nil) }
        source.window?.close()
        #expect(desk.workspace.tabs.isEmpty)
        let again = try await desk.open(path)
        let restored = try #require(again.offshoots.pivotTabs.first)
        #expect(again.isSelected)
        try await select(restored)
        #expect(
            try restored.lines == ["elm 20", "ash 4301.5"]
                && restored.chart.data?.marks.map(\.y) == [20, 4301.5])
        restored.closer.close()
        again.closer.close()
        #expect(try await desk.open(path).offshoots.pivotTabs.isEmpty)
    }

    @Test func oldTotalsGoWhenThereCanBeNoNewOnes() async throws {
        let (_, tab, pivot, _) = try await pivoted()
        try await tab.perform { _ in try pivot.lines.choose("shop", in: "Total 1") }
        #expect(
            try tab.lines.isEmpty
                && tab.notice(.pivot)?.text.contains("“shop” are not read as numbers") == true)
        try await tab.perform { _ in try pivot.lines.choose("Distinct", in: "Function") }
        #expect(try tab.lines == ["ash 1", "elm 1"] && tab.notice(.pivot) == nil)
    }

    @Test func sectionsShowTheirTotalsInEitherDirection() async throws {
        let (tab, _) = try await desk.open(text: Self.text)
        try await tab.perform { $0.viewing.choose(0, for: .group) }
        try await tab.perform { $0.viewing.choose(2, for: .total) }
        #expect(
            tab.current.sectionTotals.detail(ofSection: 0, count: 3) == "Sum 4,301.5  ·  3 rows")
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(0, isDescending: true)] } }
        try await tab.perform { $0.editor.set(Field("25"), column: 2, of: RecordID(row: 1)) }
        #expect(tab.current.sectionTotals.detail(ofSection: 0, count: 1) == "Sum 25  ·  1 row")
    }

    @Test(arguments: [(0, Chart.Kind.bar), (1, .line), (2, .histogram)])
    func aChartSuitsItsColumnAndKeepsItsMarksInside(column: Int, kind: Chart.Kind) async throws {
        let (tab, _) = try await desk.open(text: Self.text)
        try await tab.perform { _ in tab.chart.show(for: ColumnID(place: column)) }
        let data = try #require(tab.chart.data)
        let layout = ChartLayout(
            data, size: Size(width: 600, height: 300),
            palette: ChartPalette(background: .white, text: .black),
            metrics: .init(lineHeight: 14) { text, _ in 7 * Double(text.count) })
        #expect(data.kind == kind)
        #expect(layout.frames.allSatisfy { layout.plot.inset(x: -1, y: -1).contains($0.centre) })
        #expect(layout.frames.map { layout.mark(at: $0.centre) } == Array(data.marks.indices))
        tab.chart.open(markAt: 0)
        let records = try #require(tab.window?.selected)
        try await records.settle()
        #expect(records !== tab)
        #expect(Double(records.current.shown.count) == data.marks[0].y)
    }

    @Test func everyColumnOfAWideTableIsOffered() async throws {
        let names = (1...1000).map { "c\($0)" }.joined(separator: ",")
        let cells = (1...1000).map(String.init).joined(separator: ",")
        let (source, _) = try await desk.open(text: "\(names)\n\(cells)\n")
        source.offshoots.addPivot(for: 0)
        let tab = try #require(source.window?.selected)
        try await tab.perform { _ in try tab.pivot?.lines.choose("c1000", in: "Total 1") }
        try await tab.perform { _ in try tab.pivot?.lines.choose("c999", in: "Key 1") }
        #expect(try tab.lines == ["999 1000"])
    }

    @Test func grandTotalsThatFailSayWhyAndCanBeTriedAgain() async throws {
        let (_, tab, pivot, _) = try await pivoted()
        pivot.showOutline(.failure(DataError.refused("There is no room")))
        #expect(
            tab.notice(.subtotals)?.text
                == "There are no grand totals or subtotals. There is no room.")
        try await tab.take("Try Again", in: .subtotals)
        #expect(pivot.grandTotal(in: 1) == "4,321.5")
    }

    @Test func aLineAlongLabelsFollowsTheSort() async throws {
        let (tab, _) = try await desk.open(text: "month,v\nJan,1\nFeb,4\nMar,2\n")
        try await tab.perform {
            $0.change { $0.chart = Chart(kind: .line, x: GroupColumn(0), y: 1) }
        }
        #expect(tab.chart.data?.marks.map(\.y) == [1, 4, 2])
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(1)] } }
        #expect(tab.chart.data?.marks.map(\.y) == [1, 2, 4])
    }

    @Test func aPivotsLineAlongLabelsFollowsItsSourceUntilItIsSorted() async throws {
        let (source, _) = try await desk.open(text: "month,v\nJan,1\nFeb,4\nMar,2\nJan,2\n")
        source.offshoots.addPivot(for: 0)
        let tab = try #require(source.window?.selected)
        try await tab.perform { _ in try tab.pivot?.lines.choose("v", in: "Total 1") }
        try await tab.perform { $0.change { $0.chart = Chart(kind: .line) } }
        #expect(tab.chart.data?.marks.map(\.y) == [3, 4, 2])
        try await select(source)
        try await source.perform {
            $0.changeQuery { $0.sort = [SortColumn(1, isDescending: true)] }
        }
        try await select(tab)
        #expect(tab.chart.data?.marks.map(\.y) == [4, 2, 3])
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(0)] } }
        #expect(tab.chart.data?.marks.map(\.y) == [4, 3, 2])
    }

    @Test(arguments: [
        ("34", "10", "30–39"), ("-4", "10", "-10 to -1"), ("34", "1", "34"),
        ("3.4", "0.5", "3.0 to under 3.5"),
    ])
    func aBandIsShownAsItsRangeAndATotalInWords(age: String, width: String, title: String)
        async throws
    {
        let (source, _) = try await desk.open(text: "name,age\nash,\(age)\nelm,\(age)\n")
        source.offshoots.addPivot(for: 0)
        let tab = try #require(source.window?.selected)
        try await tab.perform { _ in
            tab.pivot?.change {
                $0.pivot = Pivot(keys: [GroupColumn(1, band: width)], totals: [Total(.mean, of: 1)])
            }
        }
        let formatter = try #require(CellFormatter(0, in: tab.current))
        try await wait { !formatter.text(of: RecordID(row: 0)).isEmpty }
        #expect(formatter.text(of: RecordID(row: 0)) == title)
        #expect(tab.current.table.columns.title(at: 1) == "Average age")
        #expect(tab.current.table.columns[1].name == "mean(age)")
    }

    @Test func anOutlinesReportHasItsSubtotals() throws {
        let table = try TableSource(text: Self.text).table()
        let pivot = try Planner(table).pivot(
            Pivot(
                keys: [GroupColumn(0), GroupColumn(1, period: .year)], totals: [Total(.sum, of: 2)]),
            shownBy: Query())
        var query = Query()
        query.columns = [2, 0]
        let report = try Report(
            titled: "", of: pivot, pivot: pivot, hasSubtotals: true, shownBy: query,
            conditions: [], chart: nil, progress: WorkProgress())
        #expect(
            try report.texts(progress: WorkProgress()).map { $0.joined(separator: "|") } == [
                "ash|2023|1.5", "ash|2024|4,300.0", "ash total||4,301.5", "elm|2023|20.0",
                "elm total||20.0",
            ])
        #expect(report.subtotalRows == [2, 4])
        #expect(report.totalTexts.last == "4,321.5")
    }

    @Test func aNewKeyComesBeforeTheTotalsAndAChangeAcrossDatesIsExplained() async throws {
        let (_, tab, pivot, _) = try await pivoted()
        try await tab.perform { $0.changeQuery { $0.columns = [1] } }
        try await tab.perform { _ in
            pivot.change {
                $0.pivot = Pivot(
                    keys: [GroupColumn(1, period: .year), GroupColumn(0)],
                    totals: [Total(.sum, of: 2, show: .change)])
            }
        }
        #expect(tab.current.layout.shown == [0, 1, 2])
        #expect(tab.notices[.pivot]?.text.contains("make “day” the last key") == true)
    }

    @Test func sectionsOfMonthsHaveTheirOwnTotals() async throws {
        let (tab, _) = try await desk.open(text: "month,cost\nJan,1\nFeb,20\nApr,300\n")
        try await tab.perform { $0.viewing.choose(0, for: .group) }
        try await tab.perform { $0.viewing.choose(1, for: .total) }
        try await wait { tab.current.sectionTotals.detail(ofSection: 0, count: 1).contains("300") }
        #expect(tab.current.sectionTotals.detail(ofSection: 2, count: 1).hasPrefix("Sum 1 "))
    }

    @Test(arguments: [("$2,000.00", "$3,200.50"), ("€2,000.00", "3,200.50")])
    func aTotalShowsTheCurrencyThatAllItsAmountsHave(second: String, shown: String) async throws {
        let (source, _) = try await desk.open(
            text: "shop,cost\nash,\"$1,200.50\"\nash,\"\(second)\"\n")
        source.offshoots.addPivot(Pivot(keys: [GroupColumn(0)], totals: [Total(.sum, of: 1)]))
        let tab = try #require(source.window?.selected)
        try await tab.settle()
        try await wait {
            CellFormatter(1, in: tab.current)?.text(of: RecordID(row: 0)).isEmpty == false
        }
        #expect(CellFormatter(1, in: tab.current)?.text(of: RecordID(row: 0)) == shown)
        #expect(tab.pivot?.grandTotal(in: 1) == shown)
        #expect(try tab.lines == ["ash 3200.50"])
    }

    @Test func aMeanOfMoneyIsShownInCents() async throws {
        let (source, _) = try await desk.open(text: "shop,cost\nash,$1.00\nash,$1.00\nash,$2.00\n")
        source.offshoots.addPivot(Pivot(keys: [GroupColumn(0)], totals: [Total(.mean, of: 1)]))
        let tab = try #require(source.window?.selected)
        try await tab.settle()
        #expect(tab.pivot?.grandTotal(in: 1) == "$1.33")
    }

    @Test func aReportOfSectionsHasTheirHeadings() throws {
        var query = Query()
        query.group = GroupColumn(0)
        let report = try Report(
            titled: "", of: TableSource(text: Self.text).table(), pivot: nil, shownBy: query,
            conditions: [], chart: nil, progress: WorkProgress())
        #expect(report.sectionTitles == [0: "ash  ·  3 rows", 3: "elm  ·  1 row"])
    }
}

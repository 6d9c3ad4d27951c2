import RowKit
import RowanCharts
import RowanPlans
import RowanTables
import Testing

@testable import RowanModel

@MainActor
struct ChartLookTests {
    private let desk: Desk
    private let text =
        "id,shop,kind,amount\n1,ash,a,$1000\n2,ash,b,$3000\n3,elm,a,$500\n4,elm,b,$250\n"

    init() throws { desk = try Desk() }

    private func layout(of chart: Chart) async throws -> ChartLayout {
        let (tab, _) = try await desk.open(text: text)
        try await tab.perform { $0.change { $0.chart = chart } }
        return ChartLayout(
            try #require(tab.chart.data), size: Size(width: 600, height: 400), palette: .paper,
            metrics: .init(lineHeight: 14) { text, _ in 7 * Double(text.count) })
    }

    @Test func theFirstChartTotalsTheAmountAndNotTheKey() async throws {
        let (tab, _) = try await desk.open(text: text)
        for column in [0, 1] {
            try await tab.perform { _ in tab.chart.show(for: ColumnID(place: column)) }
            #expect(tab.chart.data?.title.hasPrefix("Amount by ") == true)
            #expect(tab.chart.data?.kind == .bar)
        }
    }

    @Test func barsLieSideBySideInTheirOrderWithTheirValues() async throws {
        var chart = Chart(kind: .bar, x: GroupColumn(1), y: 3, series: GroupColumn(2))
        var look = Chart.Look()
        (look.title, look.order, look.bars, look.isHorizontal, look.showsValues) = (
            "Takings", .smallest, .beside, true, true
        )
        chart.look = look
        let layout = try await layout(of: chart)
        let bars = layout.frames.sorted { $0.y < $1.y }
        #expect(Set(bars.map(\.x)).count == 1)
        #expect(zip(bars, bars.dropFirst()).allSatisfy { $0.maxY <= $1.y + 0.01 })
        #expect(bars.map { ($0.width / bars[1].width).rounded() } == [2, 1, 4, 12])
        let texts = layout.shapes.compactMap {
            if case .text(let text) = $0 { text.string } else { nil }
        }
        #expect(Set(texts).isSuperset(of: ["Takings", "$250", "$3,000"]))
    }

    @Test func aScatterIsColouredByAThirdColumn() async throws {
        let layout = try await layout(
            of: Chart(kind: .scatter, x: GroupColumn(0), y: 3, series: GroupColumn(2)))
        let colours = layout.frames.sorted { $0.x < $1.x }.compactMap { frame in
            layout.shapes.lazy.compactMap {
                if case .box(frame, let colour, _) = $0 { colour } else { nil }
            }.first
        }
        #expect(colours.count == 4)
        #expect(colours[0] == colours[2])
        #expect(colours[1] == colours[3])
        #expect(colours[0] != colours[1])
    }

    @Test func barsOfMonthsGoByTheCalendar() async throws {
        let (tab, _) = try await desk.open(text: "month,mm\nMar,9\nJan,1\nApr,3\nFeb,5\n")
        try await tab.perform {
            $0.change { $0.chart = Chart(kind: .bar, x: GroupColumn(0), y: 1) }
        }
        #expect(tab.chart.data?.marks.map(\.y) == [1, 5, 9, 3])
    }
}

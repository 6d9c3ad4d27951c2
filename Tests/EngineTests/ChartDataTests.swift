import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanCharts
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

struct ChartDataTests {
    private func data(_ chart: Chart, of table: any Table) throws -> ChartData {
        try ChartData(chart, of: table.allRecords, progress: WorkProgress())
    }

    private func count(of mark: ChartData.Mark, in table: any Table) throws -> Int {
        var query = Query()
        query.filters = mark.filters
        return try table.result(of: query).count
    }

    @Test(arguments: 0..<4) func eachBinHasTheRowsThatItsFiltersFind(column: Int) throws {
        var random = SeededRandom(seed: column)
        let rows = (0..<400).map { _ in
            "\(random.number(-3...3)),\(random.number(0...9));\(random.number(2019...2024))-0\(random.number(1...9))-01;2024-03-0\(random.number(1...2))T0\(random.number(0...9)):00:00+0\(random.number(0...5)):00;1\(random.number(0...9)):30;\(random.number(1...3))\n"
        }
        let table = try EditedFile("n;day;at;time;y\n" + rows.joined() + "x;x;x;x;1\n").table
        let x = GroupColumn(ColumnID(place: column))
        let histogram = try data(Chart(kind: .histogram, x: x), of: table)
        #expect(histogram.marks.count > 4)
        #expect(histogram.marks.reduce(0) { $0 + $1.y } == 400)
        #expect(try histogram.marks.allSatisfy { try Double(count(of: $0, in: table)) == $0.y })
        #expect(histogram.notes.count == 2)
        #expect(histogram.notes[1].hasSuffix("“x”"))
        let scatter = try data(Chart(kind: .scatter, x: x, y: 4), of: table)
        #expect(
            try scatter.marks.prefix(30).allSatisfy { try count(of: $0, in: table) == $0.weight })
    }

    @Test func aHistogramKnowsItsEmptySteps() throws {
        let table = try EditedFile("n\n1\n2\n3\n75\n").table
        let histogram = try data(Chart(kind: .histogram, x: GroupColumn(0)), of: table)
        let steps = (histogram.marks + histogram.emptySteps).sorted { $0.x < $1.x }
        #expect(histogram.marks.map(\.y) == [3, 1])
        #expect(steps.map(\.x) == [0, 10, 20, 30, 40, 50, 60, 70])
    }

    @Test func seriesBeyondTheColoursAreAddedUpAsOthers() throws {
        let table = try EditedFile(
            "shop,kind,v\n" + (1...10).map { "a,k\($0),\($0).1\n" }.joined() + "b,k10,100\n"
        ).table
        let bars = try data(
            Chart(kind: .bar, x: GroupColumn(0), y: 2, series: GroupColumn(1)), of: table)
        let others = try #require(bars.marks.last)
        #expect(bars.isStacked)
        #expect(bars.series.count == 8)
        #expect(bars.y.range.upperBound == 100)
        #expect(
            try others.lines == ["a", "3 others", "V: 6.3"]
                && count(of: others, in: table) == 3)
        let means = try data(
            Chart(kind: .bar, x: GroupColumn(0), y: 2, function: .mean, series: GroupColumn(1)),
            of: table)
        #expect(!means.isStacked)
        #expect(means.notes == ["Only the largest 7 of 10 series are shown"])
    }

    @Test(
        arguments: [0...0, 0.1...0.3, -1e299...1e299, 5e15...5e15 + 1, -7.5 ... -7.5]
            as [ClosedRange<Double>])
    func ticksEncloseAnyRange(range: ClosedRange<Double>) {
        let ticks = Scale(.decimal, range: range).ticks(about: 8).map(\.value)
        #expect(ticks.count <= 11)
        #expect(ticks[0] <= range.lowerBound)
        #expect(ticks[ticks.count - 1] > range.upperBound)
    }

    private func labels(of chart: ChartData) -> [String] {
        guard case .categories(let names) = chart.x else { return [] }
        return names
    }

    @Test func aLineAlongLabelsKeepsTheOrderOfTheRows() throws {
        let table = try EditedFile("month,v\nJan,1\nFeb,2\nMar,4\nJan,0\nApr,8\n").table
        let chart = Chart(kind: .line, x: GroupColumn(0), y: 1)
        let line = try data(chart, of: table)
        #expect(labels(of: line) == ["Jan", "Feb", "Mar", "Apr"])
        #expect(line.marks.map(\.y) == [1, 2, 4, 8])
        let sorted = RowSubset(table, rows: .list([4, 3, 2, 0]))
        let sortedLine = try ChartData(chart, of: sorted, progress: WorkProgress())
        #expect(labels(of: sortedLine) == ["Apr", "Jan", "Mar"])
        let shops = try EditedFile("shop,v\nash,1\nelm,4\noak,2\n").table
        let bars = try data(Chart(kind: .bar, x: GroupColumn(0), y: 1), of: shops)
        #expect(labels(of: bars) == ["elm", "oak", "ash"])
    }

    @Test(arguments: [
        ("Jan Mar Apr Feb", "Jan Feb Mar Apr"), ("Nov Dec Jan Feb", "Nov Dec Jan Feb"),
    ])
    func aLineAlongMonthsGoesByTheCalendarFromAnyStart(rows: String, wanted: String) throws {
        let table = try EditedFile("month,v\n" + rows.replacing(" ", with: ",1\n") + ",1\n").table
        let line = try data(Chart(kind: .line, x: GroupColumn(0), y: 1), of: table)
        #expect(labels(of: line).joined(separator: " ") == wanted)
    }

    @Test func aLineLeavesOutNoLabel() throws {
        let rows = (0..<500).map { "lot \($0 * 7 % 500),\($0)\n" }
        let table = try EditedFile("lot,v\n" + rows.joined()).table
        let line = try data(Chart(kind: .line, x: GroupColumn(0), y: 1), of: table)
        #expect(line.marks.map(\.y) == (0..<500).map(Double.init))
    }
}

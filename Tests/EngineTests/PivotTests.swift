import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

extension Table {
    /// The header, and then the rows.
    func lines() throws -> [[String]] {
        var rows = [columns.map(\.name)]
        try forEach(of: 0..<rowCount) {
            rows.append($1.fields(inRow: $0, count: columns.count).map(\.text))
        }
        return rows
    }
}

struct PivotTests {
    /// Each row has a shop, a day, an amount in cents or some other text, and a colour.
    private struct Sale {
        let shop: String
        let day: String
        let cents: Int?
        let amount: String
        let colour: String
    }

    private func sales(count: Int, using random: inout SeededRandom) -> [Sale] {
        (0..<count).map { index in
            let cents = index > 20 && random.oneIn(12) ? nil : random.number(-300_000...300_000)
            let amount =
                cents.map { NumberStyle(hasDecimalComma: true).spell("\(Decimal($0) / 100)") }
                ?? random.pick(["", "n/a", "later"])
            return Sale(
                shop: random.pick(["ash", "beech", "cedar", ""]),
                day:
                    "\(2021 + random.number(0...2))-0\(random.number(1...3))-1\(random.number(0...2))",
                cents: cents, amount: amount, colour: random.pick(["red", "green", "blue", ""]))
        }
    }

    private func naive(_ function: Total.Function, of sales: [Sale]) -> Decimal? {
        let amounts = sales.compactMap(\.cents).sorted().map { Decimal($0) / 100 }
        switch function {
        case .count: return Decimal(sales.count { !$0.amount.isEmpty })
        case .distinct: return Decimal(Set(sales.map(\.amount)).subtracting([""]).count)
        case _ where amounts.isEmpty: return nil
        case .sum: return amounts.reduce(0, +)
        case .mean: return amounts.reduce(0, +) / Decimal(amounts.count)
        case .median: return (amounts[(amounts.count - 1) / 2] + amounts[amounts.count / 2]) / 2
        case .min: return amounts.first
        case .max: return amounts.last
        }
    }

    private func agrees(_ text: String, _ function: Total.Function, of sales: [Sale]) -> Bool {
        guard let expected = naive(function, of: sales), let found = Decimal(string: text) else {
            return text.isEmpty && naive(function, of: sales) == nil
        }
        return abs(found - expected) <= (function == .mean ? 0.000_001 : 0)
    }

    private func file(of sales: [Sale]) throws -> EditedFile {
        try EditedFile(
            "shop;day;amount;colour\n"
                + sales.map { "\($0.shop);\($0.day);\($0.amount);\($0.colour)\n" }.joined())
    }

    private func pivot(_ pivot: Pivot, of text: String) throws -> PivotTable {
        try EditedFile(text).table.pivot(pivot)
    }

    @Test(arguments: 0..<6) func everyTotalAndSubtotalIsAsANaiveOne(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let all = sales(count: seed == 0 ? 6000 : 150, using: &random)
        let functions = Total.Function.allCases
        let (period, length) = random.pick([(DatePeriod.year, 4), (.month, 7), (.day, 10)])
        let table = try file(of: all).table.pivot(
            Pivot(
                keys: [GroupColumn(0), GroupColumn(1, period: period)],
                totals: functions.map { Total($0, of: 2) }),
            shownBy: Query(filter: Filter(3, .compares(.notEqual, "red")))
        )
        let shown = all.filter { $0.colour != "red" }
        let groups = Dictionary(grouping: shown) { [$0.shop, String($0.day.prefix(length))] }
        let rows = try table.lines().dropFirst()
        #expect(
            rows.map { Array($0.prefix(2)) }
                == groups.keys.sorted {
                    ($0[0].isEmpty ? "~" : $0[0], $0[1]) < ($1[0].isEmpty ? "~" : $1[0], $1[1])
                })
        for row in rows {
            #expect(
                zip(row.dropFirst(2), functions).allSatisfy {
                    agrees($0, $1, of: groups[Array(row.prefix(2))] ?? [])
                }, "\(row)")
        }
        let outline = try PivotOutline(of: table, shown: Arrangement(table), depth: 2)
        let shops = (0..<outline.childCount(of: PivotOutline.root)).map {
            outline.child($0, of: PivotOutline.root)
        }
        #expect(shops.map(outline.childCount).reduce(0, +) == rows.count)
        for node in shops + [PivotOutline.root] {
            let own = shown.filter {
                node.depth == 0 || ($0.shop.nonEmpty ?? "(Empty)") == outline.title(of: node)
            }
            #expect(
                zip(2..., functions).allSatisfy {
                    agrees(outline.figure(of: node, place: $0), $1, of: own)
                })
        }
        let leftOut = shown.count { $0.cents == nil && !$0.amount.isEmpty }
        #expect(table.findings.map(\.message).count == 1)
        #expect(table.findings.map(\.message)[0].contains("\(leftOut) cell"))
    }

    @Test(arguments: Total.Function.allCases) func eachCellAcrossHasItsOwnRecords(
        function: Total.Function
    ) throws {
        var random = SeededRandom(seed: 7)
        let all = sales(count: 40, using: &random)
        let source = try file(of: all).table
        let table = try source.pivot(
            Pivot(
                keys: [GroupColumn(3)], across: GroupColumn(1, period: .month),
                totals: [Total(function, of: 2)]), totalsAcross: true)
        let lines = try table.lines()
        for (row, cells) in lines.dropFirst().enumerated() {
            for place in cells.indices.dropFirst() {
                let own = all.indices.filter {
                    all[$0].colour == cells[0]
                        && (place == cells.count - 1 || all[$0].day.hasPrefix(lines[0][place]))
                }
                var query = Query()
                query.filters = table.filters(forRow: row, depth: 1, place: place)
                #expect(
                    try source.records(shownBy: query).ranges.flatMap {
                        $0
                    } == own)
                #expect(
                    own.isEmpty
                        ? cells[place].isEmpty
                        : agrees(cells[place], function, of: own.map { all[$0] }))
            }
        }
    }

    @Test func sumsAreExactAtAnySize() throws {
        let huge = String(repeating: "999999999999999999\n0.00000000000000001\n", count: 300)
        let table = try pivot(
            Pivot(totals: [Total(.sum, of: 0)]), of: "v\n" + huge + "1e40\n-0.5\n")
        #expect(
            try table.lines()[1] == ["10000000000000000000299999999999999999699.50000000000000300"])
    }

    @Test func aColumnWithManyStrayCellsIsStillAddedUp() throws {
        let table = try pivot(
            Pivot(totals: [Total(.sum, of: 1), Total(.max, of: 1)]),
            of: "k;v\na;1,5\na;soon\na;never\na;10,25\n")
        #expect(try table.lines()[1] == ["11.75", "10.25"])
        #expect(
            table.findings.map(\.message) == [
                "In “v”, 2 cells are not a number, such as “soon”. The totals leave out what does not fit"
            ])
    }

    @Test func keysThatOnlyLookAlikeAreMentioned() throws {
        let byKey = Pivot(keys: [GroupColumn(0)])
        #expect(
            try pivot(byKey, of: "k,v\noak,1\noak ,2\n").findings.map(\.message)[0].contains(
                "“oak”, and are totalled apart"))
        #expect(try pivot(byKey, of: "k,v\nelm,1\noak ,2\n").findings.map(\.message).isEmpty)
    }

    @Test func aMonthFarOffStillFindsItsRecords() throws {
        let source = try EditedFile("k,day\na,2024-01-05\nb,9999-12-31\nc,2024-02-01\n").table
        let table = try source.pivot(Pivot(keys: [GroupColumn(1, period: .month)]))
        var query = Query()
        query.filters = table.filters(forRow: 2, depth: 1, place: nil)
        #expect(try source.records(shownBy: query) == RangeSet(1..<2))
    }

    @Test func whatMakesNoSenseIsRefusedByName() throws {
        let text = "name,zip,n\n" + (0..<1100).map { "oak,0\($0),\($0)\n" }.joined()
        #expect(
            failure { _ = try pivot(Pivot(totals: [Total(.sum, of: 0)]), of: text) }.contains(
                "“name” are not read as numbers"))
        #expect(
            failure { _ = try pivot(Pivot(totals: [Total(.mean, of: 1)]), of: text) }.contains(
                "“zip” are not read as numbers"))
        #expect(
            failure { _ = try pivot(Pivot(keys: [GroupColumn(0, period: .year)]), of: text) }
                .contains("not read as dates"))
        #expect(
            failure { _ = try pivot(Pivot(across: GroupColumn(2)), of: text) }.contains(
                "at most 1,000 columns across"))
    }

    @Test func noRecordsStillHaveACount() throws {
        #expect(
            try pivot(Pivot(totals: [.count, Total(.sum, of: 1)]), of: "k,v\n").lines() == [
                ["count", "sum(v)"], ["0", ""],
            ])
    }
}

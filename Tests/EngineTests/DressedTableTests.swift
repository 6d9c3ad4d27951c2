import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanSupport
@testable import RowanTables

struct DressedTableTests {
    @Test(arguments: DressedTable.Form.allCases)
    func aDressedTableGivesTheAnswersOfTheCleanOne(form: DressedTable.Form) throws {
        for seed in 0..<120 {
            var random = SeededRandom(seed: seed)
            var dresses = Set(DressedTable.Dress.allCases.filter { _ in random.oneIn(3) })
            if form != .sheet { dresses.remove(.mergedKeys) }
            let dressed = DressedTable(dresses, using: &random)
            let file = try dressed.file(form)
            let about: Comment =
                "seed \(seed): \(dressed.rows.map { $0.joined(separator: ",") }.joined(separator: "/"))"
            #expect(file.source.names == dressed.names, about)
            guard file.source.names == dressed.names else { continue }
            #expect(try file.source.recordCells() == dressed.records, about)

            var request = PlanRequest()
            request.totals = ["sum:#4"]
            let sum = try file.source.answer(request).answer.table
            #expect(
                try sum.batch(containing: 0).cells(inRow: 0) == [
                    String(dressed.records.reduce(0) { $0 + (Int($1[3]) ?? 0) })
                ], about)

            // An edit reaches its record, and the file reads as before but for that.
            let row = try #require(file.table.recordRows.last)
            try file.set(row, 1, "Ivy")
            try file.save()
            var edited = dressed.records
            edited[edited.count - 1][1] = "Ivy"
            #expect(try TableSource.opening(path: file.path).recordCells() == edited, about)
        }
    }

    @Test(arguments: [DressedTable.Form.text, .sheet])
    func aPlainTableHasNoLayout(form: DressedTable.Form) throws {
        let words = [
            "Total", "Total Wine", "All", "Sum", "Max", "Tax", "Net", "Shell", "Esso", "Aral",
            "Balance", "Elm", "Oak",
        ]
        for seed in 0..<150 {
            var random = SeededRandom(seed: seed)
            let kinds = [0] + (0..<random.number(1...5)).map { _ in random.number(0...4) }
            let names = kinds.indices.map { ["Name", "Kind", "Size", "Day", "Cost", "Note"][$0] }
            let records = (0..<random.number(3...25)).map { _ in
                kinds.enumerated().map { place, kind -> String in
                    if place > 1, random.oneIn(12) { return "" }
                    switch kind {
                    case 0, 1: return random.pick(words)
                    case 2: return String(random.number(1000...900_000))
                    case 3: return "\(random.number(100...9000)).\(random.number(1...9))"
                    default: return "2024-0\(random.number(1...9))-1\(random.number(0...9))"
                    }
                }
            }
            let rows = [names] + records
            let source =
                try form == .sheet
                ? TableSource.opening(
                    bytes: TestWorkbook(sheets: [TestWorkbook.rows(rows)]).bytes(),
                    named: "data.xlsx")
                : TableSource.opening(rows.map { $0.joined(separator: ",") + "\n" }.joined())
            #expect(source.names == names, "seed \(seed)")
            #expect(
                try source.recordCells() == records,
                "seed \(seed): \(source.status.warnings.map(\.message))")
        }
    }
}

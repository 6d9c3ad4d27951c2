import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

struct ColumnCacheTests {
    @Test func aSecondQuestionReadsOnlyWhatWasEdited() throws {
        let watched = WatchedSource((0..<20_000).map { "\($0 % 100),name \($0)\n" }.joined())
        let source = try TableSource.indexing(watched, blockSize: 1024)
        try source.waitUntilCounted()
        var history = EditHistory()
        var table: EditedTable { source.table(with: history.current) }
        func count(above number: Int) throws -> Int {
            try table.matches(of: Query(filter: Filter(0, .compares(.greater, "\(number)")))).count
        }
        func firstDescending() throws -> Int {
            var query = Query()
            query.sort = [SortColumn(0, isDescending: true)]
            return try table.result(of: query).record(at: 0).number
        }
        _ = watched.takePasses()
        #expect(try count(above: 89) == 2000 && watched.takePasses() >= 1)
        #expect(try count(above: 94) == 1000 && firstDescending() == 99)
        #expect(
            try Planner(table).valueCounts(of: 0, shownBy: Query()).count == 100)
        #expect(watched.takePasses() == 0)

        history.perform(try table.setting(Field("500"), column: 0, of: RangeSet(7..<8)))
        history.perform(try table.deleting(RangeSet(99..<100)))
        #expect(try count(above: 98) == 200 && firstDescending() == 7)
        history.undo()
        history.undo()
        #expect(try count(above: 99) == 0 && firstDescending() == 99)
        #expect(
            try Planner(table).valueCounts(of: 0, shownBy: Query()).count == 100)
        #expect(watched.takePasses() < 0.05)
    }

    @Test(arguments: 0..<6) func keptColumnsGiveWhatTheFileDoes(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let cells = [
            "1.5", "1.50", "2", "-3", "n/a", "", "  ", "é", "e\u{301}", "E", "10",
            "1234567890123.45",
        ]
        let file = try EditedFile(
            "n,t\n"
                + (0..<300).map { "\($0 < 250 ? "\($0 % 9)" : random.pick(cells)),x\($0 % 7)\n" }
                .joined())
        for _ in 0..<25 {
            let column = random.number(0...1)
            try file.set(random.number(0...299), column, random.pick(cells))
            let id = ColumnID(place: column)
            var query = Query(filter: random.oneIn(2) ? nil : Filter(0, .compares(.greater, "1")))
            query.sort = [SortColumn(id, isDescending: random.oneIn(2))]
            query.group = random.oneIn(2) ? GroupColumn(random.pick([0, 1])) : nil
            let uncached = EditedTable(file.source.stored, edits: file.history.current)
            var opposite = query
            opposite.sort[0].isDescending.toggle()
            _ = try file.table.result(of: opposite)
            let results = try [file.table, uncached].map { try $0.result(of: query) }
            #expect(
                Set(results.map { result in (0..<result.count).map(result.record) }).count == 1,
                "\(query)")
            #expect(results[0].sectionBounds == results[1].sectionBounds)
            #expect(results[0].findings == results[1].findings)
            let counts = try [file.table, uncached].map {
                try Planner($0).valueCounts(of: id, shownBy: query)
            }
            #expect(
                Set(
                    counts.map { counts in
                        (0..<counts.count).map {
                            "\(counts.text(at: $0)) \(counts.rowCount(at: $0))"
                        }
                    }
                ).count == 1)
        }
    }
}

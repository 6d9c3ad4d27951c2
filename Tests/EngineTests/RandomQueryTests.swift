import Foundation
import RowanSteps
import TestSupport
import Testing

@testable import DelimitedFormat
@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanExport
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

struct RandomQueryTests {
    private func check(
        _ shown: any QueryResult, of table: EditedTable, against naive: NaiveTable, _ note: Comment
    ) throws {
        let expected = naive.answer(shown.query)
        let cells = try table.cells()
        let records = (0..<shown.count).map(shown.record)
        #expect(records.map { table.row(of: $0).map { cells[$0] } } == expected, note)
        let exported = try Export(shown, of: table, style: ExportStyle(.csv)).text()
        #expect(
            naiveRecords(in: Array(exported.utf8), dialect: Dialect()) == [NaiveTable.names]
                + expected, note)
        guard let group = shown.query.group else { return }
        let titles = (0..<shown.sectionCount).map(shown.title)
        #expect(Set(titles).count == titles.count, note)
        #expect(
            records.indices.map { titles[shown.section(ofPosition: $0)] }
                == expected.map { naive.title(of: $0, in: group) }, note)
    }

    @Test(arguments: NaiveTable.FileKind.allCases)
    func everyFormatGivesTheNaiveAnswer(kind: NaiveTable.FileKind) throws {
        for seed in 0..<3 {
            var random = SeededRandom(seed: seed)
            let naive = NaiveTable(
                count: seed == 0 ? 1500 : random.number(20...200), using: &random)
            let file = try naive.file(as: kind)
            let nullRows = try naive.rows.indices.filter {
                try file.table.read(RecordID(row: $0)).fields[4] == .null
            }
            #expect(
                nullRows
                    == naive.rows.indices.filter {
                        kind != .csv && naive.isNull(row: $0, column: 4)
                    })
            for round in 0..<(seed == 0 ? 4 : 25) {
                var query = NaiveTable.query(using: &random)
                // Only the table that can be edited keeps its columns.
                let tables: [any Table] = [file.table, file.source.stored]
                for table in tables.prefix(round < 8 ? 2 : 1) {
                    try check(
                        table.result(of: query), of: file.table, against: naive,
                        "seed \(seed), \(round): \(query)")
                }
                query.offset = 0
                query.limit = nil
                let count = try Planner(file.table).records(shownBy: query.matching).matchCount
                #expect(count == naive.answer(query).count)
            }
        }
    }

    @Test(arguments: 0..<8) func oneRunnerFollowsEditsAndChangingQueries(seed: Int) throws {
        var random = SeededRandom(seed: 100 + seed)
        var naive = NaiveTable(count: random.number(40...80), using: &random)
        var cache = QueryCache()
        var query = Query()
        let file = try naive.file(as: .csv)
        for round in 0..<25 {
            let next = NaiveTable.query(using: &random)
            if random.oneIn(3) {
                query = next
            } else if random.oneIn(3) {
                query.search = next.search
            }
            try edit(file, &naive, using: &random)
            let shown = try Planner(file.table).result(of: query, reusing: &cache)
            try check(shown, of: file.table, against: naive, "round \(round): \(query)")
            try check(
                file.table.result(of: query), of: file.table, against: naive,
                "round \(round): \(query)")
            let some = RangeSet([0..<shown.count / 3, shown.count / 2..<shown.count])
            #expect(shown.positions(of: shown.numbers(at: some)) == some)
            #expect((0..<shown.count).allSatisfy { shown.position(of: shown.record(at: $0)) == $0 })
        }
        try file.save()
        #expect(naiveRecords(in: file.bytes, dialect: Dialect()) == [NaiveTable.names] + naive.rows)
    }

    private func edit(
        _ file: EditedFile, _ naive: inout NaiveTable, using random: inout SeededRandom
    ) throws {
        let row = random.number(0...naive.rows.count - 1)
        switch random.number(0...9) {
        case 0:
            try file.perform { try $0.insertingRow(at: row) }
            naive.rows.insert(NaiveTable.names.map { _ in "" }, at: row)
        case 1, 2:
            try file.perform { try $0.deleting(file.records(row..<row + 1)) }
            naive.rows.remove(at: row)
        case 3:
            var order = Query()
            order.sort = [SortColumn(random.pick([0, 1, 2, 3]), isDescending: random.oneIn(2))]
            try file.perform { try $0.proposal(SortRows(), in: Scope(order)).command }
            naive.rows = naive.answer(order)
        case 4:
            try file.perform {
                try $0.command(
                    ReplaceText(Search(TextPattern("a", matchesCase: true), column: 4), with: "\""),
                    on: file.records(0..<row))
            }
            for index in 0..<row { naive.rows[index][4].replace("a", with: "\"") }
        case 5...7:
            let column = random.number(0...4)
            naive.rows[row][column] = NaiveTable.cell(column, using: &random)
            try file.set(row, column, naive.rows[row][column])
        default:
            break
        }
    }

    @Test(arguments: 0..<8) func summariesAddUpAndTheirBarsFilter(seed: Int) throws {
        var random = SeededRandom(seed: 200 + seed)
        let naive = NaiveTable(count: 300, using: &random)
        let table = try naive.file(as: .csv).table
        var query = seed == 0 ? Query() : NaiveTable.query(using: &random)
        query.offset = 0
        query.limit = nil
        for column: ColumnID in [1, 2, 3] {
            let cells = naive.answer(query).map { $0[column.number] }
            let summary = try ColumnSummary(
                of: Planner(table).valueCounts(of: column, shownBy: query),
                column: column, in: table, progress: WorkProgress())
            #expect(summary.count == cells.count)
            #expect(summary.emptyCount == cells.count { $0.isEmpty })
            #expect(summary.distinctCount == Set(cells).subtracting([""]).count)
            for bar in summary.bars {
                var narrowed = query
                narrowed.filters.append(Filter(column, bar.test))
                let count = try table.matches(of: narrowed).matchCount
                #expect(count == bar.count, "\(bar)")
            }
            guard column == 2, case let numbers = cells.compactMap(Double.init), !numbers.isEmpty
            else { continue }
            let figures = [summary.minimum, summary.maximum, summary.sum, summary.mean].compactMap {
                $0.flatMap { Double($0.replacing(",", with: "")) }
            }
            let sum = numbers.reduce(0, +)
            #expect(figures.prefix(3) == [numbers.min()!, numbers.max()!, sum])
            #expect(abs(figures[3] - sum / Double(numbers.count)) < 1e-6)
        }
    }

    @Test func theSpoolOrdersPiecesThatDoNotFitInMemory() throws {
        var random = SeededRandom(seed: 7)
        let pieces = (0..<900).map {
            Array(repeating: UInt8($0 % 251), count: random.number(0...40))
        }
        let spool = OrderedSpool(count: pieces.count, usualSize: 20, budget: 2048)
        for position in pieces.indices.shuffled(using: &random) {
            try pieces[position].withUnsafeBufferPointer { try spool.add($0, at: position) }
        }
        #expect(try pieces.map { _ in try spool.withNext(Array.init) } == pieces)
    }

    @Test func searchingWholeLinesFindsWhatIsInTheCells() throws {
        for seed in 0..<150 {
            var random = SeededRandom(seed: seed)
            let bytes = awkwardBytes(count: random.number(1...400), using: &random)
            let dialect = randomDialect(using: &random)
            let source = try TableSource.indexing(
                MemorySource(bytes: bytes), dialect: dialect, blockSize: random.pick([64, 4096]))
            let rows = try source.allRecords()
            let records = source.stored.recordRows.map { rows[$0] }
            for text in ["AA", "ab", " a", "a ", "a\"", "a,", "\\"] {
                let count = try source.table().matches(
                    of: Query(search: Search(TextPattern(text)))
                ).matchCount
                let expected = records.count {
                    $0.contains { $0.utf8.firstRange(of: text.lowercased().utf8) != nil }
                }
                #expect(count == expected, "seed \(seed), \(text)")
            }
        }
    }
}

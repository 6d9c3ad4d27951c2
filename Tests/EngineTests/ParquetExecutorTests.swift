import Documents
import Foundation
import RowanEdits
import RowanExport
import RowanPlans
import RowanTables
import TestSupport
import Testing

@testable import RowanExecution

/// What DuckDB answers for a Parquet file is what the engine finds in the same rows.
struct ParquetExecutorTests {
    private func file(_ query: String) throws -> EditedFile {
        try EditedFile(bytes: parquet(of: query), named: "t.parquet")
    }

    /// The rows as CSV, and whether DuckDB gave them.
    private func rows(of query: Query, in table: any Table, mayStream: Bool) throws -> (
        text: String, isStreamed: Bool
    ) {
        var planner = Planner(table)
        planner.wantsOnlyText = mayStream
        let answer = try planner.answer(Plan(query))
        return (try Export(answer, style: ExportStyle(.csv)).text(), answer.stream != nil)
    }

    private func count(of query: Query, in table: any Table) throws -> Int {
        try Planner(table).answer(Plan(query, aggregate: .count)).rows.count
    }

    @Test func streamedRowsAndCountsAreTheEngines() throws {
        let table = try file(
            """
            SELECT n, (n % 7 - 3)::DECIMAL(5, 1) AS amount, ['0.0', '-0.0', '2.5', NULL, '-1'][1 + n % 5]::DOUBLE AS rate,
                ['Oslo', ' oslo', 'Zürich', 'say "end"' || chr(10) || 'end' || chr(10), '', NULL][1 + n % 6] AS city,
                if(n % 4 = 0, NULL, DATE '2024-01-01' + (n % 40)::INT) AS day FROM range(3000) t(n)
            """
        ).table
        let conditions: [RowanPlans.Expression] = [
            .passes(Filter(1, .compares(.greater, "0"))),
            .passes(Filter(2, .compares(.notEqual, "0"))),
            .passes(Filter(3, .compares(.equal, "oslo"))), .passes(Filter(3, .isEmpty(true))),
            .passes(Filter(3, .matches("^[OZ]"))),
            .passes(Filter(4, .compares(.less, "2024-02"))), .finds(Search(TextPattern("OSL"))),
            .finds(Search(TextPattern("-0"))),
            .finds(Search(TextPattern("rich", matchesCase: true), column: 3)),
        ]
        var random = SeededRandom(seed: 27)
        for round in 0..<30 {
            var query = Query()
            let first = conditions[round % conditions.count]
            query.expression = random.pick([
                first, .not(first), .any([first, random.pick(conditions)]),
            ])
            if random.oneIn(2) {
                query.sort = [SortColumn(random.pick([1, 2, 4]), isDescending: random.oneIn(2))]
                query.limit = random.pick([1, 700, 5000])
            }
            let matchCount = try Planner(table).result(of: query.matching).count
            if random.oneIn(3) { query.columns = [4, 0] }
            let streamed = try rows(of: query, in: table, mayStream: true)
            #expect(streamed.isStreamed, "\(query)")
            #expect(
                try streamed.text == rows(of: query, in: table, mayStream: false).text, "\(query)")
            #expect(try count(of: query, in: table) == matchCount, "\(query)")
        }
    }

    @Test func whatDuckDBCannotJudgeGoesToTheEngine() throws {
        let table = try file(
            "FROM (VALUES ('Straße', 1::DOUBLE), ('strasse', 'NaN'), ('road', 0.5)) t(way, rate)"
        ).table
        let search = Query(search: Search(TextPattern("strasse")))
        #expect(try count(of: search, in: table) == 2)
        #expect(
            try rows(of: search, in: table, mayStream: true).text
                == "way,rate\r\nStraße,1.0\r\nstrasse,nan\r\n")
        var top = Query()
        top.sort = [SortColumn(1, isDescending: true)]
        top.limit = 1
        #expect(try rows(of: top, in: table, mayStream: true).text == "way,rate\r\nStraße,1.0\r\n")
    }

    @Test func aFileIsStillReadOnceItHasBeenRenamed() throws {
        let opened = try file("SELECT 7 AS n")
        try FileManager.default.moveItem(atPath: opened.path, toPath: opened.path + ".old")
        #expect(try rows(of: Query(), in: opened.table, mayStream: true).text == "n\r\n7\r\n")
    }

    @Test func editsAreNeverStreamedPast() throws {
        let edited = try file("FROM (VALUES (1, 'a'), (2, 'b')) t(n, word)")
        try edited.set(1, 1, "a")
        let query = Query(filter: Filter(1, .compares(.equal, "a")))
        #expect(
            try rows(of: query, in: edited.table, mayStream: true).text
                == "n,word\r\n1,a\r\n2,a\r\n")
        #expect(try count(of: query, in: edited.table) == 2)
    }

    @Test func noOtherCharacterIsFoldedIntoASCII() throws {
        let table = try file(
            """
            FROM (SELECT chr(n::INT) AS c FROM range(128, 131072) t(n) WHERE n NOT BETWEEN 55296 AND 57343)
            WHERE NOT regexp_matches(c, '\(TextPattern.charactersNearASCII)') 
            """
        ).table
        let all = try Export(Arrangement(table), of: table, style: ExportStyle(.tsv)).text().utf8
            .dropFirst(2)
        var folded: [UInt8] = []
        Array(all).withUnsafeBufferPointer { CaseFolding.fold($0, keepsCase: false, into: &folded) }
        #expect(all.count > 400_000)
        #expect(folded.filter { $0 < 0x80 && $0 != 10 } == [])
    }

    @Test func duckDBLowersTheUsualLettersAsTheEngineFoldsThem() throws {
        let table = try file(
            """
            SELECT c, lower(c) FROM (SELECT chr(n::INT) AS c FROM range(128, 131072) t(n) WHERE n NOT BETWEEN 55296 AND 57343)
            WHERE NOT regexp_matches(c, '\(TextPattern.charactersBeyondLowerCase)')
            """
        ).table
        let rows = try table.cells()
        var folded: [UInt8] = []
        rows.map { $0[0] }.joined().withBytes {
            CaseFolding.fold($0, keepsCase: false, into: &folded)
        }
        #expect(rows.count > 30_000)
        #expect(folded == Array(rows.map { $0[1] }.joined().utf8))
    }

    @Test(
        arguments: [("ÉMILE", 2), ("жук", 1), ("straße", 1), ("ﬁn", 1)],
        ["'x'", "'e' || chr(769) || 'x'"])
    func aSearchBeyondASCIIFindsWhatTheEngineDoes(search: (text: String, count: Int), other: String)
        throws
    {
        let table = try file(
            "FROM (VALUES ('Émile'), ('émile'), ('emile'), ('ЖУК'), ('STRASSE'), ('fin'), (\(other))) t(name)"
        ).table
        #expect(
            try count(of: Query(search: Search(TextPattern(search.text))), in: table)
                == search.count)
    }

    @Test func aSearchThatFoldsIntoASCIIFindsIt() throws {
        #expect(
            try count(
                of: Query(search: Search(TextPattern("straße"))),
                in: file("SELECT 'STRASSE' AS way").table) == 1)
    }

    @Test func theLastNanosecondOfADayIsOnThatDay() throws {
        let table = try file(
            "SELECT unnest(['2024-12-31 23:59:59.999999999', '2024-12-31 12:00:00', '1960-12-31 23:59:59.999999999'])::TIMESTAMP_NS AS t"
        ).table
        #expect(
            try count(of: Query(filter: Filter(0, .compares(.equal, "2024-12-31"))), in: table) == 2
        )
        let years = try table.pivot(Pivot(keys: [GroupColumn(0, period: .year)]))
        #expect(try EditedTable(years).cells() == [["1960", "1"], ["2024", "2"]])
    }

    @Test func aMedianWeighsStoredAndEditedRowsAlike() throws {
        let edited = try file("SELECT unnest([1, 1, 1, 1, 5, 9, 9]) AS n")
        try edited.set(0, 0, "7")
        #expect(
            try EditedTable(edited.table.pivot(Pivot(totals: [Total(.median, of: 0)]))).cells() == [
                ["5"]
            ])
    }
}

import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSteps
@testable import RowanSupport
@testable import RowanTables

extension EditedFile {
    @discardableResult
    func apply(_ step: any Step) throws -> Proposal {
        let proposal = try table.proposal(step)
        history.perform(proposal.command, madeBy: ScopedStep(step))
        return proposal
    }

    func column(_ place: Int) throws -> [String] { try table.cells().map { $0[place] } }
}

struct CleaningTests {
    private static let words = [
        "", " ", "oak", " Oak\u{A0}", "elm tree ", "ÉLM", "a-b-c", "-", "x, \"y\"", "two\nlines",
        "straße",
    ]

    private func csv(_ rows: [[String]]) -> String {
        rows.map {
            $0.map {
                $0.contains(where: ",\"\n".contains)
                    ? "\"\($0.replacing("\"", with: "\"\""))\"" : $0
            }.joined(separator: ",") + "\r\n"
        }.joined()
    }

    /// The rows may first be moved and deleted, so that a row is not a record's number.
    @Test(arguments: 0..<16) func eachOperationIsAsANaiveOneAndIsSavedSo(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var rows = (0..<(seed < 8 ? 60 : 2500)).map {
            [String($0), random.pick(Self.words), random.pick(Self.words)]
        }
        var header = ["id", "a", "b"]
        let file = try EditedFile(csv([header] + rows))
        if random.oneIn(2) {
            try file.perform { try $0.moving(file.records(20..<30), to: 3) }
            try file.perform { try $0.deleting(file.records(40..<42)) }
            rows = try file.table.cells()
        }
        let before = rows
        func isBlank(_ text: String) -> Bool { text.allSatisfy(\.isWhitespace) }
        switch seed % 8 {
        case 0:
            try file.apply(TrimSpaces(in: [1]))
            for row in rows.indices { rows[row][1] = String(rows[row][1].trimmed) }
        case 1:
            try file.apply(ChangeCase(in: [2], to: .upper))
            for row in rows.indices { rows[row][2] = rows[row][2].uppercased() }
        case 2:
            try file.apply(FillBlanks(in: [1]))
            for row in rows.indices.dropFirst()
            where isBlank(rows[row][1]) && !isBlank(rows[row - 1][1]) {
                rows[row][1] = rows[row - 1][1]
            }
        case 3:
            try file.apply(SplitColumn(1, at: "-"))
            header = ["id", "a", "a 1", "a 2", "a 3", "b"]
            for row in rows.indices {
                let pieces: [String] = rows[row][1].components(separatedBy: "-") + ["", ""]
                rows[row].insert(contentsOf: pieces.prefix(3), at: 2)
            }
        case 4:
            try file.apply(JoinColumns([2, 1], with: ", "))
            header.append("b a")
            rows = rows.map {
                $0 + [
                    [$0[2], $0[1]].filter { !$0.allSatisfy(\.isWhitespace) }.joined(separator: ", ")
                ]
            }
        case 5:
            try file.apply(RemoveDuplicates(by: [1, 2]))
            var seen = Set<[String]>()
            rows = rows.filter { seen.insert(Array($0[1...])).inserted }
        case 6:
            let answers = ["oak": "1, \"x\"", "Oak": "2", "elm tree": "", "straße": "é"]
            let other = try EditedFile(
                csv(
                    [["key", "value"]] + answers.map { [$0, $1] } + [
                        ["oak ", "1, \"x\""], ["", "none"],
                    ])
            ).table
            let summary = try file.apply(
                LookUp(in: other.ref, on: [KeyPair(1, equals: "#1")], taking: ["#2"])
            ).summary
            header.append("value")
            #expect(
                summary.hasPrefix(
                    "Rows with a match: \(rows.count { answers[String($0[1].trimmed)] != nil }.grouped)."
                ))
            rows = rows.map { $0 + [answers[String($0[1].trimmed)] ?? ""] }
        default:
            let other = try EditedFile(
                csv([["B", "other", "id"]] + rows.map { [$0[1], "x", $0[0]] })
            ).table
            let notes = try file.apply(AppendRows(of: [other.ref])).findings.map(\.message)
            #expect(notes.count == 2)
            #expect(notes[0].hasSuffix("“other”"))
            #expect(notes[1].hasSuffix("“a”"))
            rows += rows.map { [$0[0], "", $0[1]] }
        }
        #expect(try file.table.lines() == [header] + rows)
        try file.save()
        #expect(try EditedFile(file.text).table.lines() == [header] + rows)
        // A cell that needed quotes keeps them when it is changed, which the naive writer does not know.
        if seed % 8 > 2 { #expect(file.text == csv([header] + rows)) }
        file.history.undo()
        #expect(try file.table.cells() == before)
    }

    @Test func titleCaseAndSpacesGoByUnicode() throws {
        let file = try EditedFile("a,b\n1,\u{3000}éLAN o'neil ǆungla\u{200B}\n2,ΟΔΟΣ\t\n")
        try file.apply(TrimSpaces(in: [1]))
        try file.apply(ChangeCase(in: [1], to: .title))
        #expect(try file.column(1) == ["Élan O'Neil ǅungla", "Οδος"])
    }

    @Test func rewrittenNumbersAreReadInTheirNewSpelling() throws {
        let file = try EditedFile("k;v\na;1.200,10\nb;(0,125)\nc;7 €\nd;1,5\ne;2\nf;some\n")
        let notes = try file.apply(RewriteValues(in: [1])).findings.map(\.message)
        #expect(try file.column(1) == ["1200.10", "-0.125", "7", "1.5", "2", "some"])
        #expect(notes.count == 2)
        #expect(notes[0].contains("“some”"))
        #expect(notes[1].contains("“7 €”"))
        func sum(_ table: EditedTable) throws -> [String] {
            try table.pivot(Pivot(totals: [Total(.sum, of: 1)]))
                .lines()[1]
        }
        #expect(try sum(file.table) == ["1210.475"])
        let entry = try JournalEntry(
            file.table, of: file.source, since: Edits(), file: file.version)
        var restored = Edits()
        restored.apply(try entry.restore(over: file.source).command.edits)
        #expect(try sum(file.source.table(with: restored)) == ["1210.475"])
        file.history.undo()
        #expect(try sum(file.table) == ["1210.475"])

        #expect(
            failure {
                _ = try file.table.command(
                    RewriteValues(in: [1]), on: RangeSet(0..<2), columns: [1])
            }.contains("would be misread"))
    }

    @Test func rewrittenDatesKeepTheirTimesAndZones() throws {
        let file = try EditedFile(
            "k,at\na,27/03/2024 8:05 pm\nb,4 Mar 2024 10:00:00.5 +0100\nc,2024-03-04 10:00 UTC\nd,Jan 2024\ne,2024-03-04T10:00:00.123456789\n"
        )
        try file.apply(RewriteValues(in: [1]))
        #expect(
            try file.column(1) == [
                "2024-03-27T20:05:00", "2024-03-04T10:00:00.500+01:00", "2024-03-04T10:00:00Z",
                "2024-01", "2024-03-04T10:00:00.123456789",
            ])
    }

    @Test(arguments: ["03/04/2024\nb,05/06/2024", "27/03/2024\nb,03/28/2024"])
    func aGuessIsNeverWritten(cells: String) throws {
        #expect(
            failure { try EditedFile("k,day\na,\(cells)\n").apply(RewriteValues(in: [1])) }
                .contains(
                    "Choose the column's type"))
    }

    @Test func similarValuesAreGroupedAndNumbersAreNot() throws {
        let values = [
            "Coca-Cola", "coca cola", "Coca-Cola", "COCACOLA", "Núñez, José", "jose nunez",
            "U.S.A.", "USA", "Søren", "soren ", "1.5", "15", "-15", "C#", "C", "1 2", "2 1", "oak",
        ]
        let table = try EditedFile(csv([["k", "v"]] + values.map { ["x", $0] })).table
        let groups = try SimilarValues.groups(in: 1, of: table.allRecords, progress: WorkProgress())
            .map { $0.values.map(\.text) }
        #expect(groups.first?.first == "Coca-Cola")
        #expect(
            Set(groups.map(Set.init)) == [
                ["Coca-Cola", "coca cola", "COCACOLA"], ["Núñez, José", "jose nunez"],
                ["U.S.A.", "USA"], ["Søren", "soren "],
            ])
    }

    @Test func changingCaseLeavesSyntaxAlone() throws {
        let file = try EditedFile(#"[{"v":"a"},{"v":true},{"v":[{"key":1}]}]"#, named: "a.json")
        #expect(
            try file.apply(ChangeCase(in: [0], to: .upper)).findings.map(\.message)[0].hasPrefix(
                "2 values are not text"))
        #expect(try file.column(0) == ["A", "true", #"[{"key":1}]"#])
    }

    @Test func rewritingKeepsTelephoneNumbersAndCountsNamedZones() throws {
        let file = try EditedFile(
            "p,t\n+441234567890,2024-01-02 10:00 CET\n+5,2024-01-02 10:00 UTC\n")
        try file.apply(RewriteValues(in: [0]))
        #expect(try file.column(0) == ["+441234567890", "5"])
        #expect(
            try file.apply(RewriteValues(in: [1])).findings.map(\.message)[0].hasPrefix(
                "1 time gets an offset"))
    }

    @Test func duplicatesInAScatteredOrderKeepTheFirstOfThatOrder() throws {
        let file = try EditedFile("k,n\n" + (0..<3000).map { "k\($0 % 7),\($0)\n" }.joined())
        var query = Query()
        query.sort = [SortColumn(1, isDescending: true)]
        try file.perform { try $0.proposal(SortRows(), in: Scope(query)).command }
        try file.apply(RemoveDuplicates(by: [0]))
        #expect(try file.column(1) == (2993..<3000).reversed().map(String.init))
    }

    @Test(arguments: ["", "\r\n"]) func manyAppendedRowsAreWrittenLikeTheFilesOwn(end: String)
        throws
    {
        let file = try EditedFile("\"k\",v,w\r\n\"a\",b,c" + end)
        let rows = (0..<9000).map { ["r\($0)", Self.words[$0 % Self.words.count]] }
        let other = try EditedFile(csv([["k", "v"]] + rows)).table
        try file.apply(AppendRows(of: [other.ref]))
        try file.save()
        let lines = rows.map { "\r\n\"\($0[0])\"," + csv([[$0[1], ""]]).dropLast() }
        #expect(file.bytes.elementsEqual(("\"k\",v,w\r\n\"a\",b,c" + lines.joined() + end).utf8))
    }

    /// Saving many rows takes another path than saving a few, and must leave the same oddities alone.
    @Test(arguments: ["UTF-8", "WINDOWS-1252"], 0..<3) func aWholeColumnChangesOnlyItsOwnBytes(
        encoding: String, seed: Int
    ) throws {
        var random = SeededRandom(seed: seed)
        var old = "k,v,w\n"
        var new = "k,v,w\n"
        for row in 0..<6000 {
            let (cell, trimmed) = random.pick([
                ("é", "é"), (" é ", "é"), ("\" a \"", "\"a\""), ("\"a,b \"", "\"a,b\""),
                ("\"\"", "\"\""), ("x ", "x"),
            ])
            let rest =
                row > 4000 && random.oneIn(900)
                ? random.pick(["", ",1,2"]) : random.pick([",", ",\"p\nq\"", ",5\" nail"])
            let end = row == 5999 && seed == 0 ? "" : random.pick(["\n", "\r\n", "\n\n"])
            old += "\(row),\(cell)\(rest)\(end)"
            new += "\(row),\(trimmed)\(rest)\(end)"
        }
        func bytes(_ text: String) throws -> [UInt8] {
            Array(try #require(text.data(using: encoding == "UTF-8" ? .utf8 : .windowsCP1252)))
        }
        let file = try EditedFile(bytes: bytes(old)) { $0.encoding = encoding }
        try file.apply(TrimSpaces(in: [1]))
        try file.save()
        #expect(file.bytes.elementsEqual(try bytes(new)))
    }
}

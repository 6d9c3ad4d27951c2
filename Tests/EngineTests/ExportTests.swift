import TestSupport
import Testing

@testable import Documents
@testable import RowanExecution
@testable import RowanExport
@testable import RowanSupport
@testable import RowanTables

struct ExportTests {
    private func export(
        _ text: String, _ style: ExportStyle = ExportStyle(.csv),
        at positions: RangeSet<Int>? = nil, _ word: (inout PlanRequest) -> Void = { _ in }
    ) throws -> Export {
        var request = PlanRequest()
        word(&request)
        let table = try EditedFile(text).table
        return try Export(
            table.result(of: request.query(among: table.columns)), of: table,
            at: positions, style: style)
    }

    @Test func cellsKeepTheirTextAndAreQuotedOnlyAsNeeded() throws {
        let rows = try export("zip,note\n00420,\"plain\"\n01,12\" nail\n02,\"a,\nb\"\n")
        #expect(
            try rows.text()
                == "zip,note\r\n00420,plain\r\n01,\"12\"\" nail\"\r\n02,\"a,\nb\"\r\n")
    }

    @Test(arguments: [
        (2, 2, "3 4"), (4, .max, "5"), (0, 0, ""), (9, 1, ""), (Int.max, Int.max, ""),
    ])
    func offsetAndLimitChooseRows(offset: Int, limit: Int, ids: String) throws {
        let lines = try export(numberedTable(rows: 5)) {
            $0.columns = "id"
            $0.offset = offset
            $0.limit = limit
        }.text()
        #expect(lines.split(separator: "\r\n").dropFirst().joined(separator: " ") == ids)
    }

    @Test func aLoneEmptyCellIsNotAnEmptyLine() throws {
        #expect(try export("a,b\n1,\n") { $0.columns = "b" }.text() == "b\r\n\"\"\r\n")
    }

    @Test func columnsAreFoundByNameOrNumber() throws {
        let columns = ["tag", "tag", "size, cm", "#1"].map { Column(name: $0) }
        #expect(try columns.indices(ofList: "size, cm,#2,#1") == [2, 1, 3])
        #expect(try [Column(name: " Size")].index(of: "size") == 0)
        #expect(throws: DataError.ambiguousColumn("tag", numbers: [1, 2])) {
            try columns.indices(ofList: "tag")
        }
        #expect(throws: DataError.noSuchColumn("#5")) { try columns.indices(ofList: "#5") }
    }

    @Test(arguments: [
        (ExportFormat.tsv, "zip\tn\tn\n00420\t1.50\t\"a|\"\"b\"\"\n<c>\"\n"),
        (.jsonl, #"{"zip":"00420","n":1.50,"n 2":"a|\"b\"\n<c>"}"# + "\n"),
        (.json, "[\n  " + #"{"zip":"00420","n":1.50,"n 2":"a|\"b\"\n<c>"}"# + "\n]\n"),
        (
            .markdown,
            "| zip | n | n |\n| --- | ---: | --- |\n| 00420 | 1.50 | a\\|\"b\"<br>&lt;c&gt; |\n"
        ),
    ])
    func eachFormatEscapesItsOwnMarks(format: ExportFormat, expected: String) throws {
        #expect(
            try export("zip,n,n\n00420,1.50,\"a|\"\"b\"\"\n<c>\"\n", ExportStyle(format)).text()
                == expected)
    }

    @Test func formulasAreProtectedAndNumbersAreNot() throws {
        let text = try export(
            "=a,b\n=1+1,-2.5\n@x,+7\n-a,x=1\n", ExportStyle(.csv, formulas: .protect)
        ).text()
        #expect(text == "'=a,b\r\n'=1+1,-2.5\r\n'@x,+7\r\n'-a,x=1\r\n")
    }

    @Test func aFormulaAfterAnotherDelimiterOrInFullWidthIsProtected() throws {
        let text = try export("a,b\nx;=1+1;y,＝2\n", ExportStyle(.csv, formulas: .protect))
            .text()
        #expect(text == "a,b\r\nx;'=1+1;y,'＝2\r\n")
    }

    @Test(arguments: [
        ("=1+1", true), (" @x", true), ("x;=1", true), ("＝2", true), ("-2+3", true), ("+cmd", true),
        ("-2.5", false), ("-1,200.50", false), ("-1e-5", false), ("-5%", false), ("-", false),
        ("2024-01-02", false), ("a@b.org", false), ("x, y=1", false),
    ])
    func onlyWhatASpreadsheetWouldRunIsCounted(cell: String, isFormula: Bool) throws {
        let notes = try export("name,n\nplain,1\n\"\(cell)\",2\n").run { _ in }
        #expect(notes.count == (isFormula ? 1 : 0))
    }

    @Test func formulasAreCountedAcrossCoresWithTheFirstAsTheExample() throws {
        let rows = (0..<50_000).map { "\($0),\($0 % 1000 == 7 ? "=A\($0)" : "plain text")\n" }
        let notes = try export("n,@v\n" + rows.joined()) { $0.offset = 8 }.run { _ in }
        #expect(
            notes.map(\.message) == ["A spreadsheet would run 50 cells as formulas, such as “@v”"])
    }

    @Test func theClipboardGetsTabsAndFewQuotes() throws {
        let rows = try export(
            "a,b\n12\" nail,\"x,y\"\nskipped,row\n\"up\ndown\",z\0\n", ExportStyle(.tsv),
            at: RangeSet([0..<1, 2..<3]))
        #expect(
            try ClipboardText.make(rows, progress: WorkProgress())
                == "a\tb\n12\" nail\tx,y\n\"up\ndown\"\tz␀\n")
    }

    @Test func copyingStopsAtItsLimitOrWhenCancelled() throws {
        let rows = try export(numberedTable(rows: 50))
        let progress = WorkProgress()
        #expect(throws: DataError.tooMuchToCopy) {
            try ClipboardText.make(rows, limit: 100, progress: progress)
        }
        progress.cancel()
        #expect(throws: DataError.cancelled) { try ClipboardText.make(rows, progress: progress) }
    }

    @Test func valuesFromJSONKeepTheirTypes() throws {
        let lines = [#"{"a":"12","b":5}"#, #"{"a":"34","b":"x"}"#, #"{"b":[1]}"#, #"{"a":true}"#]
        let table = try EditedFile(lines.joined(separator: "\n"), named: "data.jsonl").table
        let written = try Export(Arrangement(table), of: table, style: ExportStyle(.jsonl)).text()
        #expect(
            written.split(separator: "\n").map(String.init) == lines.prefix(2) + [
                #"{"a":null,"b":[1]}"#, #"{"a":true,"b":null}"#,
            ])
    }
}

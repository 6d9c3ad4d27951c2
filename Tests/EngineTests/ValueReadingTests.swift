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
@testable import WorkbookFormat

/// The values of cells that other programs store in their own ways.
struct ValueReadingTests {
    private static let timesheet = "who,spent\nAnn,07:30\nAnn,08:45\nBob,01:15\n"

    private func open(_ workbook: TestWorkbook) throws -> TableSource {
        let source = try TableSource.opening(bytes: workbook.bytes(), named: "book.xlsx")
        _ = try source.waitUntilCounted()
        return source
    }

    /// A cell that starts with an apostrophe is stored as text.
    private func amounts(_ cells: [String]) throws -> TableSource {
        let rows = TestWorkbook.rows([["name", "amount"]] + cells.map { ["a", $0] })
        return try open(TestWorkbook(sheets: [rows.replacing("<t>'", with: "<t>")]))
    }

    private func totals(of table: any Table) throws -> CellTotals {
        try CellTotals(
            of: [CellBand(rows: RangeSet(0..<table.rowCount), columns: [1])],
            in: table.result(of: Query()), of: table,
            progress: WorkProgress())
    }

    @Test func aSummaryAddsUpDurations() throws {
        let table = try EditedFile(Self.timesheet).table
        let summary = try ColumnSummary(
            of: Planner(table).valueCounts(of: 1, shownBy: Query()), column: 1,
            in: table,
            progress: WorkProgress())
        #expect([summary.sum, summary.mean, summary.median] == ["17:30", "05:50", "07:30"])
    }

    @Test func aSelectionAddsUpDurations() throws {
        let totals = try totals(of: EditedFile(Self.timesheet).table)
        #expect(totals.durations.sum.map(totals.durationSpelling.duration) == "17:30")
    }

    @Test func aChartDrawsDurations() throws {
        let table = try EditedFile(Self.timesheet).table
        let data = try ChartData(
            Chart(kind: .bar, x: GroupColumn(0), y: 1), of: table.allRecords,
            progress: WorkProgress())
        #expect(data.marks.map(\.y) == [58_500, 4500])
        #expect(data.marks[0].lines.last?.hasSuffix(": 16:15") == true)
        #expect(
            data.y.ticks(about: 4).map(\.label) == ["00:00", "05:00", "10:00", "15:00", "20:00"])
    }

    @Test(arguments: [
        (["1200,50", "35,25", "410", "18,10"], "1663.85"),
        (["35,25", "410.5", "1.234"], "446.984"),
        (["1.200,50", "1 200,50 €", "' 35 ", "0.5"], "2436.50"),
        (["$1,200.50", "35,25", "1.234"], "1236.984"),
        (["'1.234", "'1.200", "35,25", "0.5"], "2469.75"),
        (["$1,200.50", "$1,200", "1"], "2401.50"),
    ])
    func amountsTypedBesideNumbersAddUp(cells: [String], sum: String) throws {
        let source = try amounts(cells)
        #expect(try totals(of: source.stored).numbers.sum == sum)
        #expect(source.status.columns[1].profile.doubt == nil)
    }

    @Test(arguments: [
        ["1,200", "410"], ["'1.234", "2.345", "35,25"], ["1,200", "35,25", "$1,200.50", "1"],
    ])
    func anAmountThatCouldBeEitherIsNamed(cells: [String]) throws {
        let cell = cells[0].replacing("'", with: "")
        #expect(
            try amounts(cells).status.columns[1].profile.doubt?.contains(
                "the mark in \(cell) could") == true)
    }

    @Test(arguments: [
        (###"0#" "##" "##" "##" "##"###, 612_345_678.0, "0612345678"),
        (#"\(\0##\)\ ###"#, 12345, "012345"),
        ("[<=99999]00000;00000-0000", 1234, "01234"),
        ("[<=99999]00000;00000-0000", 21_341_234, "021341234"),
        (#"[=0]"";yyyy-mm-dd"#, 45352, "2024-03-01"), (##"[=0]"0";#"##, 0, "0"),
        ("[<1]h:mm;[<100]0.0;yyyy-mm-dd", 0.5, "12:00:00"),
        ("[<1]h:mm;[<100]0.0;yyyy-mm-dd", 5, "5"),
        ("h:mm", -0.0625, "-01:30:00"), ("h:mm", 1.25, "30:00:00"),
        ("h:mm", 45352.5, "2024-03-01T12:00:00"),
    ])
    func aFormatSpellsItsNumber(code: String, value: Double, text: String) {
        #expect(NumberFormat(code: code).text(for: value, in: .from1900) == text)
    }

    @Test(arguments: [
        ("10:59:59.9999999999984025", NumberFormat.Kind.time, "11:00:00"),
        ("PT48H0M0.000S", .duration, "48:00:00"),
        ("2009-01-01T23:59:59.99999", .dateTime, "2009-01-02T00:00:00"),
        ("2009-01-01T00:00:00.000Z", .date, "2009-01-01"),
        ("1899-12-31T08:00:00.250", .time, "08:00:00.250"), ("2009-01-01", .date, "2009-01-01"),
    ])
    func strictTimesAreSpelledAsOthers(stored: String, kind: NumberFormat.Kind, text: String) {
        #expect(DateSystem.text(forISO: stored, as: kind) == text)
    }

    @Test func aStyleWithAlternativesCountsOnce() throws {
        var workbook = TestWorkbook(sheets: [
            #"<row><c s="1"><v>45352</v></c><c s="2"><v>7</v></c></row>"#
        ])
        workbook.parts["xl/styles.xml"]?.replace(
            #"<xf numFmtId="14"/>"#,
            with:
                #"<mc:AlternateContent><mc:Choice><xf numFmtId="0"/></mc:Choice><mc:Fallback><xf numFmtId="14"/></mc:Fallback></mc:AlternateContent>"#
        )
        let source = try TableSource.opening(bytes: workbook.bytes(), named: "book.xlsx") {
            $0.hasHeader = false
        }
        #expect(try source.allRecords() == [["2024-03-01", "00007"]])
    }

    @Test(arguments: [
        (#"value-type="string" string-value="""#, "#DIV/0!", "#DIV/0!"),
        (#"value-type="float" value="0""#, "Err:502", "Err:502"),
        (#"value-type="float" value="0""#, "#NV", "#NV"),
        (#"value-type="float" value="0""#, "###", "0"),
    ])
    func anErrorInPlainODFIsKept(attributes: String, shown: String, text: String) throws {
        let workbook = TestWorkbook(parts: [
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml":
                #"<d><table name="S"><table-row><table-cell formula="of:=1/0" \#(attributes)><p>\#(shown)</p></table-cell></table-row></table></d>"#,
        ])
        #expect(
            try TableSource.opening(bytes: workbook.bytes(), named: "a.ods") {
                $0.hasHeader = false
            }.allRecords() == [[text]])
    }

    @Test(arguments: [
        (String?.none, 204, "Мо"), (nil, 0, "Ìî"), ("CP1253", 204, "Μξ"), (nil, 134, "填"),
    ])
    func excel95GoesByTheUserAndThenByItsFonts(chosen: String?, characterSet: Int, text: String)
        throws
    {
        var encoding = try BinaryEncoding(chosen: chosen)
        try encoding.addFont(characterSet: characterSet)
        #expect(encoding.transcoder().convert([0xCC, 0xEE], isLast: true).text == Array(text.utf8))
    }

    /// Each text is an encrypted verifier, its hash and the word "Rowan". The last has a password of its own.
    @Test(arguments: [
        (
            128,
            "b237b284c70fc0cc713071d0d9e81d1c4135dae0c3069f95b8ad701c4217d0b63888aa08e316c1db69",
            true
        ),
        (
            40,
            "da61629e0aaa41998166c6267afa92a2e0741d3d7d5a19ae2945702685131e954575ab482eb3408e99",
            true
        ),
        (
            128,
            "9ae617879f7ef27697285e294c3362458590daabaee1f5755b3c37edd84018c2a01b83a7bb67f3618f",
            false
        ),
    ])
    func onlyTheDefaultPasswordOfCryptoAPIIsUndone(keyBits: Int, encrypted: String, opens: Bool)
        throws
    {
        let digits = Array(encrypted)
        let bytes = stride(from: 0, to: digits.count, by: 2).compactMap {
            UInt8(String(digits[$0...$0 + 1]), radix: 16)
        }
        func words(_ numbers: Int...) -> [UInt8] {
            numbers.flatMap { withUnsafeBytes(of: UInt32($0).littleEndian, Array.init) }
        }
        let parts: [[UInt8]] = [
            [1, 0, 4, 0, 2, 0], words(4, 20, 4, 0, 0x6801, 0x8004, keyBits, 16), Array(0..<16),
            Array(bytes[..<16]), words(20), Array(bytes[16..<36]),
        ]
        let body = Array(parts.joined())
        var record = try BinaryRecord(at: 0, in: [0x2F, 0, UInt8(body.count), 0] + body)
        var stream: [UInt8] = [4, 2, 5, 0] + bytes[36...]
        try? BinaryCipher(&record).decrypt(&stream)
        #expect(stream.dropFirst(4).elementsEqual("Rowan".utf8) == opens)
    }

    @Test func aViewOverAnUnknownCollationOpensUnlessThatDecidesItsRows() throws {
        let folder = try TemporaryFolder()
        let path = try TestDatabase(
            in: folder,
            """
            CREATE TABLE t(name TEXT COLLATE NOCASE); INSERT INTO t VALUES ('b'), ('a'), ('C');
            CREATE VIEW plain AS SELECT * FROM t; CREATE VIEW sorted AS SELECT * FROM t ORDER BY name;
            CREATE VIEW picked AS SELECT * FROM t WHERE name = 'c';
            PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = replace(sql, 'NOCASE', 'LOCALIZED')
            """
        ).path
        func records(of view: String) throws -> [[String]] {
            try TableSource.opening(path: path) { $0.table = view }.allRecords()
        }
        #expect(try records(of: "plain") == [["b"], ["a"], ["C"]])
        #expect(try records(of: "sorted") == [["a"], ["b"], ["C"]])
        let refusal = #expect(throws: DataError.self) { try records(of: "picked") }
        #expect(refusal?.description.contains("LOCALIZED") == true)
        withExtendedLifetime(folder) {}
    }
}

import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanTables
@testable import WorkbookFormat

struct WorkbookReadingTests {
    private func open(_ workbook: TestWorkbook, with adjust: (inout ReadOptions) -> Void = { _ in })
        throws -> TableSource
    {
        try .opening(bytes: workbook.bytes(), named: "book.xlsx", with: adjust)
    }

    private func cell(
        _ attributes: String, _ content: String, settings: String = "", strings: [String] = []
    ) throws -> String {
        let workbook = TestWorkbook(
            sheets: ["<row><c \(attributes)>\(content)</c></row>"], strings: strings,
            settings: settings)
        return try open(workbook) { $0.hasHeader = false }.allRecords()[0][0]
    }

    @Test(arguments: [
        ("", "0.10000000000000001", "0.1"), ("", "1E-5", "0.00001"), ("", "1.50", "1.5"),
        ("", "1.0E+22", "1e22"),
        ("", "12345678901234567890", "12345678901234567890"),
        ("", "0.30000000000000004", "0.30000000000000004"),
        (#"s="2""#, "420", "00420"), (#"s="1""#, "45352", "2024-03-01"),
        (#"s="1""#, "1", "1900-01-01"), (#"s="1""#, "60", "60"),
        (#"s="1""#, "61", "1900-03-01"), (#"s="1""#, "45352.75", "2024-03-01T18:00:00"),
        (#"s="3""#, "45352", "2024-03-01T00:00:00"),
        (#"s="3""#, "45352.99999999999", "2024-03-02T00:00:00"), (#"s="1""#, "1e300", "1e300"),
        (#"s="99""#, "7", "7"),
        (#"t="b""#, "0", "FALSE"), (#"t="e""#, "#DIV/0!", "#DIV/0!"),
        (#"t="str""#, "a_x000A_b_x005F_x0041_", "a\nb_x0041_"),
    ])
    func aCellGivesItsStoredValue(attributes: String, stored: String, text: String) throws {
        #expect(try cell(attributes, "<v>\(stored)</v>") == text)
    }

    @Test func datesMayCountFrom1904() throws {
        #expect(
            try cell(#"s="1""#, "<v>43890</v>", settings: #"<workbookPr date1904="true"/>"#)
                == "2024-03-01")
    }

    @Test func richTextIsJoinedWithoutItsPronunciation() throws {
        let runs =
            "<r><rPr><b/></rPr><t>東</t></r><r><t xml:space=\"preserve\">京 </t></r><rPh><t>トウ</t></rPh>"
        #expect(try cell(#"t="s""#, "<v>1</v>", strings: ["<t>x</t>", runs]) == "東京 ")
        #expect(try cell(#"t="inlineStr""#, "<is>\(runs)</is>") == "東京 ")
    }

    @Test(arguments: [
        ("dd/mm/yy", NumberFormat(kind: .date)), ("[$-409]h:mm AM/PM", .init(kind: .time)),
        ("[h]:mm", .init(kind: .duration)),
        (#"0.0" days""#, .init(width: 1)), ("[Red]0;dd", .init(width: 1)), ("General", .init()),
        (#"\0##"#, .init(zeroCount: 1)),
        ("000-00-0000", .init(width: 9)), ("00%", .init()), ("mmm", .init(kind: .date)),
    ])
    func formatCodesAreUnderstood(code: String, format: NumberFormat) {
        var read = NumberFormat(code: code)
        read.code = ""
        #expect(read == format)
    }

    @Test func titlesAndHeadersAreFoundAsInText() throws {
        let workbook = TestWorkbook(sheets: [
            TestWorkbook.rows([
                [], ["Report"], [], ["name", "size"], ["ash", "1"], [], ["elm", "2"], ["end"],
            ])
        ])
        let source = try open(workbook)
        #expect(
            try source.table() == [
                ["name", "size"], ["ash", "1"], ["", ""], ["elm", "2"], ["end", ""],
            ])
        #expect(source.summary.skippedLines == 3)
        #expect(source.status.warnings[0].message.contains("title row"))
        let chosen = try open(workbook) {
            $0.skippedLines = 4
            $0.footerLines = 1
            $0.hasHeader = false
        }
        #expect(try chosen.table() == [["ash", "1"], ["", ""], ["elm", "2"]])
    }

    @Test func aLongSheetIsReadWholeWhateverItsDimensionSays() throws {
        var workbook = TestWorkbook(sheets: [
            TestWorkbook.rows(
                [["n", "word"]] + (0..<30_000).map { ["\($0)", "w\($0)"] } + [["", "", "late"]])
        ])
        workbook.parts["xl/s1.xml"]?.replace(
            "<sheetData>", with: #"<dimension ref="A1"/><sheetData>"#)
        let records = try open(workbook).allRecords()
        #expect(records.dropLast() == (0..<30_000).map { ["\($0)", "w\($0)"] })
        #expect(records.last == ["", "", "late"])
    }

    @Test func theFirstVisibleSheetOpensAndHiddenOnesAreMarked() throws {
        var workbook = TestWorkbook(sheets: ["", TestWorkbook.rows([["a"], ["1"]])])
        workbook.parts["xl/workbook.xml"]?.replace(
            #"name="S1""#, with: #"name="S1" state="veryHidden""#)
        let source = try open(workbook)
        #expect(source.summary.table == "S2")
        #expect(source.status.tables == ["S1", "S2"])
        #expect(source.status.hiddenTables == ["S1"])
        #expect(failure { _ = try open(workbook) { $0.table = "S3" } }.contains("there are S1, S2"))
    }

    @Test func aSharedFormulaIsShownAsItIsInEachCell() throws {
        let data =
            #"<row><c><v>1</v></c><c><f t="shared" ref="B1:B2" si="0">A1*$A$1&amp;"A1"+SUM('S 2'!A:B,1:2)</f><v>1</v></c></row>"#
            + #"<row><c><v>2</v></c><c><f t="shared" si="0"/></c></row>"#
        let source = try open(TestWorkbook(sheets: [data])) { $0.hasHeader = false }
        #expect(try source.allRecords() == [["1", "1"], ["2", Field.awaiting.text]])
        #expect(
            source.table().formulas(of: RecordID(row: 1)) == [
                1: #"=A2*$A$1&"A1"+SUM('S 2'!A:B,2:3)"#
            ])
        #expect(
            source.status.warnings.map(\.message).joined().contains(
                "1 formula has no stored result"))
    }

    @Test func whatIsNotSafeToReadIsRefusedByName() throws {
        func refusal(_ bytes: [UInt8]) -> String {
            failure { _ = try TableSource.opening(bytes: bytes, named: "book.xlsx").allRecords() }
        }
        var workbook = TestWorkbook(sheets: [TestWorkbook.rows([["a"]])])
        #expect(refusal(try workbook.bytes().dropLast(100)).contains("cut short"))
        workbook.parts["xl/s1.xml"] =
            #"<!DOCTYPE a [<!ENTITY b SYSTEM "file:///etc/passwd">]><a>&b;</a>"#
        #expect(refusal(try workbook.bytes()).contains("entities"))
        workbook.parts["xl/s1.xml"] = "<a>" + String(repeating: " ", count: 20 << 20) + "</a>"
        #expect(refusal(try workbook.bytes()).contains("expands"))
        #expect(
            refusal(
                try TestWorkbook(sheets: [
                    #"<row r="2"><c><v>1</v></c></row><row r="1"><c><v>1</v></c></row>"#
                ]).bytes()
            ).contains("A1 is out of order"))
        #expect(
            refusal(
                try TestWorkbook(sheets: [
                    #"<row><c><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>"#
                ]).bytes()
            ).contains("stray"))
        #expect(
            refusal(try TestWorkbook(sheets: [#"<row><c t="s"><v>5</v></c></row>"#]).bytes())
                .contains("not there"))
    }

    private func openDocument(_ rows: String) throws -> [UInt8] {
        try TestWorkbook(parts: [
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml":
                #"<o:d><o:spreadsheet><t:table t:name="One">\#(rows)</t:table></o:spreadsheet></o:d>"#,
        ]).bytes()
    }

    @Test func anOpenDocumentSheetHasRepeatsCommentsAndFormulas() throws {
        let rows = """
            <t:table-row t:number-rows-repeated="2"><t:table-cell o:value-type="float" o:value="2.50" t:number-columns-repeated="2"/>\
            <t:table-cell><o:annotation><x:p>no</x:p></o:annotation><x:p>a<x:s x:c="2"/><x:span>b</x:span></x:p><x:p/></t:table-cell></t:table-row>\
            <t:table-row><t:table-cell t:formula="of:=SUM([.A1:.A2])" o:value-type="float" o:value="5"/><t:covered-table-cell/>\
            <t:table-cell o:value-type="time" o:time-value="PT36H05M00S"/></t:table-row>\
            <t:table-row t:number-rows-repeated="1048000"><t:table-cell t:number-columns-repeated="1024"/></t:table-row>
            """
        let file = try EditedFile(bytes: openDocument(rows), named: "a.ods") {
            $0.hasHeader = false
        }
        #expect(
            try file.table.cells() == [
                ["2.5", "2.5", "a  b\n"], ["2.5", "2.5", "a  b\n"], ["5", "", "36:05:00"],
            ])
        try file.set(0, 0, "3")
        #expect(
            try file.table.cells()[2][0] == Field.awaiting.text
                && file.table.formulas(of: RecordID(row: 2)) == [0: "=SUM(A1:A2)"])
        #expect(failure { try file.save() }.contains("under another name"))
        file.undoAll()
        try file.perform { try $0.deleting(RangeSet(0..<1)) }
        #expect(try file.table.cells()[1][0] == Field.awaiting.text)
    }

    @Test func aCopyOfAnOpenDocumentSheetKeepsItsTextsAndErrors() throws {
        let rows = """
            <t:table-row><t:table-cell><x:p>123</x:p></t:table-cell>\
            <t:table-cell o:value-type="string" c:value-type="error"><x:p>#N/A</x:p></t:table-cell></t:table-row>
            """
        let file = try EditedFile(bytes: openDocument(rows), named: "a.ods") {
            $0.hasHeader = false
        }
        let copy = file.folder.path + "/b.xlsx"
        try file.save { $0 = SaveRequest(to: FileLocation(copy), isInPlace: false, expecting: nil) }
        let sheet = try #require(
            try TestWorkbook.part(
                "xl/worksheets/sheet1.xml", in: Array(Data(contentsOf: URL(filePath: copy)))))
        #expect(sheet.contains("<t>123</t>"))
        #expect(sheet.contains(#"t="e"><v>#N/A</v>"#))
    }

    @Test func repeatsThatWouldFillTheDiskAreRefused() throws {
        let rows =
            #"<t:table-row t:number-rows-repeated="1000000"><t:table-cell t:number-columns-repeated="16000"><x:p>a</x:p></t:table-cell></t:table-row>"#
        #expect(
            failure { _ = try TableSource.opening(bytes: openDocument(rows), named: "a.ods") }
                .contains("expands"))
    }

    @Test(arguments: 0..<20) func aPartWithRandomFaultsIsReadOrRefused(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var workbook = TestWorkbook(sheets: [
            TestWorkbook.rows([["a", "b"], ["1", "=SUM(A1:A2,'S1'!$B:$B,T[[#This Row],[a]])→3"]])
        ])
        let pieces = try #require(workbook.parts["xl/s1.xml"]).split(
            separator: "\"", omittingEmptySubsequences: false)
        let odd: [Substring] = [
            "0", "99999999999999999999", "XFE1", "A0", "-1", "", "s", "shared", "A1048577",
        ]
        workbook.parts["xl/s1.xml"] = pieces.enumerated().map {
            $0 % 2 == 1 && random.oneIn(4) ? random.pick(odd) : $1
        }.joined(separator: "\"")
        let message = failure { _ = try open(workbook).allRecords() }
        #expect(message.isEmpty || message.hasPrefix("The workbook"))
    }
}

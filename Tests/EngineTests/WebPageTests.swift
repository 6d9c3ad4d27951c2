import Foundation
import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanTables
@testable import WorkbookFormat

extension TableSource {
    /// Every row of a sheet, with bars between its cells.
    static func sheetRows(_ bytes: some Sequence<UInt8>, table: String? = nil) throws -> [String] {
        let source = try opening(bytes: Array(bytes), named: "a.xls") { $0.table = table }
        try source.waitUntilCounted()
        let reader = try #require(source.reader as? SheetReader)
        return try (0..<reader.facts().rowCount).map {
            try reader.sheetRows(around: $0).cells(inRow: $0).joined(separator: "|")
        }
    }
}

struct WebPageTests {
    private static let table = "<table><tr><td>a<td>b<tr><td>1<td>2</table>"

    private func rows(_ page: String) throws -> [String] { try TableSource.sheetRows(page.utf8) }

    @Test(arguments: [
        "", "\u{FEFF}", "\r\n <meta charset=utf-8>", "<style>td {color: red}</style>",
        "<!-- x --><!DOCTYPE html><title>t</title>", "<?xml version=\"1.0\"?><html>", "<div>",
        "<script>document.write('<table><tr><td>x</td></tr></table>')</script>",
        "<html><body></body></html>", "<html><![if !x]><![endif]>\0",
    ])
    func whatComesBeforeATableIsNotShown(start: String) throws {
        #expect(try rows(start + Self.table) == ["a|b", "1|2"])
    }

    @Test func rowsNeedNoStartTagAndAPageMayStartWithText() throws {
        #expect(
            try rows(
                "Title<table><tr><td>a<td>b</tr><td>1</td><td>2</td></tr><td>3</td><td>4</td></TR></table>"
            ).suffix(3) == ["a|b", "1|2", "3|4"])
    }

    @Test(arguments: [
        ("<td> Tea\n &amp;\t<b>ca</b>ke&nbsp;", "Tea & cake"), ("<td>a<br>b<br>", "a\nb"),
        ("<td><span style='Display: none'>3</span>30", "30"),
        ("<td>40<sup>1</sup> m<sup>2</sup>", "40^1 m2"),
        ("<td>&#150;&euro;&#x1F331;", "–€🌱"), ("<td>1 < 2 & AT&T", "1 < 2 & AT&T"),
        ("<td>&nbsp007", "007"), (#"<td x:num="1234.567">1,234.57"#, "1234.567"),
        (#"<td x:num="0.25">25%"#, "0.25"), (#"<td x:num="420">00420"#, "00420"),
        (#"<td x:num="45352">03/01/2024"#, "03/01/2024"), (#"<td x:num="12.5">####"#, "12.5"),
        (#"<td class=d x:num="45352">1-Mar"#, "2024-03-01"),
        (#"<td style='mso-number-format:"Short Time"' x:num="0.75">6 PM"#, "18:00:00"),
        (#"<td x:str="'0012">0012"#, "0012"), ("<td x:str>12", "12"),
        ("<td><table><tr><td>in<td>side</table>", "in side"),
    ])
    func aCellGivesItsValue(cell: String, text: String) throws {
        let style = #"<style><!-- .d {mso-number-format:"d\\-mmm";} --></style>"#
        #expect(try rows("\(style)<table><tr><td>k\(cell)</table>") == ["k|" + text])
    }

    @Test func spansAreMergedCells() throws {
        let page = """
            <table><tr><th>town<th>day<th>n<tr><td rowspan=2>Alby<td>Mon<td>1<tr><td>Tue<td>2
            <tr><td colspan=2>Borne<td>5</table>
            """
        #expect(
            try TableSource.opening(page, named: "a.xls").allRecords()
                == [["Alby", "Mon", "1"], ["Alby", "Tue", "2"], ["Borne", "", "5"]])
    }

    @Test func aFootComesLastAndNoCellSpansGroups() throws {
        let page =
            "<table><thead><tr><td rowspan=9>a<td>b<tfoot><tr><td>e<td>f<tbody><tr><td>c<td>d</table>"
        #expect(try rows(page) == ["a|b", "c|d", "e|f"])
    }

    @Test func tablesAndTextLieUnderEachOther() throws {
        let page = "<h1>Bank</h1>March<table><tr><td>Menu<td>\(Self.table)\(Self.table)</table>End"
        #expect(
            try rows(page)
                == ["Bank", "March", "", "Menu", "", "a|b", "1|2", "", "a|b", "1|2", "", "End"])
    }

    @Test func cellsHaveTypesAsInDelimitedText() throws {
        let page = "<table><tr><td>zip<td>sum<tr><td>00420<td>1.234,50<tr><td>10001<td>2,25</table>"
        let types = try [page, "zip;sum\n00420;1.234,50\n10001;2,25\n"].map {
            try TableSource.opening($0, named: "a.xls").waitUntilCounted().columns.map(\.type)
        }
        #expect(types[0] == types[1])
    }

    @Test(arguments: [
        ("<meta charset=windows-1251>", String.Encoding.windowsCP1251, "Счёт"),
        ("<meta charset=iso-8859-1>", .windowsCP1252, "5 €"),
        ("<meta charset=iso-8859-1>", .utf8, "café"), ("<meta charset=utf-16>", .utf8, "café"),
        ("", .windowsCP1252, "Le café était fermé à côté"), ("\u{FEFF}", .utf16BigEndian, "Счёт"),
        ("", .utf16LittleEndian, "Счёт"),
    ])
    func theEncodingIsFound(start: String, encoding: String.Encoding, text: String) throws {
        let bytes = try #require("\(start)<table><tr><td>\(text)</table>".data(using: encoding))
        #expect(try TableSource.sheetRows(bytes) == [text])
    }

    @Test(arguments: [
        ("<html><p>Hello", "a web page"), ("<html><frameset><frame src=a.htm>", "other files"),
        ("<html>" + String(repeating: "<div>", count: 3000), "nested"),
        (String(repeating: "<table><tr><td>", count: 100), "nested"),
        ("<table><tr>" + String(repeating: "<td colspan=1000>", count: 20), "at most"),
    ])
    func aPageIsRefusedByName(page: String, reason: String) {
        #expect(failure { _ = try rows(page) }.contains(reason))
    }

    @Test func aCopyStoresNumbersAsNumbers() throws {
        let file = try EditedFile(Self.table, named: "a.xls")
        let copy = file.folder.path + "/b.xlsx"
        try file.save { $0 = SaveRequest(to: FileLocation(copy), isInPlace: false, expecting: nil) }
        let bytes = try Array(Data(contentsOf: URL(filePath: copy)))
        #expect(
            try TestWorkbook.part("xl/worksheets/sheet1.xml", in: bytes)?.contains("<v>2</v>")
                == true)
    }

    @Test func aPageThatIsCutShortSaysSo() throws {
        let source = try TableSource.opening(String(Self.table.dropLast(8)), named: "a.xls")
        #expect(
            try source.waitUntilCounted().warnings.contains { $0.message.contains("cut short") })
    }

    @Test func delimitedTextMayStartWithMarkup() throws {
        #expect(
            try TableSource.opening("<b>a</b>,n\n\(Self.table),2\n").names == ["<b>a</b>", "n"])
    }

    @Test func anArchiveHasASheetForEachOfExcels() throws {
        let list = [("Hid", 0), ("R&amp;D", 1), ("Two", 2), ("Gone", 3)].map {
            "<x:ExcelWorksheet><x:Name>\($0)</x:Name><x:WorksheetSource HRef=3D\"f/\($1).htm\"/></x:ExcelWorksheet>"
        }
        let parts = [
            ("a.htm", "quoted-printable", "<!--\(list.joined(separator: "=\r\n"))--><frameset>"),
            ("f/0.htm", "8bit", "<!--<x:Visible>SheetHidden</x:Visible>-->" + Self.table),
            ("f/1.htm", "quoted-printable", Self.table.replacing(">1", with: ">caf=\r\n=E9")),
            ("f/2.htm", "base64", Data(Self.table.utf8).base64EncodedString()),
            ("f/tabstrip.htm", "8bit", Self.table),
        ].map {
            "--b\r\nContent-Location: file:///C:/\($0)\r\nContent-Transfer-Encoding: \($1)\r\n"
                + "Content-Type: text/html; charset=\"windows-1252\"\r\n\r\n\($2)\r\n"
        }
        let archive =
            "MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=\"b\"\r\n\r\n"
            + parts.joined() + "--b--\r\n"
        #expect(
            try TableSource.opening(archive, named: "a.xls").waitUntilCounted().tables
                == ["Hid", "R&D", "Two", "Gone"])
        #expect(try rows(archive) == ["a|b", "café|2"])
        #expect(try TableSource.sheetRows(archive.utf8, table: "Two") == ["a|b", "1|2"])
        #expect(
            failure { _ = try TableSource.sheetRows(archive.utf8, table: "Gone") }.contains(
                "other files"))
    }
}

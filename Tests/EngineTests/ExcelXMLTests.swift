import Foundation
import RowanExecution
import RowanFormatKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanSupport
@testable import RowanTables
@testable import WorkbookFormat

struct ExcelXMLTests {
    private static let row =
        #"<Row><Cell><Data ss:Type="String">é</Data></Cell><Cell><Data ss:Type="Number">1</Data></Cell></Row>"#

    private func workbook(_ rows: String, format: String = "General", before: String = "") -> String
    {
        """
        <?xml version="1.0" encoding="UTF-8"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">
        <Styles><Style ss:ID="p"><NumberFormat ss:Format="\(format)"/></Style><Style ss:ID="s" ss:Parent="p"/></Styles>
        \(before)<Worksheet ss:Name="One"><Table>\(rows)</Table></Worksheet></Workbook>
        """
    }

    @Test(arguments: [
        ("Number", "0.10000000000000001", "Percent", "0.1"), ("Number", "420", "00000", "00420"),
        ("Number", "12345678901234567890", "General", "12345678901234567890"),
        ("Number", "45352", "Short Date", "2024-03-01"), ("Number", "2.5", "Currency", "2.5"),
        ("DateTime", "2024-03-01T00:00:00.000", "Short Date", "2024-03-01"),
        ("DateTime", "2024-03-01T18:00:00.000", "General", "2024-03-01T18:00:00"),
        ("DateTime", "1899-12-31T07:30:00.000", "Short Time", "07:30:00"),
        ("DateTime", "1900-01-01T06:00:00.000", "[h]:mm", "30:00:00"),
        ("Boolean", "0", "General", "FALSE"), ("Error", "#N/A", "General", "#N/A"),
        ("String", "<B>a</B>&#10;<Font>b</Font>", "General", "a\nb"),
    ])
    func aCellGivesItsValue(type: String, stored: String, format: String, text: String) throws {
        let row = """
            <Row><Cell ss:StyleID="s"><ss:Data ss:Type="\(type)">\(stored)</ss:Data>
            <Comment><ss:Data>note</ss:Data></Comment></Cell></Row>
            """
        #expect(try TableSource.sheetRows(workbook(row, format: format).utf8) == [text])
    }

    @Test func indicesAndMergesPlaceTheCells() throws {
        let data = #"<Data ss:Type="Number">1</Data></Cell>"#
        let text = workbook(
            """
            <Row><Cell ss:MergeAcross="1">\(data)<Cell ss:MergeDown="1">\(data)</Row>
            <Row ss:Index="3"><Cell ss:Index="2">\(data)</Row>
            """)
        #expect(try TableSource.sheetRows(text.utf8) == ["1||1", "", "|1"])
        let reader = try #require(TableSource.opening(text).reader as? SheetReader)
        #expect(try reader.facts().mergedRanges.map(\.description) == ["A1:B1", "C1:C2"])
    }

    @Test func aHiddenSheetIsPassedOver() throws {
        let hidden = """
            <Worksheet ss:Name="Old"><Table>\(Self.row + Self.row)</Table>
            <WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet>
            """
        let source = try TableSource.opening(workbook(Self.row, before: hidden))
        #expect(source.summary.table == "One")
        #expect(try source.waitUntilCounted().hiddenTables == ["Old"])
    }

    @Test(arguments: [("\r\n ", String.Encoding.utf8), ("\u{FEFF}\n", .utf16LittleEndian)])
    func theDeclarationMayBeLateOrUntrue(start: String, encoding: String.Encoding) throws {
        let bytes = try #require((start + workbook(Self.row)).data(using: encoding))
        #expect(try TableSource.sheetRows(bytes) == ["é|1"])
    }

    @Test(arguments: [
        ("=SUM(R[-3]C:R[-1]C)", "SUM(B2:B4)"), ("=ROUND(RC[-1]*R1C3,2)", "ROUND(A5*$C$1,2)"),
        (#"='R C'!RC&"RC"&COUNT(C[1])&Rate"#, #"'R C'!B5&"RC"&COUNT(C:C)&Rate"#),
    ])
    func formulasAreRespelled(stored: String, text: String) {
        #expect(RowColumnNotation.formula(stored, at: CellAddress(row: 4, column: 1)) == text)
    }

    @Test func entitiesAreRefused() {
        let text = workbook(Self.row).replacing("?><", with: "?><!DOCTYPE Workbook><")
        #expect(failure { _ = try TableSource.opening(text) }.contains("document type"))
    }
}

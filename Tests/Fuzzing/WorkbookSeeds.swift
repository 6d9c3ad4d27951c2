import RowanFormatKit
import RowanTables

/// Small workbooks that use most of what their parsers know.
enum WorkbookSeeds {
    private static let links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    static let formula =
        #"=SUMIF('a b'!$A$1:B2,"x""",T[[#This Row],[n]])+[1]S!C:C+[$S.A1:.B2]+R[-1]C2:RC[3]+#REF!"#
    static let numberFormat = #"[>=100][$-409]"0"000\-00_);[h]:mm:ss.0 AM/PM;d/m/yy;@"#

    static let excel: KeyValuePairs<String, String> = [
        "_rels/.rels": """
        <Relationships><Relationship Id="r" Type="\(links)/officeDocument" Target="xl/workbook.xml"/></Relationships>
        """,
        "xl/workbook.xml": """
        <workbook><workbookPr date1904="0"/><sheets><sheet name="S" r:id="r" state="visible"/></sheets>
        <definedNames><definedName name="n">S!$B$2:$B$3</definedName></definedNames>
        <calcPr calcMode="manual" fullCalcOnLoad="1"/></workbook>
        """,
        "xl/_rels/workbook.xml.rels": """
        <Relationships><Relationship Id="r" Type="\(links)/worksheet" Target="../xl/s.xml"/></Relationships>
        """,
        "xl/_rels/s.xml.rels": """
        <Relationships><Relationship Id="r" Type="\(links)/table" Target="/xl/t.xml"/></Relationships>
        """,
        "xl/t.xml": """
        <table displayName="T" ref="A1:B4" headerRowCount="1" totalsRowCount="1"><tableColumn name="a"/><tableColumn name="b"/></table>
        """,
        "xl/sharedStrings.xml":
            "<sst><si><t>a_x000A_</t></si><si><r><t>b</t></r><rPh><t>c</t></rPh></si></sst>",
        "xl/styles.xml": """
        <styleSheet><numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>
        """,
        "xl/s.xml": """
        <worksheet><cols><col min="1" max="2" style="1"/></cols><sheetData>
        <row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>b</t></is></c></row>
        <row><c s="1"><v>45352.5</v></c><c s="2"><f t="shared" ref="B2:B3" si="0">A2+n</f><v>1.5</v></c></row>
        <row r="3"><c t="d"><v>2024-03-01T10:00:00</v></c><c r="B3"><f t="shared" si="0"/><v>0</v></c></row>
        <row><c t="b"><v>1</v></c><c><f>SUM(B2:B3,T[b])</f></c><c t="e"><f t="array" ref="C4:C5">B2:B3</f><v>#N/A</v></c></row>
        </sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells></worksheet>
        """,
    ]

    static let openDocument: KeyValuePairs<String, String> = [
        "styles.xml": """
        <styles><number-style name="n"><number min-integer-digits="5"/></number-style>
        <date-style name="d"><hours/></date-style><style name="c" data-style-name="n" parent-style-name="Default"/>
        <style name="h"><table-properties display="false"/></style></styles>
        """,
        "content.xml": """
        <document><table name="S"><table-column number-columns-repeated="2" default-cell-style-name="c"/>
        <table-row><table-cell value-type="string"><p>a<s c="2"/>b<tab/></p><p>c</p></table-cell><table-cell><p>d</p></table-cell></table-row>
        <table-row number-rows-repeated="2"><table-cell value-type="date" date-value="2024-03-01" number-rows-spanned="2" number-columns-spanned="1"/>
        <table-cell value-type="float" value="1.5" number-columns-repeated="2"/></table-row>
        <table-row><table-cell value-type="time" time-value="-PT10H30M1.5S"/>
        <table-cell formula="of:=SUM([.B2:.B3])" number-matrix-rows-spanned="1" number-matrix-columns-spanned="2"/></table-row>
        </table><named-range name="n" cell-range-address="$S.A1:.B2"/></document>
        """,
    ]

    static let excelXML = """
        <?xml version="1.0" encoding="windows-1252"?><Workbook><Styles><Style ID="t" Parent="Default"><NumberFormat Format="[h]:mm"/></Style></Styles>
        <Names><NamedRange Name="n" RefersTo="=S!R1C1:R2C2"/></Names><Worksheet Name="S"><Table><Column Index="2" Span="1" StyleID="t"/>
        <Row><Cell MergeAcross="1"><Data Type="String">a<B>b</B></Data></Cell></Row>
        <Row Index="3" Span="0"><Cell MergeDown="1"><Data Type="Boolean">1</Data></Cell><Cell><Data Type="DateTime">1900-01-01T06:00:00.000</Data></Cell></Row>
        <Row><Cell Index="2" ArrayRange="RC:R[1]C" Formula="=SUM(R[-2]C:R[-1]C)"><Data Type="Number">1.5</Data></Cell></Row>
        </Table><WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet></Workbook>
        """

    static let page = #"""
        <meta charset="gb2312"><style>.d {mso-number-format:"d\/m\0022x\0022";}</style><h1>a&nbsp;&#150;</h1>
        <table><tr><td><table><caption>b</caption><thead><tr><th colspan=2>c<br>d<tfoot><tr><td>e<td x:num="3" x:fmla="=SUM(B2:B3)">3
        <tbody><tr><td rowspan=2 class=d x:num="45352">f<td x:str="'01">01<tr><td><pre>2</pre></table></table><script>"<td>"</script>
        """#

    static let archive = """
        MIME-Version: 1.0
        Content-Type: multipart/related;
         boundary="b"

        --b
        Content-Type: text/html; charset="us-ascii"
        Content-Transfer-Encoding: quoted-printable

        <!--<x:ExcelWorksheet><x:Name>S&amp;</x:Name><x:WorksheetSource HRef=3D"f/s%31.htm"/>=
        </x:ExcelWorksheet>--><frameset><frame></frameset>
        --b
        Content-Location: file:///f/s1.htm
        Content-Type: text/html
        Content-Transfer-Encoding: base64

        PHRhYmxlPjx0cj48dGQ+YTx0ZD5iPHRyPjx0ZD4xPHRkPjI8L3RhYmxlPg==
        --b--
        """
}

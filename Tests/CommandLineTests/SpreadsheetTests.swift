import Foundation
import TestSupport
import Testing

/// Rowan against LibreOffice and openpyxl.
@Suite(.serialized)
struct SpreadsheetTests {
    private let folder: TemporaryFolder
    private var book: String { folder.path + "/book.xlsx" }

    init() throws {
        folder = try TemporaryFolder()
        _ = try python(
            """
            book = openpyxl.Workbook()
            sheet = book.active
            sheet.title = "Sales"
            for row in [["Spring"], [], ["zip", "day", "cost", "twice", "paid", "name"]]: sheet.append(row)
            for n in range(1, 400):
                sheet.append([n, datetime.datetime(2024, 3, 1) + datetime.timedelta(n), n / 4, f"=C{n + 3}*2", n % 2 == 0, f'=IF(E{n + 3},"größer","東京")&A{n + 3}'])
                sheet.cell(n + 3, 1).number_format = "00000"
                sheet.cell(n + 3, 2).number_format = "dd/mm/yyyy"
            book.create_sheet("Sum").append(["all", "=SUM(Sales!D:D)"])
            texts = book.create_sheet("Texts")
            for n in range(300): texts.append([f"{n} " + "é東"[n % 2] * 90])
            texts.sheet_state = "hidden"
            book.save(sys.argv[1])
            """)
    }

    private func python(_ program: String) throws -> String {
        let run = try Program([
            "/usr/bin/python3", "-c", "import datetime, openpyxl, sys\n" + program, book,
        ])
        try #require(run.status == 0, "\(run.errors)")
        return run.output
    }

    /// LibreOffice calculates the workbook, and saves it in another folder.
    private func resave(_ file: String, as ending: String) throws -> String {
        let output = folder.path + "/" + UUID().uuidString
        _ = try Program([
            "soffice", "-env:UserInstallation=file://\(folder.path)/office", "--headless",
            "--convert-to", ending, "--outdir", output, file,
        ])
        return output + "/book." + ending
    }

    @Test func anOldWorkbookWhoseStructureIsProtectedOpens() throws {
        let rows = (0..<200).map {
            "<table:table-row><table:table-cell><text:p>name \($0)</text:p></table:table-cell></table:table-row>"
        }
        let spaces = ["office", "table", "text"].map {
            "xmlns:\($0)='urn:oasis:names:tc:opendocument:xmlns:\($0):1.0'"
        }
        let flat = try folder.write(
            """
            <?xml version="1.0"?><office:document \(spaces.joined(separator: " ")) \
            office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body>\
            <office:spreadsheet table:structure-protected="true"><table:table table:name="S">\(rows.joined())</table:table>\
            </office:spreadsheet></office:body></office:document>
            """, to: "book.fods")
        let old = try resave(flat, as: "xls")
        #expect(
            try Data(contentsOf: URL(filePath: old)).firstRange(of: Data("name 199".utf8)) == nil)
        #expect(try rowan("export", old).output.hasSuffix("name 198\r\nname 199\r\n"))
    }

    @Test func everyKindOfWorkbookReadsTheSame() throws {
        let readings = try ["xlsx", "ods", "xls"].map { ending in
            let file = try resave(book, as: ending)
            #expect(
                try rowan("info", file).output.replacing(/\s/, with: "").contains(
                    #""hiddenTables":["Texts"]"#))
            return try ["Sales", "Sum", "Texts"].map {
                try rowan("export", file, "--table", $0).output
            }
        }
        #expect(
            readings[0][0].hasPrefix(
                "zip,day,cost,twice,paid,name\r\n00001,2024-03-02,0.25,0.5,FALSE,東京1\r\n"))
        #expect(readings[1] == readings[0])
        #expect(readings[2] == readings[0])
    }

    @Test func aSpreadsheetShowsTheRightTotalAfterAnEdit() throws {
        let calculated = try resave(book, as: "xlsx")
        #expect(try rowan("export", calculated, "--table", "Sum").output == "all,39900\r\n")
        #expect(
            try rowan(
                "edit", calculated, "--set", "1:cost=100.25", "--compute", "half=cost / 2", "-o",
                book
            ).status == 0)
        #expect(
            try python(
                "print([c.value for c in openpyxl.load_workbook(sys.argv[1])['Sales'][4]][2::4])")
                == "[100.25, 50.125]\n")
        #expect(
            try rowan("export", book, "--table", "Sum").output == "all,40100\r\n")
        #expect(
            try rowan("export", resave(book, as: "ods"), "--table", "Sum").output == "all,40100\r\n"
        )
    }

    @Test func anExportHasRealValuesAndKeepsCodesAsText() throws {
        let text = try folder.write(
            "zip,id,sum,day,note\n00420,12345678901234567890,\"1,200.50\",27/01/2024,=1+1\n")
        #expect(try rowan("export", text, "--to", "xlsx", "-o", book).status == 0)
        let output = try python(
            "sheet = openpyxl.load_workbook(sys.argv[1]).active\nprint(sheet.freeze_panes, *(f'{c.data_type}:{c.value}' for c in sheet[2]))"
        )
        #expect(
            output == "A2 s:00420 s:12345678901234567890 n:1200.5 d:2024-01-27 00:00:00 s:=1+1\n")
    }

    @Test func anExportPastASheetsLimitsIsRefused() throws {
        let tall = try folder.write("n\n" + String(repeating: "1\n", count: 1 << 20))
        #expect(try rowan("export", tall, "-o", book).errors.contains("at most 1,048,576 rows"))
        #expect(
            try rowan(
                "export", folder.write("a\n" + String(repeating: "x", count: 40_000)), "-o", book
            ).errors.contains("32,767 characters (cell A2)"))
    }
}

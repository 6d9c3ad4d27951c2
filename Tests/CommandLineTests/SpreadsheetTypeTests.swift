import Foundation
import TestSupport
import Testing

/// What is text stays text and what is a value stays one, as openpyxl reads the saved workbook.
struct SpreadsheetTypeTests {
    private let folder: TemporaryFolder
    private var book: String { folder.path + "/book.xlsx" }
    private var copy: String { folder.path + "/copy.xlsx" }

    init() throws { folder = try TemporaryFolder() }

    private func python(_ program: String, _ file: String) throws -> String {
        let run = try Program(["/usr/bin/python3", "-c", "import openpyxl, sys\n" + program, file])
        try #require(run.status == 0, "\(run.errors)")
        return run.output
    }

    private func makeBook(_ rows: String) throws {
        _ = try python(
            "book = openpyxl.Workbook()\nfor row in \(rows): book.active.append(row)\nbook.save(sys.argv[1])",
            book)
    }

    /// The cells below the header, each with its type.
    private func cells(of file: String) throws -> String {
        try python(
            """
            for row in openpyxl.load_workbook(sys.argv[1]).active.iter_rows(min_row=2):
                print(*(f'{cell.data_type}:{cell.value}' for cell in row))
            """, file)
    }

    @Test func aCopyOfASheetStoresEachCellAsItWas() throws {
        try makeBook(
            """
            [['well', 'price', 'day', 'paid', 'mixed', 'note'],
             ['12E3', '1.50', '2024-03-01', 'TRUE', 5, 'a'],
             ['7E2', '20', '2024-03-02', 'FALSE', '6', 1234567890123456],
             [12000, '3', '2024-03-03', True, '#N/A', 2.5]]
            """)
        #expect(try rowan("export", book, "--header", "-o", copy).status == 0)
        #expect(try cells(of: copy) == cells(of: book))
    }

    @Test func codesInASheetAreTextInOtherFormatsToo() throws {
        try makeBook("[['well'], ['12E3'], ['7E2']]")
        #expect(
            try rowan("export", book, "--to", "jsonl").output
                == "{\"well\":\"12E3\"}\n{\"well\":\"7E2\"}\n")
    }

    @Test func aCodeAmongASheetsNumbersIsNotAddedUp() throws {
        try makeBook("[['well'], [1001], ['12E3']]")
        #expect(try rowan("pivot", book, "--total", "sum:well").output == "sum(well)\r\n1001\r\n")
    }

    @Test func aCodeAmongNumbersIsAStringInJSON() throws {
        let text = try folder.write("well\n1\n2\n3\n4\n12E3\n")
        #expect(
            try rowan("export", text, "--to", "jsonl").output.hasSuffix("4}\n{\"well\":\"12E3\"}\n")
        )
    }

    @Test func cellsThatAreMarkedAsTextStayTextInParquet() throws {
        try makeBook("[['version', 'n'], ['1.1', 1.5], ['1.10', 2]]")
        let json = try folder.write(#"[{"version": "1.1", "n": 1.5}, {"version": "1.10", "n": 2}]"#)
        for (source, name) in [(book, "/a.parquet"), (json, "/b.parquet")] {
            #expect(try rowan("export", source, "-o", folder.path + name).status == 0)
            #expect(
                try rowan("export", folder.path + name).output
                    == "version,n\r\n1.1,1.5\r\n1.10,2.0\r\n")
        }
    }

    @Test func aCodeInTextIsNotTakenForAnExponent() throws {
        let text = try folder.write("well,size\n12E3,1.5E3\n7e2,1e-05\n")
        #expect(try rowan("export", text, "-o", copy).status == 0)
        #expect(try cells(of: copy) == "s:12E3 n:1500\ns:7e2 n:1e-05\n")
    }

    @Test func stringsOfJSONStayTextAndItsNumbersStayNumbers() throws {
        let json = try folder.write(#"[{"id": "123", "size": 1e5, "day": "2024-03-01"}]"#)
        #expect(try rowan("export", json, "-o", copy).status == 0)
        #expect(try cells(of: copy) == "s:123 n:100000 d:2024-03-01 00:00:00\n")
    }

    @Test func aTypedCodeStaysTextAndSoDoDigitsInAColumnOfText() throws {
        try makeBook("[['size', 2024], [1, '10'], [2, '20']]")
        let edit = try rowan(
            "edit", book, "--header", "--set", "1:size=12E3", "--set", "1:2024=30")
        #expect(edit.status == 0)
        #expect(try cells(of: book) == "s:12E3 s:30\nn:2 s:20\n")
    }

    @Test func theFormulasThatXlwtWritesHaveNoResults() throws {
        let old = folder.path + "/book.xls"
        _ = try python(
            """
            import xlwt
            book = xlwt.Workbook()
            sheet = book.add_sheet('S')
            for row, cells in enumerate([['n', 'twice'], [2, xlwt.Formula('A2*2')]]):
                for column, cell in enumerate(cells): sheet.write(row, column, cell)
            book.save(sys.argv[1])
            """, old)
        #expect(try rowan("export", old).output == "n,twice\r\n2,(awaiting recalculation)\r\n")
    }
}

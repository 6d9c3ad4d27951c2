import Foundation
import TestSupport
import Testing

/// Reports are read back by poppler and openpyxl.
struct ReportTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    private func report(_ arguments: [String], named name: String) throws -> String {
        let file = folder.path + "/" + name
        let run = try rowan(arguments + ["--report", file])
        try #require(run.status == 0 && run.output.isEmpty, "\(run.errors)")
        return file
    }

    /// Each page's text, with single spaces between its words.
    private func pages(of file: String) throws -> [String] {
        try Program(["pdftotext", "-layout", file, "-"]).output.split(separator: "\u{C}").map {
            $0.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        }
    }

    @Test func eachPageHasTheHeaderAndItsNumberAndTheLastHasTheTotals() throws {
        let file = try folder.write(
            "zip,year,amount\n" + (1...150).map { "00\(100 + $0),2024,\($0)\n" }.joined())
        let pages = try pages(
            of: report(
                ["export", file, "--where", "amount > 10", "--title", "<b>Costs</b>"],
                named: "a.pdf"))
        try #require(pages.count > 1)
        #expect(pages[0].hasPrefix("<b>Costs</b> amount > 10 zip year amount 00111 2024 11"))
        for (number, page) in zip(1..., pages) {
            #expect(page.contains("zip year amount"))
            #expect(page.hasSuffix("Page \(number) of \(pages.count)"))
        }
        #expect(pages.joined().matches(of: /00\d{3} 2024/).count == 140)
        #expect(pages.last?.contains("00250 2024 150 Total 11,270") == true)
    }

    @Test func aWideTableContinuesWithItsFirstColumn() throws {
        let names = (1...60).map { "column\($0)" }
        let file = try folder.write(
            "name," + names.joined(separator: ",") + "\nash,"
                + names.map { "in-" + $0 }.joined(separator: ",") + "\nelm"
                + String(repeating: ",x", count: 60) + "\n")
        let pages = try pages(of: report(["export", file, "--header"], named: "a.pdf"))
        #expect(pages.count > 1)
        #expect(pages.allSatisfy { $0.contains("ash in-") })
        #expect(pages.joined().matches(of: /in-column\d+/).count == 60)
    }

    @Test func aPivotsWorkbookHasFormatsTotalsAChartAndTextAsText() throws {
        let file = try folder.write(
            "shop,day,amount\n=1+1,2024-01-02,1500.5\nelm,2024-03-01,2\nelm,2025-03-01,4\n")
        let book = try report(
            ["pivot", file, "--by", "shop", "--across", "day:year", "--total", "sum:amount"],
            named: "a.xlsx")
        let found = try OrderBook.python(
            """
            sheet = openpyxl.load_workbook(sys.argv[1]).active
            values = openpyxl.load_workbook(sys.argv[1], data_only=True).active
            for row in values.values:
                if any(row): print(*[cell for cell in row if cell is not None])
            print([cell.data_type for cell in sheet["A"] if cell.value == "=1+1"], len(sheet._charts[0].series), sheet.cell(sheet.max_row, 2).number_format)
            """, [book])
        #expect(
            found
                == "Amount by shop and year\nShop 2024 2025 Total\n=1+1 1500.5 1500.5\nelm 2 4 6\nTotal 1502.5 4 1506.5\n['s'] 2 #,##0.0\n"
        )
    }

    @Test func mixedCurrenciesKeepTheirSignsAndSmallMeansTheirDigits() throws {
        let file = try folder.write("who,amount,rate\na,$10.00,0.0012\nb,€20.00,0.0032\n")
        #expect(
            try pages(of: report(["export", file], named: "a.pdf"))[0].contains(
                /a \$10.00 0.0012 b €20.00 0.0032 \d{4}-\d\d-\d\d Page/))
        let totals = try report(
            ["pivot", file, "--by", "who", "--total", "sum:amount"], named: "c.pdf")
        #expect(try pages(of: totals)[0].contains("the amounts have different units"))
        let book = try report(["export", file], named: "a.xlsx")
        #expect(try rowan(["export", book]).output.contains("€20.00"))
        #expect(
            try pages(
                of: report(["pivot", file, "--by", "who", "--total", "mean:rate"], named: "b.pdf"))[
                    0
                ].contains("a 0.0012 b 0.0032 Total 0.0022"))
    }

    @Test func aReportNeverReplacesItsSource() throws {
        let book = try folder.write(OrderBook.bytes, to: "book.xlsx")
        #expect(try rowan(["export", book, "--report", book]).status != 0)
        #expect(try Array(Data(contentsOf: URL(filePath: book))) == OrderBook.bytes)
    }

    @Test func bandsAndTheEmptyGroupHaveTitles() throws {
        let file = try folder.write("shop,age,amount\nash,34,1\nash,41,2\n,35,4\n")
        let text = try pages(
            of: report(
                ["pivot", file, "--by", "shop", "--by", "age:10", "--total", "sum:amount"],
                named: "a.pdf"))[0]
        #expect(text.contains("Shop Age Amount ash 30–39 1 ash 40–49 2 (Empty) 30–39 4 Total 7"))
    }
}

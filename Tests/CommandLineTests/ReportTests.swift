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

    @Test func aRareCurrencyFarDownIsNotTakenForTheUsualOne() throws {
        let file = try folder.write(
            "who,amount\n" + String(repeating: "a,$10.00\n", count: 5000) + "c,€10.00\n"
                + String(repeating: "a,$10.00\n", count: 5))
        for total in ["sum:amount", "max:amount", "median:amount"] {
            #expect(
                try rowan("pivot", file, "--by", "who", "--total", total).errors.contains(
                    "different units ($, €)"))
        }
        let sums = try report(
            ["pivot", file, "--by", "who", "--total", "sum:amount"], named: "a.pdf")
        #expect(try pages(of: sums)[0].contains("a 50,050.00 c 10.00 Total 50,060.00"))
        let euros = try report(["export", file, "--where", "who = c"], named: "b.pdf")
        #expect(try pages(of: euros)[0].contains("c €10.00 Total €10.00"))
    }

    @Test func aWorkbooksFormatsGiveItsTotalsTheirPlacesAndMayMixCurrencies() throws {
        let book = folder.path + "/book.xlsx"
        _ = try OrderBook.python(
            """
            book = openpyxl.Workbook()
            sheet = book.active
            for row in [["shop", "cost", "fee"], ["ash", 1.5, 1], ["ash", 2, 2], ["elm", 4, 7]]: sheet.append(row)
            for cell in ["B2", "B3", "B4", "C2", "C3"]: sheet[cell].number_format = '"$"#,##0.00'
            sheet["C4"].number_format = '#,##0.00 "€"'
            book.save(sys.argv[1])
            """, [book])
        let totals = try report(
            ["pivot", book, "--by", "shop", "--total", "sum:cost", "--total", "sum:fee"],
            named: "a.pdf")
        #expect(try pages(of: totals)[0].contains("ash $3.50 3 elm $4.00 7 Total $7.50 10"))
        #expect(try pages(of: totals)[0].contains("different units ($, €)"))
        #expect(
            try pages(of: report(["export", book], named: "b.pdf"))[0].contains(
                /elm \$4.00 7.00 € Total \$7.50 \d{4}-/))
        let formats = try OrderBook.python(
            "for cell in openpyxl.load_workbook(sys.argv[1]).active['C']: isinstance(cell.value, int) and print(cell.value, cell.number_format)",
            [report(["export", book], named: "c.xlsx")])
        #expect(formats == "1 \"$\"#,##0.00\n2 \"$\"#,##0.00\n7 #,##0.00 \"€\"\n")
    }

    @Test func aSectionsHeadingStandsOnEachOfItsPages() throws {
        let file = try folder.write(
            "shop,n\n" + (1...70).map { "\($0 == 1 ? "elm" : "ash"),\($0)\n" }.joined())
        let pages = try pages(of: report(["export", file, "--group", "shop"], named: "a.pdf"))
        try #require(pages.count == 2)
        #expect(pages[0].contains("shop n ash · 69 rows ash 2 "))
        #expect(pages[1].hasPrefix("shop n ash · 69 rows ash "))
        #expect(pages[1].contains("ash 70 elm · 1 row elm 1 Total"))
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

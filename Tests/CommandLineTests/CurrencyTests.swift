import Foundation
import TestSupport
import Testing

/// An amount never takes on a currency that it did not have.
struct CurrencyTests {
    private static let euros = #"#,##0.00 "€""#
    private static let dollars = ##""$"#,##0.00"##

    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    private func workbook(_ name: String, shop: String, format: String) throws -> String {
        let path = folder.path + "/" + name
        _ = try OrderBook.python(
            """
            book = openpyxl.Workbook()
            for row in [["shop", "cost"], [sys.argv[2], 1.5], [sys.argv[2], -4]]: book.active.append(row)
            for cell in ["B2", "B3"]: book.active[cell].number_format = sys.argv[3]
            book.save(sys.argv[1])
            """, [path, shop, format])
        return path
    }

    private func costs(in book: String) throws -> String {
        try OrderBook.python(
            "print([cell.value for cell in openpyxl.load_workbook(sys.argv[1]).active['B']][1:])",
            [book]
        ).trimmingCharacters(in: .newlines)
    }

    /// The report's text, with single spaces between its words.
    private func printed(_ arguments: String...) throws -> String {
        let elsewhere = try TemporaryFolder()
        let file = elsewhere.path + "/report.pdf"
        let run = try rowan(arguments + ["--report", file])
        try #require(run.status == 0, "\(run.errors)")
        return try withExtendedLifetime(elsewhere) { try pages(of: file).joined(separator: " ") }
    }

    private func totals(of table: String) throws -> String {
        try printed("pivot", table, "--by", "shop", "--total", "sum:cost")
    }

    @Test func dollarsAppendedToAWorkbookOfEurosStayDollars() throws {
        let sources = [
            try workbook("b.xlsx", shop: "elm", format: Self.dollars),
            try folder.write("shop,cost\nelm,$1.5\nelm,-$4\n", to: "b.csv"),
        ]
        for source in sources {
            let book = try workbook("a.xlsx", shop: "ash", format: Self.euros)
            let run = try rowan("edit", book, "--append", source)
            #expect(run.errors.contains("cell B4 is stored as text"))
            #expect(try costs(in: book) == "[1.5, -4, '$1.5', '-$4']")
            #expect(try totals(of: book).contains("different units ($, €)"))
        }
    }

    @Test func eurosAppendedToAWorkbookOfEurosAreNumbers() throws {
        let book = try workbook("a.xlsx", shop: "ash", format: Self.euros)
        let run = try rowan(
            "edit", book, "--append", workbook("b.xlsx", shop: "elm", format: "[$€-407]0.00"))
        #expect(run.status == 0)
        #expect(try costs(in: book) == "[1.5, -4, 1.5, -4]")
    }

    @Test func aWorkbooksDollarsAreWrittenOutOnlyAmongOtherUnits() throws {
        let book = try workbook("b.xlsx", shop: "elm", format: Self.dollars)
        for (cost, added) in [("€2.50", "elm,$1.5\nelm,-$4\n"), ("2.50", "elm,1.5\nelm,-4\n")] {
            let start = "shop,cost\nash,\(cost)\nash,\(cost)\n"
            let file = try folder.write(start, to: "a.csv")
            _ = try rowan("edit", file, "--append", book)
            #expect(try String(contentsOfFile: file, encoding: .utf8) == start + added)
        }
    }

    @Test func severalCurrenciesAreWrittenOutAmongPlainNumbersToo() throws {
        _ = try workbook("a.xlsx", shop: "ash", format: Self.dollars)
        _ = try workbook("b.xlsx", shop: "elm", format: Self.euros)
        let elsewhere = try TemporaryFolder()
        let file = try elsewhere.write("shop,cost\noak,2.5\n")
        _ = try rowan("edit", file, "--append", folder.path)
        #expect(
            try String(contentsOfFile: file, encoding: .utf8)
                == "shop,cost\noak,2.5\nash,$1.5\nash,-$4\nelm,1.5 €\nelm,-4 €\n")
    }

    @Test func aFolderOfWorkbooksKeepsTheirCurrencies() throws {
        _ = try workbook("a.xlsx", shop: "ash", format: Self.dollars)
        _ = try workbook("b.xlsx", shop: "elm", format: Self.dollars)
        #expect(try totals(of: folder.path).contains("ash -$2.50 elm -$2.50 Total -$5.00"))

        _ = try workbook("b.xlsx", shop: "elm", format: "General")
        #expect(try totals(of: folder.path).contains("ash -2.5 elm -2.5 Total -5.0"))

        _ = try workbook("b.xlsx", shop: "elm", format: Self.euros)
        #expect(try totals(of: folder.path).contains("different units ($, €)"))
        let rows = try printed("export", folder.path)
        #expect(rows.contains("ash $1.50 a.xlsx") && rows.contains("elm 1.50 € b.xlsx"))
        #expect(!rows.contains("Total"))
    }

    @Test(arguments: ["-o", "--report"])
    func aNewWorkbookKeepsEachOfSeveralCurrencies(option: String) throws {
        _ = try workbook("a.xlsx", shop: "ash", format: Self.dollars)
        _ = try workbook("b.xlsx", shop: "elm", format: Self.euros)
        let elsewhere = try TemporaryFolder()
        _ = try rowan("export", folder.path, option, elsewhere.path + "/both.xlsx")
        let formats = try OrderBook.python(
            "for cell in openpyxl.load_workbook(sys.argv[1]).active['B']: cell.value == 1.5 and print(cell.number_format)",
            [elsewhere.path + "/both.xlsx"])
        #expect(formats == "\(Self.dollars)\n\(Self.euros)\n")
    }

    @Test(arguments: [("10.00", "$10.00", "50,010.00"), ("€10.00", "10%", "50,000.10")])
    func aTotalWithPlainNumbersInItHasNoCurrency(usual: String, odd: String, total: String) throws {
        let file = try folder.write(
            "shop,cost\n" + String(repeating: "ash,\(usual)\n", count: 5000) + "elm,\(odd)\n")
        #expect(try totals(of: file).contains("Total \(total)"))
    }

    @Test func aPlainZeroLeavesATotalItsCurrency() throws {
        let file = try folder.write("shop,cost\nash,$1.50\nash,0\nelm,$2.00\n")
        #expect(try totals(of: file).contains("Total $3.50"))
    }

    @Test func theRowsOfOneCurrencyAmongSeveralKeepIt() throws {
        let file = try folder.write("shop,cost\nash,€1.50\nelm,$2.00\nelm,$3.00\n")
        #expect(
            try printed("export", file, "--where", "shop = elm").contains(
                "elm $2.00 elm $3.00 Total $5.00"))
    }
}

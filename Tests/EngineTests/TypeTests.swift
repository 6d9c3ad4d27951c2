import RowanExecution
import Testing

@testable import Documents
@testable import RowanTables

struct TypeTests {
    private func source(_ name: String, _ cells: [String]) throws -> TableSource {
        try TableSource.opening(
            "id\t\(name)\n" + cells.map { "1\t\($0)\n" }.joined(), named: "data.tsv"
        ) {
            $0.hasHeader = true
            $0.delimiter = .tab
            $0.skippedLines = 0
        }
    }

    @Test(arguments: [
        ("n", ["1", "-20", "9007199254740993"], ColumnType.integer),
        ("zip", ["10115", "00420"], .text),
        ("n", ["1.50", "2", "1e-3"], .decimal), ("n", ["1.234,50", "-98,7"], .decimal),
        ("n", ["$1,200.00", "(€5)", "6 €", "12%"], .decimal),
        ("n", ["1,200", "12,000,000"], .integer),
        ("n", ["1", "2", "3", "4", "unknown", "NA", ""], .integer), ("n", ["1", "two"], .text),
        ("v", ["1.2.10", "1.3.11"], .text), ("ip", ["10.0.0.1"], .text),
        ("n", ["0.5", "0"], .decimal), ("ip", ["192.168.100.200"], .text),
        ("tel", ["+441234567890"], .text), ("box", ["[x]"], .text),
        ("d", ["Mon, 4 Mar 2024", "4th March 2024", "2024年3月4日"], .date),
        ("d", ["Mon, 04 Mar 2024 10:00:00 GMT", "Mar 4, 2024 at 3:04 PM"], .datetime),
        ("paid", ["yes", "No"], .toggle), ("sex", ["F", "F"], .text),
        ("d", ["2024-03-04", "4 Mar 2024", "March 27, 2024"], .date),
        ("d", ["2024-03-04T10:00:00Z", "2024-03-04 9:05 PM"], .datetime),
        ("d", ["2023-02-29"], .text),
        ("userRating", ["4", "3.5"], .rating), ("rating", ["4", "9"], .integer),
        ("quantity", ["4", "5"], .integer),
        ("operating", ["4", "5"], .integer),
        ("u", ["https://example.org/a.png", "mailto:a@example.org"], .link),
        ("u", ["javascript:alert(1)"], .text), ("p", ["pictures/a.JPG"], .image),
        ("c", ["#f2b01e", "#fff"], .colour),
        ("order", ["#104233"], .text), ("j", ["[1,2]", "{}"], .nested), ("e", ["", ""], .text),
    ])
    func columnsGetTheTypeThatFits(name: String, cells: [String], type: ColumnType) throws {
        #expect(try source(name, cells).status.columns[1].type == type)
    }

    @Test(
        arguments: [
            ("1,234.5", false, 1234.5), ("1.234,5", true, 1234.5), ("1 234", true, 1234),
            ("12,34,567", false, 1_234_567), ("1'000", false, 1000),
            ("-$3", false, -3), ("CHF 4.50", false, 4.5), ("7,00-", true, -7),
            ("−2E2", false, -200), (".5", false, 0.5), ("5\u{A0}€", true, 5),
            ("1,23", false, nil), ("0,123", false, nil), ("1.", false, nil), ("-", false, nil),
            ("5 kg", false, nil), ("(5", false, nil),
        ] as [(String, Bool, Double?)])
    func numbersAreReadInTheirSpelling(text: String, hasDecimalComma: Bool, value: Double?) {
        #expect(
            ColumnType.number(text, Spelling(hasDecimalComma: hasDecimalComma))?.value.approximately
                == value)
    }

    @Test func numbersCompareExactly() {
        let numbers = [
            "-1e3", "-9.5", "0", "0.001", "1.5", "9007199254740992", "9007199254740993", "1e300",
        ]
        .compactMap { ColumnType.number($0, Spelling())?.value }
        #expect(numbers.count == 8)
        #expect(zip(numbers, numbers.dropFirst()).allSatisfy(<))
        #expect(
            ColumnType.number("1.50", Spelling())?.value
                == ColumnType.number("15e-1", Spelling())?.value)
    }

    @Test func oneClearDateSettlesTheColumnsOrder() throws {
        let status = try source("due", ["04/03/2024", "03/27/2024"]).status
        #expect(
            status.columns[1].value(of: "04/03/2024")
                == Timestamp(year: 2024, month: 4, day: 3).map(TypedValue.date))
        #expect(status.warnings.isEmpty)
    }

    @Test func datesThatCouldBeEitherWayAreReported() throws {
        #expect(
            try source("due", ["04/03/2024", "05/06/2024"]).status.warnings.first?.message
                .contains("day and month") == true)
    }

    @Test func evidenceAtTheEndOfALongFileCounts() throws {
        let cells = Array(repeating: "01/02/2024", count: 30_000) + ["01/31/2024"]
        #expect(
            try source("due", cells).waitUntilCounted().columns[1].spelling.dateOrder
                == .monthFirst)
    }

    @Test func aTypedDateGetsTheSpellingOfMostOfItsColumn() throws {
        let column = try source("d", ["25/03/2021", "2021-01-05", "2021-02-06", "2021-03-07"])
            .status.columns[1]
        #expect(column.text(forTyped: "2021-04-03", replacing: "04/03/2021") == "2021-04-03")
    }
}

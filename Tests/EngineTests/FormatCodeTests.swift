import RowanTables
import Testing

struct FormatCodeTests {
    @Test(arguments: [
        ("0%", 0.1, "10%"), ("0.0%", -0.12345, "-12.3%"), ("#,##0.00", 1234567.005, "1,234,567.01"),
        (##""$"#,##0.00;("$"#,##0.00)"##, -1234.5, "($1,234.50)"),
        (#"#,##0.00\ [$€-407]"#, 5, "5.00 €"),
        (#"0;-0;"none""#, 0, "none"), ("#,##0,", 1_234_567, "1,235"),
        ("0.00E+00", 12345, "1.23E+04"),
        ("000-00-0000", 12_345_678, "012-34-5678"), ("0.0#", 2, "2.0"),
        (#"[>=1000]0.0,"k";0"#, 2500, "2.5k"),
        ("[Red]0.00", 2.675, "2.68"), (#"0.0" days""#, 3, "3.0 days"),
    ])
    func aNumberIsShownAsASpreadsheetShowsIt(code: String, value: Double, text: String) {
        #expect(FormatCode(code).text(for: value) == text)
    }
}

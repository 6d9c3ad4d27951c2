import Testing

@testable import RowanFormatKit
@testable import RowanModel
@testable import RowanTables
@testable import Translation

struct WordingTests {
    @Test(arguments: [
        ("1", 0), (" 1,234,567 ", 1_234_566), ("1.000", 999), ("12 000", 11_999),
        ("99999999999999999999", Int.max - 1),
        ("0", nil), ("-3", nil), ("1.5", nil), ("ten", nil), ("", nil),
    ])
    func rowNumbersAreReadAsPeopleTypeThem(text: String, row: Int?) {
        #expect(RowSeeker.row(from: text) == row)
    }

    @Test func theSummaryNeverPassesOffAPartAsTheWhole() {
        var status = SourceStatus(rowCount: 1200, columns: [Column(name: "a")])
        #expect(
            StatusLine.summary(rows: 1200, columns: 1, phase: status.phase)
                == "1,200 rows so far, 1 column")
        status.phase = .stopped(.cancelled)
        #expect(
            StatusLine.summary(rows: 1200, columns: 1, phase: status.phase)
                == "First 1,200 rows, 1 column")
        status.phase = .complete
        #expect(
            StatusLine.summary(rows: 1200, columns: 1, phase: status.phase)
                == "1,200 rows, 1 column")
    }

    @Test func aTranslationCanReorderItsValuesAndAValueIsNeverAFormat() {
        #expect(fill("%2$s of %1$s", with: ["%s", 3]) == "3 of %s")
        #expect(fill("%s% %d %9$s %s", with: [5]) == "5% %d %9$s %s")
    }

    @Test func textIsRightToLeftIfItsFirstLetterIs() {
        #expect(
            ["12 שלום", "مرحبا", "ok مرحبا", "東京", ""].map(\.isRightToLeft) == [
                true, true, false, false, false,
            ])
    }
}

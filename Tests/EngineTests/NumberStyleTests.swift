import Testing

@testable import RowanSupport

struct NumberStyleTests {
    @Test func digitsAreGroupedAsTheStyleSays() {
        #expect(NumberStyle().spell("-1234567.50") == "-1,234,567.50")
        #expect(NumberStyle(hasDecimalComma: true).spell("1234.5") == "1.234,5")
        #expect(NumberStyle(hasDecimalComma: true).ungrouped.spell("1234.5") == "1234,5")
        #expect(NumberStyle(groups: [3, 2]).spell("12345678") == "1,23,45,678")
        #expect(NumberStyle().spell("1e21") == "1e21")
    }
}

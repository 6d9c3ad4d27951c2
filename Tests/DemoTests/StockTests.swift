import RowKit
import RowKitTesting
import Testing

@testable import rowkit_demo

@MainActor
struct StockTests {
    @Test func anEditInTheSheetShowsInTheFormAndCountsAreAddedUp() {
        let stock = StockSheet()
        let sheet = TableDriver(stock.table, width: 600)
        let form = TableDriver(stock.form.table)
        sheet.click(stock.table.visibleItems[0], column: 2)
        sheet.type("100")
        sheet.press("Return")
        #expect(form.rows[1] == "Count: 100")
        sheet.press("<Shift>Down")
        #expect(stock.total.text == "Cells: 2. In stock: 112")
    }
}

import RowKit
import RowKitGtk
import RowKitTesting
import Testing

/// Actions on the selection, their keys and buttons, second clicks, and copying.
@MainActor
struct ActionTests {
    private final class Log { var entries: [[Int]] = [] }

    private let log = Log()

    private func driver() -> TableDriver<Int> {
        let driver = TableDriver.list(ListDataSource(0..<6))
        driver.table.actionsDelegate = RowActionsHandler(forSelection: { [log] items in
            [
                RowAction("Archive", key: "<Control>e") { log.entries.append(Array(items)) }
                    .shownOnHover(icon: "folder-symbolic"),
                RowAction("Merge", key: "m", isEnabled: items.count > 1) {
                    log.entries.append([-1])
                },
            ]
        })
        return driver
    }

    @Test func aKeyAndTheMenuActOnTheWholeSelection() {
        let driver = driver()
        driver.press("<Control>e")
        driver.click(1)
        driver.press("m")
        #expect(log.entries.isEmpty)
        driver.click(3, holding: .control)
        driver.press("<Control>e", "m")
        driver.rightClick(1)
        driver.choose("Archive")
        #expect(log.entries == [[1, 3], [-1], [1, 3]])
    }

    @Test func aKeySparesTheItemThatWasJustDeselected() {
        let driver = driver()
        driver.table.select(0...2)
        driver.click(1, holding: .control)
        driver.press("<Control>e")
        #expect(log.entries == [[0, 2]])
    }

    @Test func aButtonOnHoverActsOnItsOwnRow() {
        let driver = driver()
        driver.table.select([1, 2])
        #expect(driver.controls(of: 4).map(\.name) == ["Archive"])
        driver.click("Archive", in: 4)
        #expect(log.entries == [[4]])
        #expect(driver.selected == [1, 2])
    }

    @Test func aSecondClickIsHeardButADoubleClickIsNotOne() {
        let driver = driver()
        let heard = DelegateRecorder(driver.table)
        driver.click(1)
        driver.doubleClick(2)
        #expect(heard.reselections.isEmpty)
        driver.click(2)
        #expect(heard.reselections == [2])
        #expect(heard.activations == [2])
    }

    @Test func rowsAreCopiedWithTabsAndAmbiguousCellsQuoted() {
        let words = ["plain", "a\tb", "two\nlines", "\"q\""]
        let table = TableView(
            source: ListDataSource(0..<4),
            columns: [
                TableColumn("N") { TextRenderer("\($0)") },
                TableColumn("Word") { CellPart.text(words[$0]) },
            ])
        table.selectionMode = .multiple
        let driver = TableDriver(table)
        driver.press("<Control>c")
        #expect(driver.clipboard == nil)
        driver.press("<Control>a", "<Control>c")
        #expect(driver.clipboard == "0\tplain\n1\t\"a\tb\"\n2\t\"two\nlines\"\n3\t\"\"\"q\"\"\"")
    }

    @Test func cellsAreCopiedInTheirPlaces() {
        let driver = TableDriver.sheet(ListDataSource(0..<4))
        driver.click(0, column: 1)
        driver.click(2, column: 3, holding: .control)
        driver.press("<Control>c")
        #expect(driver.clipboard == "0:1\t\n\t2:3")
    }

    @Test func tooManyCellsAreRefused() {
        let driver = TableDriver.list(LazyDataSource(count: 1_000_000))
        driver.press("<Control>a", "<Control>c")
        #expect(driver.alert?.title == "Nothing Was Copied")
        #expect(driver.clipboard == nil)
    }
}

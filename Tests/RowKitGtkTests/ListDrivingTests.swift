import GtkToolkit
import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct ListDrivingTests {
    private let source = ListDataSource(0..<6).editable()

    @Test func clicksHoversAndKeysReachTheDelegatesTheModelAndTheRenderers() {
        let driver = TableDriver.list(source)
        let heard = DelegateRecorder(driver.table)
        driver.click(1)
        driver.press("<Shift>Down", "Return")
        driver.hover(over: 4)
        #expect(heard.selections.map(Array.init) == [[1], [1, 2]])
        #expect(heard.activations == [2])
        #expect(
            heard.highlights.map { "\($0.item) \($0.state)" } == [
                "1 hovered", "1 pressed", "1 hovered", "1 none", "4 hovered",
            ])
        #expect(
            driver.picture().bounds(of: StateRenderer.selected)
                == Rect(x: 0, y: 20, width: 200, height: 40))
        #expect(driver.picture().bounds(of: StateRenderer.highlighted) == driver.frame(of: 4))
        #expect(driver.takeSignals() == [])
        source.items = [0, 2, 3, 9, 4, 5]
        #expect(driver.takeSignals() == [.deleted(1), .inserted(3)])
        #expect(driver.rows == ["0", "2", "3", "9", "4", "5"])
    }

    @Test(arguments: [(allowed: 3, heard: [3]), (allowed: 0, heard: [])])
    func afterADeletionTheDelegateHearsOnceAndKeepsItsVeto(allowed: Int, heard: [Int]) {
        source.editor = EditHandler(delete: { [source] in
            for item in $0 { source.items.removeAll { $0 == item } }
        })
        let driver = TableDriver.list(source)
        driver.table.select([1, 2])
        driver.table.selectionDelegate = SelectionHandler(allows: { $0.first == allowed })
        let recorder = DelegateRecorder(driver.table)
        driver.press("Delete")
        #expect(recorder.selections.map(Array.init) == [heard])
        #expect(driver.table.cursorItem == 3)
    }

    @Test func aDeletionThatIsConfirmedLaterSelectsTheNextItemToo() {
        let driver = TableDriver.list(source)
        source.editor = EditHandler(delete: { [source, table = driver.table] doomed in
            Alert.confirm("Sure?", button: "Delete", over: table) {
                source.items.removeAll(where: doomed.contains)
            }
        })
        driver.click(2)
        driver.press("Delete")
        driver.dismiss()
        #expect(source.items.count == 6)
        #expect(driver.alert == nil)
        driver.rightClick(2)
        driver.choose("Delete")
        #expect(driver.alert?.title == "Sure?")
        #expect(driver.choose("Delete"))
        #expect(source.items == [0, 1, 3, 4, 5])
        #expect(driver.selected == [3])
    }

    @Test(arguments: ["Right", "Down", "Return", "<Control>a", "space"])
    func aShortcutComesBeforeTheTablesOwnKeys(key: String) {
        let controller = TableController(
            title: "", table: TableView(source: source, rows: .making { StateRenderer($0) }))
        let driver = TableDriver(controller.table)
        var count = 0
        controller.addShortcut(key) { count += 1 }
        driver.click(1)
        driver.press(key)
        #expect(count == 1)
        #expect(driver.selected == [1])
    }

    @Test func aControllerStillHearsWhenItsTableHasASelectionDelegate() {
        final class Listener: TableController<Int> {
            var heard: [Int] = []
            override func didSelect(_ selection: Selection<Int>) { heard += selection }
            override func didActivate(_ item: Int) { heard.append(-item) }
        }
        let controller = Listener(
            title: "", table: TableView(source: source, rows: .making { StateRenderer($0) }))
        controller.table.selectionDelegate = SelectionHandler(allows: { $0.first != 3 })
        let driver = TableDriver(controller.table)
        driver.click(3)
        driver.doubleClick(2)
        #expect(controller.heard == [2, -2])
    }

    @Test func selectAllTakesInNoLaterItemsOfAnyKindOfSource() {
        let lazy = LazyDataSource(count: 6)
        let drivers = [TableDriver.list(source), TableDriver.list(lazy)]
        for driver in drivers { driver.press("<Control>a") }
        source.items.append(6)
        lazy.setCount(7)
        #expect(drivers.map(\.table.selection.count) == [6, 6])
    }

    @Test func typingSelectsByPrefixWhateverTheCaseAndAccents() {
        let driver = TableDriver.list(
            ListDataSource(["Ash", "Élan", "elder tree", "Elder wood", "Oak"]) { $0 })
        driver.table.typeSelect = .text { $0 }
        let found = ["e", "elder w", "e", "ee", "x", "A"].map { text in
            driver.type(text)
            return driver.selected
        }
        #expect(
            found == [["Élan"], ["Elder wood"], ["Élan"], ["Elder wood"], ["Elder wood"], ["Ash"]])
    }

    @Test func aSearchFieldReportsItsTextAndEscapeEmptiesIt() {
        let driver = TableDriver.list(source)
        var searches: [String] = []
        let field = SearchField { searches.append($0) }
        field.text = "unheard"
        driver.type("ab", in: field)
        driver.press("Escape", in: field)
        #expect(searches == ["a", "ab", ""])
    }

    @Test func aControllerLoadsWhenItIsDrivenAndIsFreedWhenDestroyed() async {
        weak var table: TableView<Int>?
        do {
            let controller = TableController(
                title: "Root", table: TableView(source: source, rows: .making { StateRenderer($0) })
            )
            let coordinator = Coordinator(root: controller)
            controller.table.selectionDelegate = SelectionHandler(onActivate: {
                coordinator.push(Screen(title: "\($0) of \(controller.title)"))
            })
            let driver = TableDriver(controller.table)
            table = controller.table
            #expect(await driver.wait { controller.loadState == .loaded })
            driver.doubleClick(4)
            #expect(coordinator.screens.map(\.title) == ["Root", "4 of Root"])
            coordinator.destroy()
        }
        #expect(table == nil)
    }
}

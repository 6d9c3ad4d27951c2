import RowKit
import RowKitGtk
import RowKitTesting
import Testing

/// The kit's widgets, driven with no display.
@MainActor
struct ControlTests {
    private let screen = TableController(
        title: "",
        table: TableView(source: ListDataSource(0..<3), rows: .making { TextRenderer("\($0)") }))

    @Test func controlsReportTheUserAndNotTheProgram() throws {
        var heard: [String] = []
        let field = TextField("a", placeholder: "Name") { heard.append($0) }
        let lever = Switch("Live") { heard.append("live \($0)") }
        let segments = SegmentedControl(["One", "Two"]) { heard.append("segment \($0)") }
        for control in [field, lever, segments] { screen.add(control) }
        field.onSubmit = { heard.append("enter") }
        let driver = TableDriver(screen.table)
        field.text = "b"
        lever.isOn = true
        segments.selectedIndex = 1
        #expect(heard.isEmpty)
        driver.type("c", in: driver.find(TextField.self, named: "Name"))
        driver.press("Return", in: field)
        driver.click(lever)
        driver.click("One", in: segments)
        screen.isEnabled = false
        driver.click(lever)
        #expect(heard == ["c", "enter", "live false", "segment 0"])
    }

    @Test func aDialogTakesTheKeysUntilItIsAnswered() {
        let driver = TableDriver(screen.table)
        driver.click(0)
        var answers: [String] = []
        let name = TextField()
        let dialog = Dialog("New", fields: ["Name": name], button: "Add", over: screen) {
            answers.append(name.text)
        }
        dialog.canConfirm = false
        name.onChange = { [weak dialog] in dialog?.canConfirm = !$0.isEmpty }
        driver.press("Return")
        #expect(driver.alert?.title == "New")
        Menu.show([[RowAction("Inside") {}]], under: name)
        #expect(driver.choose("Inside"))
        driver.type("Oak")
        driver.press("Return")
        #expect(answers == ["Oak"])
        #expect(dialog.isDestroyed)
        #expect(driver.hasFocus)

        Dialog(
            "New", fields: ["Name": TextField()], button: "Add", over: screen,
            onConfirm: { answers.append("no") }, onCancel: { answers.append("cancel") })
        driver.press("Escape")
        #expect(answers == ["Oak", "cancel"])
    }

    @Test func aButtonOpensAMenuOrAPopover() throws {
        var heard: [String] = []
        let button = Button("More", menu: { [[RowAction("First") { heard.append("first") }]] })
        screen.add(button)
        let driver = TableDriver(screen.table)
        driver.click(button)
        driver.choose("First")
        Popover(CheckBox("Wrap") { heard.append("wrap \($0)") }, under: button) {
            heard.append("closed")
        }
        driver.press("space", "Escape")
        #expect(heard == ["first", "wrap true", "closed"])
        #expect(driver.find(CheckBox.self) == nil)
    }

    @Test func aFormHasSectionsAndButtons() {
        final class Form: Presenter {
            let title = "Form"
            var pressCount = 0
            var cells: [Cell] {
                Cell.section("Empty") { Cell.keyValue("None", nil) }
                Cell.section("Who") { Cell.keyValue("Name", "Ada") }
                Cell.button("Send") { self.pressCount += 1 }
            }
        }
        let form = Form()
        let driver = TableDriver(DetailController(form).table)
        #expect(driver.rows == ["Who, heading", "Name: Ada", "Send"])
        driver.click("Send", in: driver.table.visibleItems[2])
        driver.press("Return")
        #expect(form.pressCount == 2)
    }
}

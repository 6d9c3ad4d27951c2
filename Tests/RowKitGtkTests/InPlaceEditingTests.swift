import GtkToolkit
import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct InPlaceEditingTests {
    @MainActor private final class Values {
        var texts = (0..<6).map { "t\($0)" }
        var size = "small"
        var isOn = false
        var endings: [Bool] = []
    }

    private let source = ListDataSource(0..<6)
    private let values = Values()
    private let driver: TableDriver<Int>

    /// Column 1 is a text that may not be empty, 2 a choice, and 3 a toggle.
    init() {
        driver = .sheet(source)
        driver.table.cellEditDelegate = CellEditHandler(
            { [values] item, column in
                switch column {
                case 1:
                    .text(values.texts[item]) {
                        guard !$0.isEmpty else { throw Refusal() }
                        values.texts[item] = $0
                    }
                case 2:
                    .choice(values.size, among: ["small", "large", "huge"]) {
                        guard $0 != "huge" else { throw Refusal() }
                        values.size = $0
                    }
                case 3: .toggle(values.isOn) { values.isOn = $0 }
                default: nil
                }
            }, onEnd: { [values] in values.endings.append($2) })
    }

    @Test func textIsCommittedOrCancelledAndTheRowsGetTheKeyboardBack() {
        driver.doubleClick(1, column: 1)
        #expect(driver.editor?.text == "t1")
        #expect(!driver.hasFocus)
        driver.type("new")
        driver.press("Return")
        #expect(driver.editor == nil)
        #expect(driver.hasFocus)
        driver.press("Down", "F2")
        driver.type("dropped")
        driver.press("Escape", "Down", "Return", "Return")
        #expect(values.texts[1...3] == ["new", "t2", "t3"])
        #expect(values.endings == [true, false, false])
        #expect(driver.hasFocus)
    }

    @Test func typingStartsTabGoesOnAndAClickElsewhereCommits() {
        driver.click(0, column: 1)
        driver.type("a")
        driver.press("Tab")
        driver.type("b")
        driver.click(4, column: 4)
        #expect(values.texts.prefix(3) == ["a", "b", "t2"])
        #expect(driver.editor == nil)
    }

    @Test func aRefusedTextStaysInItsEditorWithTheReason() {
        driver.doubleClick(1, column: 1)
        driver.press("BackSpace", "Return")
        #expect(driver.editor?.problem == "No")
        #expect(!driver.table.commitEditing())
        #expect(!driver.table.beginEditing(2, column: 1))
        driver.type("x")
        #expect(driver.editor?.problem == nil)
        #expect(driver.table.commitEditing())
        #expect(values.texts[1] == "x")
        #expect(values.endings == [true])
    }

    @Test func choicesAndTogglesCommitAtOnce() {
        driver.doubleClick(0, column: 2)
        #expect(driver.choices == ["small", "large", "huge"])
        #expect(driver.choose("large"))
        driver.press("Return")
        driver.choose("huge")
        #expect(driver.alert?.detail == "No")
        driver.dismiss()
        driver.click(0, column: 3)
        #expect(values.size == "large")
        #expect(values.isOn)
        driver.press("space")
        #expect(!values.isOn)
        #expect(values.endings == [true, false, true, true])
    }

    @Test func anEditorFollowsItsItemAndEndsWithIt() {
        driver.doubleClick(2, column: 1)
        driver.type("x")
        source.items.removeFirst()
        #expect(driver.editor?.text == "x")
        source.items.removeAll { $0 == 2 }
        #expect(driver.editor == nil)
        #expect(driver.hasFocus)
        #expect(values.endings == [false])
        #expect(values.texts[2...3] == ["t2", "t3"])
    }

    @Test func aWidgetOverARowNumberGoesWhenThatRowIsRemoved() {
        let lazy = LazyDataSource(count: 9)
        let list = TableDriver.list(lazy)
        let editor = Label("x")
        list.table.showEditor(editor, over: 2)
        lazy.update { Changeset(removed: RangeSet(2..<3)) }
        #expect(editor.isDestroyed)
    }

    @Test func aPresentersCellsAreEditedAndShownAgain() {
        struct Form: Presenter {
            let values: Values
            let title = ""
            var cells: [Cell] {
                Cell.textField("Text", values.texts[0]) { values.texts[0] = $0 }
                Cell.choice("Size", values.size, among: ["small", "large"]) { values.size = $0 }
                Cell.checkBox("On", values.isOn) { values.isOn = $0 }
            }
        }
        let form = TableDriver(DetailController(Form(values: values)).table)
        let rows = form.table.visibleItems
        form.click(rows[0])
        form.press("BackSpace")
        form.click(rows[1])
        form.choose("large")
        form.click(rows[2])
        #expect(form.rows == ["Text: ", "Size: large", "On: Yes"])
    }

    @Test func aLeadingCellsValueLinesUpWithItsNeighbours() throws {
        struct Swatches: Presenter {
            let title = ""
            var cells: [Cell] {
                Cell.colour("a", Colour(0xFF0000))
                Cell.colour("b", Colour(0x00FF00))?.leading { self }
            }
        }
        let picture = TableDriver(DetailController(Swatches()).table).picture()
        #expect(
            try #require(picture.bounds(of: Colour(0xFF0000))).x
                == picture.bounds(of: Colour(0x00FF00))?.x)
    }

    @Test func aClickElsewhereDoesNotLeaveARefusedText() {
        driver.doubleClick(1, column: 1)
        driver.press("BackSpace")
        driver.click(4, column: 1)
        #expect(driver.editor?.problem == "No")
        #expect(driver.selected == [1])
    }

    @Test func aCommitDoesNotWriteBackTheItemAsItWasWhenEditingBegan() {
        struct Note: Identifiable, Equatable {
            let id = 0
            var title = "old"
            var isRead = false
        }
        let notes = ListDataSource([Note()])
        let list = TableDriver.list(notes)
        list.table.cellEditDelegate = CellEditHandler { note, _ in
            .text(note.title) { notes.items = [Note(title: $0, isRead: note.isRead)] }
        }
        list.table.beginEditing(Note())
        notes.items[0].isRead = true
        list.type("new")
        list.press("Return")
        #expect(notes.items == [Note(title: "new", isRead: true)])
    }

    @Test func deleteRemovesOnlyRowsWhoseCellsAreAllSelected() {
        _ = source.editable()
        driver.click(2, column: 4)
        driver.press("Delete")
        #expect(source.items.count == 6)
        driver.click(2, column: 0)
        driver.press("Delete")
        #expect(source.items == [0, 1, 3, 4, 5])
    }
}

import RowKit
import RowKitGtk
import RowKitTesting
import Testing

/// Cells that are composed of parts.
@MainActor
struct PartTests {
    private static let red = Colour(0xFF0000)
    private static let green = Colour(0x00FF00)

    private final class Log { var entries: [String] = [] }

    private let log = Log()

    private func driver(count: Int = 3, _ row: @escaping (Int) -> CellPart) -> TableDriver<Int> {
        TableDriver(
            TableView(source: ListDataSource(0..<count), rows: .making(row)), width: 300,
            height: 200)
    }

    private func controlRow(_ item: Int) -> CellPart {
        CellPart.hStack {
            CellPart.checkBox("Done", isOn: item == 1) { [log] in
                log.entries.append("done \(item) \($0)")
            }
            CellPart.text("Item \(item)").expanding()
            CellPart.button("Start") { [log] in log.entries.append("start \(item)") }
            CellPart.button("Stop", isEnabled: false) { [log] in log.entries.append("stop \(item)")
            }
            CellPart.button("Remove", icon: "edit-delete-symbolic") { [log] in
                log.entries.append("remove \(item)")
            }.shownOnHover()
        }
    }

    @Test func aSpacerPushesWhatFollowsToTheEnd() throws {
        let picture = Picture(
            of: CellPart.hStack {
                CellPart.progress(1, colour: Self.red).width(50)
                CellPart.spacer()
                CellPart.progress(1, colour: Self.green).width(30)
            })
        #expect(try #require(picture.bounds(of: Self.red)).x <= 12)
        #expect((228...230).contains(try #require(picture.bounds(of: Self.green)).maxX))
    }

    @Test func aLongTextGivesWayToTheControlsAfterIt() throws {
        let driver = driver { _ in
            CellPart.hStack {
                CellPart.vStack { CellPart.text(String(repeating: "long ", count: 80)) }
                CellPart.button("Go") {}
            }
        }
        #expect(try #require(driver.controls(of: 0).first).frame.maxX == 290)
    }

    @Test func wrappedTextMakesItsRowTaller() {
        let heights = [1, 40].map { count in
            Picture(
                of: CellPart.hStack {
                    CellPart.icon("starred-symbolic")
                    CellPart.text(String(repeating: "word ", count: count), wraps: true)
                }
            ).height
        }
        #expect(heights[1] > 3 * heights[0])
    }

    @Test func aCellSaysItsPartsAndListsItsControls() {
        let driver = driver(controlRow)
        #expect(driver.rows[1] == "Done, ticked, Item 1")
        #expect(driver.controls(of: 1).map(\.name) == ["Done", "Start", "Stop", "Remove"])
        #expect(
            driver.controls(of: 1).map(\.role) == [
                .checkBox(isOn: true), .button, .button, .button,
            ])
        let figures = CellPart.hStack {
            CellPart.stars(3.5)
            CellPart.progress(0.4)
            CellPart.tags(["a", "b"])
            CellPart.barChart([1, 2.5])
        }
        #expect(figures.accessibleText == "3.5 of 5 stars, 40%, a, b, 1 2.5")
    }

    @Test func aClickOnAControlActsAndSelectsNothing() {
        let driver = driver(controlRow)
        for name in ["Done", "Start", "Remove"] { #expect(driver.click(name, in: 2)) }
        #expect(log.entries == ["done 2 true", "start 2", "remove 2"])
        #expect(driver.selected.isEmpty)
        driver.click("Stop", in: 2)
        #expect(log.entries.count == 3)
    }

    @Test func aPressThatEndsOnAnotherControlDoesNothing() {
        let driver = driver(controlRow)
        let frames = driver.controls(of: 0).map(\.frame)
        driver.drag(from: frames[1].centre, to: frames[3].centre)
        #expect(log.entries.isEmpty)
    }

    @Test func eachControlShowsHoverAndPressByItself() {
        let driver = driver(controlRow)
        let frame = driver.controls(of: 0)[1].frame
        let corner = Point(x: frame.x + 4, y: frame.centre.y)
        driver.hover(over: "Done", in: 0)
        let plain = driver.picture()[corner]
        driver.hover(over: "Start", in: 0)
        let hovered = driver.picture()[corner]
        driver.pressButton(at: frame.centre)
        #expect(Set([plain, hovered, driver.picture()[corner]]).count == 3)
    }

    @Test func theKeyboardReachesEveryControl() {
        let driver = driver(controlRow)
        driver.press("Down", "space", "Menu")
        #expect(driver.choices == ["Done", "Start", "Remove"])
        driver.choose("Remove")
        #expect(log.entries == ["done 0 true", "remove 0"])
    }

    @Test func aControlIsHitOnlyWhereItIsDrawn() {
        struct Indented: WrappingRenderer {
            let content: any RowRenderer
            func draw(in context: DrawingContext) {
                var inner = context
                _ = inner.frame.takeLeft(100)
                content.draw(in: inner)
            }
        }
        let table = TableView(
            source: ListDataSource(0..<1),
            rows: .making { [log] _ in
                Indented(content: CellPart.button("Go") { log.entries.append("go") })
            })
        let driver = TableDriver(table)
        for x in [20.0, 120] { driver.click(at: Point(x: x, y: 15)) }
        #expect(log.entries == ["go"])
    }

    @Test func aStarIsAChoice() {
        let driver = driver { [log] _ in CellPart.stars(2) { log.entries.append("\($0)") } }
        #expect(driver.controls(of: 0).map(\.role)[1] == .radioButton(isOn: true))
        driver.click("4 stars", in: 0)
        #expect(log.entries == ["4"])
    }

    @Test func onlyTextThatIsCutShortHasATooltip() {
        let long = String(repeating: "long ", count: 40)
        let table = TableView(
            source: ListDataSource(["short", long]) { $0 }, rows: .making { TextRenderer($0) })
        let driver = TableDriver(table)
        driver.hover(over: "short")
        #expect(driver.tooltip == nil)
        driver.hover(over: long)
        #expect(driver.tooltip == long)
        table.showsTooltips = false
        #expect(driver.tooltip == nil)
    }

    @Test func anIconButtonAndTagsThatDoNotFitExplainThemselves() {
        let buttons = driver(controlRow)
        buttons.hover(over: "Remove", in: 0)
        #expect(buttons.tooltip == "Remove")
        let names = (1...20).map { "tag \($0)" }
        let tags = driver { _ in CellPart.tags(names) }
        tags.hover(over: 0)
        #expect(tags.tooltip == names.joined(separator: ", "))
    }

    @Test(arguments: [Double.infinity, -.infinity, .nan, -1, 1e300]) func noNumberTraps(
        number: Double
    ) {
        let driver = driver { _ in
            CellPart.vStack(spacing: number) {
                CellPart.progress(number).width(number)
                CellPart.stars(number) { _ in }
                CellPart.barChart([number, -number, 1])
                CellPart.icon("no-such-icon", size: number)
                CellPart.picture(nil, size: Size(width: number, height: number))
            }
        }
        driver.hover(over: 0)
        #expect(driver.picture().width == 300)
        #expect(driver.controls(of: 0).count == 5)
    }

    @Test func aScreenReaderActivatesRowsAndCheckBoxes() {
        let table = TableView(
            source: ListDataSource(0..<3),
            columns: [
                TableColumn("Name") { TextRenderer("\($0)") },
                TableColumn("Done") { [log] item in
                    CellPart.checkBox("Done", isOn: false) { _ in log.entries.append("done \(item)")
                    }
                },
            ])
        let heard = DelegateRecorder(table)
        let driver = TableDriver(table)
        driver.activate(2)
        driver.activate(1, column: 1)
        #expect(heard.activations == [2])
        #expect(log.entries == ["done 1"])
    }

    @Test func aRightToLeftTableIsMirroredButItsTextIsNot() throws {
        let driver = driver(controlRow)
        let before = driver.controls(of: 0)[0].frame
        driver.table.isRightToLeft = true
        #expect(driver.controls(of: 0)[0].frame.maxX == 300 - before.x)
        driver.click("Done", in: 0)
        #expect(log.entries == ["done 0 true"])

        let word = self.driver(count: 1) { _ in CellPart.text("Lj.") }
        let plain = word.picture().inkedColumns(above: 20)
        word.table.isRightToLeft = true
        let mirrored = word.picture().inkedColumns(above: 20)
        let shift = try #require(mirrored.first) - (try #require(plain.first))
        #expect(shift > 200)
        #expect(mirrored == plain.map { $0 + shift })
    }
}

extension Picture {
    fileprivate func inkedColumns(above bottom: Int) -> [Int] {
        (0..<width).filter { x in (0..<bottom).contains { self[x, $0] != .white } }
    }
}

import Foundation
import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct DraggingTests {
    private let source = ListDataSource(0..<6).editable()
    private let file = URL(filePath: "/a b.txt")

    @Test func allTheSelectedRowsMoveByDragAndByKey() {
        let driver = TableDriver.list(source)
        driver.table.select([0, 2])
        driver.drag(from: driver.point(of: 2), to: Point(x: 50, y: 98))
        #expect(source.items == [1, 3, 4, 0, 2, 5])
        #expect(driver.selected == [0, 2])
        driver.press("<Alt>Up")
        #expect(source.items == [1, 3, 0, 2, 4, 5])
        driver.click(2)
        #expect(driver.selected == [2])
    }

    @Test(arguments: [(-30, 90), (230, 90), (50, -30), (50, 260)])
    func aRowDroppedOutsideItsTableStays(x: Double, y: Double) {
        let driver = TableDriver.list(source)
        driver.click(1)
        driver.pressButton(at: driver.point(of: 1))
        driver.movePointer(to: Point(x: 50, y: 90))
        driver.movePointer(to: Point(x: x, y: y))
        #expect(driver.picture().bounds(of: .black) == nil)
        driver.releaseButton(at: Point(x: x, y: y))
        #expect(source.items == Array(0..<6))
    }

    @Test func rowsGoToAnotherTableAtTheTargetThatItAccepts() {
        let driver = TableDriver.list(source)
        let other = TableDriver.list(ListDataSource(["a", "b"]) { $0 })
        var drops: [String] = []
        other.table.dropDelegate = DropHandler(
            allows: { drop, target in
                if case .on("b") = target { false } else { drop.items(of: Int.self) != nil }
            },
            perform: { drop, target in
                drops.append("\(Array(drop.items(of: Int.self) ?? Selection())) \(target)")
            })
        driver.table.select([1, 2])
        #expect(!driver.drag(1, to: other.point(of: "a"), in: other))
        driver.table.dragDelegate = DragHandler()
        driver.drag(2, to: other.point(of: "a"), in: other)
        driver.drag(4, to: other.point(of: "b"), in: other)
        #expect(drops == ["[1, 2] on(\"a\")", "[4] before([0, 2])"])
        #expect(source.items == Array(0..<6))
        #expect(!other.drop(text: "words", at: other.point(of: "a")))
    }

    @Test func textAndFilesGoOutAndComeIn() {
        let driver = TableDriver.list(source)
        var taken: [URL] = []
        driver.table.dragDelegate = DragHandler { [file] in
            $0.first == 0 ? nil : DragContent(text: "\(Array($0))", files: [file])
        }
        driver.table.dropDelegate = DropHandler(
            allows: { drop, _ in drop.hasFiles }, perform: { drop, _ in taken += drop.files })
        driver.table.select([3, 4])
        let content = driver.dragOut(3)
        #expect(content?.text == "[3, 4]")
        #expect(content?.files == [file])
        #expect(driver.dragOut(0) == nil)
        #expect(driver.drop(files: [file], at: Point(x: 9, y: 190)))
        #expect(taken == [file])
    }
}

import RowKit
import RowKitGtk
import RowKitTesting
import Testing

@MainActor
struct OutlineDrivingTests {
    /// The children of 1 are 10 and 11, and so on for three levels.
    private let source = OutlineDataSource<Int>(
        childCount: { $0 ?? 0 < 100 ? 2 : 0 },
        child: { index, parent in parent.map { $0 * 10 + index } ?? index + 1 },
        place: { $0 < 10 ? (nil, $0 - 1) : ($0 / 10, $0 % 10) })

    @Test func rightOpensAndDescendsAndLeftClimbsAndCloses() {
        let driver = TableDriver.list(source)
        driver.click(1)
        driver.press("Right")
        #expect(driver.takeSignals() == [.inserted(1), .inserted(2), .changed(0)])
        #expect(
            driver.rows == [
                "1, level 1, expanded", "10, level 2, collapsed", "11, level 2, collapsed",
                "2, level 1, collapsed",
            ])
        driver.press("Right", "Down", "Right", "Right")
        #expect(driver.selected == [110])
        driver.press("Left", "Left", "Left")
        #expect(driver.selected == [1])
        #expect(driver.table.visibleItems == [1, 10, 11, 2])
        driver.press("Left", "Down", "asterisk")
        #expect(driver.table.visibleItems == [1, 2, 20, 200, 201, 21, 210, 211])
    }

    @Test func theArrowCollapsesAndTheSelectionClimbsWithOneChange() {
        source.expandAll()
        let driver = TableDriver.list(source)
        driver.click(101)
        #expect(driver.picture().bounds(of: StateRenderer.selected)?.x == 56)
        let heard = DelegateRecorder(driver.table)
        driver.click(at: Point(x: 30, y: 30))
        #expect(!source.isExpanded(10))
        #expect(heard.selections.map(Array.init) == [[10]])
    }

    @Test func theLookOfALevelIsARenderers() {
        let driver = TableDriver.list(source)
        driver.table.outlineCell = {
            StateRenderer("\($0.level.depth) \($0.content.accessibleText)")
        }
        source.expand(2)
        #expect(driver.rows == ["0 1", "0 2", "1 20", "1 21"])
    }

    @Test func aGapBetweenRowsIsAPlaceInTheTree() {
        source.expand(1)
        #expect(source.place(before: IndexPath(row: 2)) == (1, 1))
        #expect(source.place(before: IndexPath(row: 3)) == (nil, 1))
        #expect(source.place(before: IndexPath(row: 4)) == (nil, 2))
    }

    @Test func anItemThatWasNeverShownIsFoundAndStaysExpandedWhenItMoves() {
        struct Folder: Identifiable { let id: String }
        var children: [String?: [String]] = [
            nil: ["a", "b"], "a": ["x"], "b": ["c"], "c": ["d"], "d": ["e"],
        ]
        let folders = OutlineDataSource<Folder> { children[$0?.id, default: []].map(Folder.init) }
        let driver = TableDriver.list(folders)
        folders.expand(Folder(id: "d"))
        folders.expand(Folder(id: "a"))
        #expect(driver.table.visibleItems.map(\.id) == ["a", "x", "b", "c", "d", "e"])
        folders.reload {
            children[nil] = ["b"]
            children["d"] = ["a"]
        }
        driver.settle()
        #expect(driver.table.visibleItems.map(\.id) == ["b", "c", "d", "a", "x"])
    }
}

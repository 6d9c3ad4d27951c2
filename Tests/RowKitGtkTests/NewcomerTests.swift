import Foundation
import RowKit
import RowKitGtk
import RowKitTesting
import Testing

/// What a newcomer is likely to write, which must do what it seems to.
@MainActor
struct NewcomerTests {
    private final class Words: TableDataSource {
        let changes = ChangeNotifier()
        var groups: [[Int]]
        init(_ groups: [[Int]]) { self.groups = groups }

        var sectionCount: Int { groups.count }
        func title(ofSection section: Int) -> String? {
            groups.count > 1 ? "From \(groups[section][0])" : nil
        }
        func itemCount(inSection section: Int) -> Int { groups[section].count }
        func item(at indexPath: IndexPath) -> Int { groups[indexPath.section][indexPath.row] }
        func indexPath(of item: Int) -> IndexPath? {
            groups.indices.lazy.compactMap { section in
                self.groups[section].firstIndex(of: item).map {
                    IndexPath(row: $0, section: section)
                }
            }.first
        }
    }

    private struct Offline: LocalizedError { var errorDescription: String? { "No network" } }

    private struct Folder: Identifiable {
        let id: String
        var children: [Folder] = []
    }

    @Test(arguments: [2, 3, 999]) func theItemsMayChangeBeforeTheReload(selected: Int) {
        let source = Words([Array(0..<1000)])
        let driver = TableDriver.list(source)
        driver.click(selected)
        source.groups[0].removeFirst(2)
        source.changes.reload {}
        #expect(driver.selected == [selected])
        #expect(driver.table.visibleItems.contains(selected))
        source.groups[0].reverse()
        source.changes.reload()
        #expect(driver.selected == [selected])
    }

    @Test func soMayThoseOfAGrid() {
        let source = Words([Array(0..<9)])
        let driver = TableDriver.grid(source)
        driver.click(8)
        source.groups[0].removeFirst()
        source.changes.reload()
        #expect(driver.selected == [8])
    }

    @Test func aScreenThatIsItsOwnDelegateIsLetGoOf() {
        final class Listener: TableController<Int>, SelectionDelegate {}
        let coordinator = Coordinator(root: TableController(title: "", table: twoRows()))
        let tables = [twoRows(), twoRows()]
        let kept = Listener(title: "", table: tables[0])
        tables[0].selectionDelegate = kept
        coordinator.push(kept)
        coordinator.push(Listener(title: "", table: tables[1]))
        tables[1].selectionDelegate = coordinator.screens.last as? Listener
        for _ in 0..<2 { coordinator.goBack() }
        TableDriver(twoRows()).settle()
        #expect(tables.map(\.isDestroyed) == [false, true])
        #expect(tables[0].selectionDelegate === kept)
    }

    @Test func soMayALargeSelectionAndTheSections() {
        let source = Words([Array(0..<500), Array(500..<1000), [1000]])
        let driver = TableDriver.list(source)
        driver.table.select(400...1000)
        let kept = driver.table.selection
        source.groups.removeFirst()
        source.changes.reload()
        #expect(driver.selected == Array(500...1000))
        #expect(Array(kept) == Array(400...1000))
    }

    @Test func aScreenThatIsKeptCanBeShownAgainAndOthersAreDestroyed() {
        let lists = (0..<2).map { TableController(title: "\($0)", table: twoRows()) }
        weak var placeholder: Screen?
        let split = SplitCoordinator(
            master: TableController(title: "", table: twoRows()),
            placeholder: {
                let screen = Screen(title: "None")
                placeholder = screen
                return screen
            }())
        for index in [0, 1, 0] { split.showDetail(lists[index]) }
        let driver = TableDriver(lists[0].table)
        #expect(driver.rows == ["0", "1"])
        #expect(placeholder == nil)
        split.destroy()
        #expect(lists.map(\.isDestroyed) == [true, true])
    }

    @Test(arguments: [Double.infinity, .nan, -.infinity, 1e300]) func aRowOfAnyHeightIsShown(
        height: Double
    ) {
        let table = TableView(
            source: ListDataSource(0..<3), rows: .making { StateRenderer($0, height: height) })
        let driver = TableDriver(table)
        #expect(driver.rows.first == "0")
        for rule in [RowHeight<Int>.fixed(.max), .byItem { _ in .max }, .fixed(.min)] {
            table.rowHeight = rule
            #expect(driver.rows.first == "0")
        }
    }

    @Test func columnsFitItemsThatComeLater() throws {
        let source = ListDataSource<String> { $0 }
        let driver = TableDriver(
            TableView(
                source: source,
                columns: [TableColumn("A", text: \.self), TableColumn("B", text: \.self)]))
        source.items = ["A rather long title"]
        #expect(try #require(driver.frame(of: source.items[0])).width > 110)
    }

    @Test func aFailedPageSaysWhyOnceAndF5FetchesAgain() async {
        final class Server { var edition = 0 }
        let server = Server()
        let source = PagedDataSource<String> { positions in
            guard server.edition > 0 else { throw Offline() }
            return Page(positions.map { "Edition \(server.edition), row \($0)" }, totalCount: 500)
        }
        let column = TableColumn<Paged<String>>("Row", cells: .paged { TextRenderer($0) })
        let screen = TableController(
            title: "", table: TableView(source: source, columns: [column, column]))
        let driver = TableDriver(screen.table)
        await driver.wait { driver.rows.first == "No network, Try Again" }
        driver.scroll(by: 500)
        #expect(driver.rows.count { $0 == "No network, Try Again" } == 1)
        driver.scroll(by: -500)
        for edition in 1...2 {
            server.edition = edition
            driver.press("F5")
            #expect(await driver.wait { driver.rows.first == "Edition \(edition), row 0" })
        }
        #expect(driver.frame(of: driver.table.visibleItems[0])?.width ?? 0 > 110)
    }

    @Test func namesakesInAnOutlineHaveTheirOwnChildren() {
        var top = ["a", "b"].map {
            Folder(id: $0, children: [Folder(id: "misc", children: [Folder(id: "in \($0)")])])
        }
        let source = OutlineDataSource<Folder> { $0?.children ?? top }
        let driver = TableDriver(TableView(source: source, rows: .making { TextRenderer($0.id) }))
        func shown() -> [String] { driver.table.visibleItems.map(\.id) }
        source.expandAll()
        #expect(shown() == ["a", "misc", "in a", "b", "misc", "in b"])
        driver.press("Down", "Down", "Left", "Down", "Down")
        top.reverse()
        source.reload()
        #expect(shown() == ["b", "misc", "in b", "a", "misc"])
        #expect(driver.table.selection.positions == RangeSet(1..<2))
        top[0].children = []
        source.reload()
        #expect(shown() == ["b", "a", "misc"])
    }

    @Test func aNamesakeIsSelectedByItsOwnValue() {
        let top = ["a", "b"].map {
            Folder(id: $0, children: [Folder(id: "misc", children: [Folder(id: "in \($0)")])])
        }
        let source = OutlineDataSource<Folder> { $0?.children ?? top }
        let table = TableView(source: source, rows: .making { TextRenderer($0.id) })
        source.expandAll()
        table.select(top[1].children)
        #expect(table.selection.positions == RangeSet(4..<5))
    }

    @Test func f2FindsTheEditableColumn() {
        let columns = (0..<3).map { _ in
            TableColumn<Int>("C", width: .fixed(100)) { _ in TextRenderer("") }
        }
        let driver = TableDriver(TableView(source: ListDataSource(0..<3), columns: columns))
        driver.table.cellEditDelegate = CellEditHandler { _, column in
            column == 0 ? nil : .text("\(column)") { _ in }
        }
        for (clicked, edited) in [(0, "1"), (2, "2")] {
            driver.click(0, column: clicked)
            driver.press("F2")
            #expect(driver.editor?.text == edited)
            driver.press("Escape")
        }
    }

    @Test func aTableByItselfShowsFoundationsErrorsAndFetchesOnF5() async {
        final class Disk { var isMissing = true }
        let disk = Disk()
        let error = CocoaError(.fileNoSuchFile)
        let source = PagedDataSource<String> { _ in
            if disk.isMissing { throw error }
            return Page(["Found"])
        }
        let driver = TableDriver(TableView(source: source, rows: .paged { TextRenderer($0) }))
        #expect(
            await driver.wait { driver.rows.first == error.localizedDescription + ", Try Again" })
        disk.isMissing = false
        driver.press("F5")
        #expect(await driver.wait { driver.rows == ["Found"] })
    }

    @Test func aSortedTableOffersNoMoves() {
        let source = ListDataSource(0..<3).editable()
        let driver = TableDriver.list(source)
        source.order = { $0 > $1 }
        driver.rightClick(1)
        #expect(driver.choices == ["Delete"])
    }

    @Test func aSummaryNeedNotBeOptional() {
        struct Note: RowSummary {
            let title = "Title"
            let subtitle = "Subtitle"
            var badge: Int { 3 }
            let tint = Colour.black
        }
        #expect(SubtitleRenderer(summary: Note()).accessibleText == "Title, Subtitle, 3")
        #expect(SubtitleRenderer(summary: Note()).tint == .black)
    }

    @Test func theFocusRingGoesAroundTheWholeRow() {
        let columns = (0..<3).map { _ in
            TableColumn<Int>("C", width: .fixed(100)) { _ in TextRenderer("") }
        }
        let driver = TableDriver(TableView(source: ListDataSource(0..<3), columns: columns))
        driver.press("Down")
        let picture = driver.picture()
        #expect(picture[1, 12] == driver.theme.selectedText)
        #expect(
            [98, 101, 198, 201].map { picture[$0, 12] }
                == Array(repeating: driver.theme.selectedBackground, count: 4))
    }

    @Test func insertSelectsTheNewItem() {
        let source = ListDataSource(0..<3)
        source.editor = EditHandler(insert: { [unowned source] in
            source.items.insert(99, at: $0.row)
        })
        let driver = TableDriver.list(source)
        driver.click(1)
        driver.press("Insert")
        #expect(driver.selected == [99])
    }
}

@MainActor
private func twoRows() -> TableView<Int> {
    TableView(source: ListDataSource(0..<2), rows: .making { TextRenderer("\($0)") })
}

import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanExecution
@testable import RowanModel
@testable import RowanSupport
@testable import RowanTables

/// Objects and arrays in the record pane.
@MainActor
struct NestedRecordTests {
    private static let text =
        #"[{"id": 1, "at": {"x": 2}, "parts": [ {"sku": "a\u00e9", "n": 1.50}, {"sku": "b", "n": 2} ]}]"#
    private let desk: Desk
    private let path: String
    private let tab: TabModel
    private let outline = RecordOutline()

    init() async throws {
        desk = try Desk()
        path = try desk.folder.write(Self.text, to: "a.json")
        tab = try await desk.open(path)
        try await tab.perform { $0.change { $0.showsPane = true } }
        outline.show(tab.current.pane.presenter)
    }

    private var items: [RecordItem] {
        (0..<outline.source.itemCount(inSection: 0)).map {
            outline.source.item(at: IndexPath(row: $0))
        }
    }

    @Test func theyAreBranches() {
        #expect(
            items.map(\.cell.title) == [
                "id", "at", "x", "parts", "", "1", "sku", "n", "2", "sku", "n",
            ])
        #expect(items[6].cell.value.text == "aé")
    }

    @Test func anEditOfALeafChangesOnlyItsBytes() async throws {
        for (index, text) in [(10, "3"), (9, "say \"4\"")] {
            let target = try #require(items[index].target)
            try await tab.perform {
                $0.cells.begin(target.record, column: target.column, path: target.path) {
                    $0.choose(text)
                } didEnd: { _ in
                }
            }
        }
        try await tab.perform { $0.editor.save() }
        #expect(
            contents(of: path)
                == Self.text.replacing(#""b", "n": 2"#, with: #""say \"4\"", "n": 3"#))
    }

    @Test func anArrayOfObjectsOpensAsATable() async throws {
        try #require(items[4].cell.value(as: CommandValue.self)).perform()
        try await wait { desk.workspace.tabs.count == 2 }
        try await desk.workspace.tabs[1].settle()
        #expect(try desk.workspace.tabs[1].lines == ["aé 1.50", "b 2"])
    }
}

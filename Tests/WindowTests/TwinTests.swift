import CGtkBridge
import RowKit
import RowKitTesting
import TestSupport
import XCTest

@testable import GtkToolkit
@testable import RowKitGtk

/// A table in a window and a headless one must answer the same input alike.
final class TwinTests: XCTestCase {
    /// A screen that notes all that it is told.
    @MainActor private final class Twin {
        let source = ListDataSource(Array(0..<6)) { $0 }
        private(set) var screen: TableController<Int>!
        var log: [String] = []
        private var next = 100

        init(isRightToLeft: Bool) {
            let parts = TableColumn<Int>("Parts", width: .fixed(200)) { [unowned self] item in
                CellPart.hStack {
                    CellPart.checkBox("Box", isOn: false) { _ in self.log.append("box \(item)") }
                    CellPart.spacer()
                    CellPart.button("Go") { self.log.append("go \(item)") }.width(80)
                }
            }
            let table = TableView(
                source: source,
                columns: [parts, TableColumn("Name", width: .flexible) { TextRenderer("\($0)") }])
            table.rowHeight = .fixed(40)
            table.selectionMode = .multiple
            table.showsTooltips = false
            table.isRightToLeft = isRightToLeft
            table.selectionDelegate = SelectionHandler(
                onChange: { [unowned self] in log.append("select \(Array($0))") },
                onActivate: { [unowned self] in log.append("activate \($0)") },
                onReselect: { [unowned self] in log.append("again \($0)") })
            table.dropDelegate = DropHandler(
                allows: { drop, _ in drop.hasText },
                perform: { [unowned self] drop, target in
                    log.append("drop \(drop.text ?? "") \(target)")
                    insert(at: 0)
                })
            source.editor = EditHandler(
                insert: { [unowned self] in insert(at: $0.row) },
                delete: { [unowned self] in source.items.removeAll(where: $0.contains) })
            screen = TableController(title: "Twin", table: table)
        }

        private func insert(at row: Int) {
            source.items.insert(next, at: row)
            next += 1
        }
    }

    /// Each key, as GTK and as xdotool name it.
    private static let keys = [
        ("Down", "Down"), ("Up", "Up"), ("<Shift>Down", "shift+Down"), ("<Control>a", "ctrl+a"),
        ("End", "End"),
        ("space", "space"), ("Return", "Return"), ("Delete", "Delete"), ("Insert", "Insert"),
    ]

    func testTheSameInputHasTheSameEffect() throws {
        for seed in 0..<2 { try Desktop.run { try Self.play(seed: seed, on: $0) } }
    }

    @MainActor private static func play(seed: Int, on desktop: Desktop) throws {
        var random = SeededRandom(seed: seed)
        let real = Twin(isRightToLeft: seed == 1)
        let rows = real.screen.table.rows
        let origin = TableView(
            source: LazyDataSource(count: 1), rows: .making { TextRenderer("\($0)") })
        origin.dragDelegate = DragHandler { _ in DragContent(text: "text") }
        origin.setMinimumSize(height: 40)
        let content = Box(.vertical, [origin])
        gtk_widget_set_vexpand(origin.native, 0)
        content.add(real.screen, expands: true)
        desktop.show(content, width: 500, height: 480)
        desktop.waitUntilClickable(real.screen.table)
        real.screen.focus()
        let size = rows.bounds
        let twin = headless { Twin(isRightToLeft: seed == 1) }
        let driver = headless {
            TableDriver(twin.screen.table, width: Int(size.width), height: Int(size.height))
        }

        func drop(at x: Int, _ y: Int) throws {
            let corner = rows.origin(in: content)
            try desktop.carry(
                from: (100, 10), to: (x + Int(corner.x), y + Int(corner.y)), in: content)
            real.screen.focus()
            headless { _ = driver.drop(text: "text", at: Point(x: Double(x), y: Double(y))) }
        }

        var lastX = 0
        for step in 0..<24 {
            // Two clicks in one place would be a double click only for the real table.
            let x = random.pick([18, 150, 300, 350, 482].filter { $0 != lastX })
            let y = random.number(0...8) * 40 + 20
            switch random.number(0...9) {
            case 0...3:
                let holdsControl = random.oneIn(4)
                lastX = x
                try desktop.click(x, y, in: rows, holding: holdsControl ? "ctrl" : nil)
                headless {
                    driver.click(
                        at: Point(x: Double(x), y: Double(y)), holding: holdsControl ? .control : []
                    )
                }
            case 4: try drop(at: x, y)
            default:
                let (name, key) = random.pick(keys)
                try desktop.press(key)
                headless { driver.press(name) }
            }
            XCTAssertEqual(real.log, twin.log, "Seed \(seed), step \(step)")
            XCTAssertEqual(real.source.items, twin.source.items)
            XCTAssertEqual(real.screen.table.cursorItem, twin.screen.table.cursorItem)
        }
        // The message of an empty table lies over the middle of its rows.
        real.source.items = []
        desktop.settle()
        headless { twin.source.items = [] }
        try drop(at: Int(size.width) / 2, Int(size.height) / 2)
        XCTAssertEqual(real.source.items.count, 1)
        XCTAssertEqual(real.log, twin.log)
        headless { twin.screen.destroy() }
    }

    @MainActor private static func headless<Value>(_ body: () -> Value) -> Value {
        Widget.ignoresDisplay = true
        defer { Widget.ignoresDisplay = false }
        return body()
    }
}

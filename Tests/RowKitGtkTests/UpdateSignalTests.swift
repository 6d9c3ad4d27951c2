import RowKit
import RowKitTesting
import TestSupport
import XCTest

@testable import RowKitGtk

/// A source, a table's state and the adapter, joined as in a table view but with no widget.
@MainActor
private final class Rig: TableDisplay {
    let model = TableModel<String>()
    let adapter = ModelAdapter()
    private(set) lazy var monitor = ModelMonitor(adapter.model)

    func itemsDidArrive() {}

    /// An item's identity is its first letter.
    init(_ source: any TableDataSource<String>) {
        model.state.display = self
        adapter.text = { [unowned self] row, _ in
            switch model.state.rowMap[row] {
            case .item(let position): model.item(at: position)
            case .header(let section), .footer(let section):
                "\(model.source.title(ofSection: section) ?? "") \(model.source.itemCount(inSection: section))"
            }
        }
        model.setSource(source)
        _ = monitor
    }

    func rowsDidChange(_ transition: RowTransition) {
        adapter.show(0..<model.state.rowMap.rowCount, transition: transition)
    }
    var animatesChanges: Bool { false }
    func viewportDidChange() {}
    func rowsDidSettle() {}
    func contentDidChange() {}
    func selectionDidChange() {}
    func redraw(row: Int) {}
}

final class UpdateSignalTests: XCTestCase {
    func testASnapshotSendsOnlyWhatDiffers() {
        MainActor.assumeIsolated {
            let source = ListDataSource(["a", "b", "c", "d", "e"]) { $0.first }
            let rig = Rig(source)
            source.items = ["a", "c2", "d", "f", "e"]
            XCTAssertEqual(rig.monitor.takeSignals(), [.deleted(1), .inserted(3), .changed(1)])
            source.items = ["e", "a", "c2", "d", "f"]
            XCTAssertEqual(rig.monitor.takeSignals(), [.reordered([4, 0, 1, 2, 3])])
            source.items = source.items
            XCTAssertEqual(rig.monitor.takeSignals(), [])
        }
    }

    func testAWholesaleChangeReloads() {
        MainActor.assumeIsolated {
            let source = ListDataSource(["a", "b", "c"]) { $0.first }
            let rig = Rig(source)
            source.items = ["x", "y", "a"]
            XCTAssertEqual(rig.monitor.takeSignals(), [.changed(0), .changed(1), .changed(2)])
        }
    }

    func testCollapsingDeletesASectionsRows() {
        MainActor.assumeIsolated {
            let rig = Rig(
                SectionedDataSource(
                    ["a1", "b1", "c2"], id: { $0.first }, sectionKey: { $0.suffix(1) }))
            rig.model.state.setSection(0, collapsed: true)
            XCTAssertEqual(rig.monitor.takeSignals(), [.deleted(2), .deleted(1), .changed(0)])
        }
    }

    func testReplayingTheSignalsOfRandomUpdatesGivesTheNewRows() {
        MainActor.assumeIsolated {
            var random = SeededRandom(seed: 5)
            let list = ListDataSource<String> { $0.first }
            let sections = SectionedDataSource<String>(
                id: { $0.first }, sectionKey: { $0.suffix(1) })
            let rigs = [Rig(list), Rig(sections)]
            var items: [String] = []
            for _ in 0..<400 {
                for _ in 0..<random.number(1...4) {
                    if !items.isEmpty, random.oneIn(2) {
                        items.remove(at: random.number(0...items.count - 1))
                    }
                    let letter = random.pick(Array("abcdefghijklmnop"))
                    items.removeAll { $0.first == letter }
                    items.insert(
                        "\(letter)\(random.number(10...23))", at: random.number(0...items.count))
                }
                list.items = items
                sections.items = items
                XCTAssertEqual(rigs[0].monitor.replica, items)
                XCTAssertEqual(rigs[1].monitor.replica, rigs[1].monitor.texts)
            }
            XCTAssertEqual(rigs.map(\.monitor.inconsistencies), [0, 0])
        }
    }
}

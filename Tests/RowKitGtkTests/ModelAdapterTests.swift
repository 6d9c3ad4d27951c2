import CGtkBridge
import RowKit
import RowKitTesting
import TestSupport
import XCTest

@testable import RowKitGtk

final class ModelAdapterTests: XCTestCase {
    private func withAdapter(
        showing window: Range<Int>, _ body: @MainActor (ModelAdapter, ModelMonitor) -> Void
    ) {
        MainActor.assumeIsolated {
            let adapter = ModelAdapter()
            adapter.text = { "\($0).\($1)" }
            adapter.show(window)
            let monitor = ModelMonitor(adapter.model)
            body(adapter, monitor)
            XCTAssertEqual(monitor.replica, monitor.texts)
            XCTAssertEqual(monitor.inconsistencies, 0)
        }
    }

    func testGtkWalksTheWindowAndNoFurther() {
        withAdapter(showing: 999_999_997..<1_000_000_000) { adapter, monitor in
            var iter = GtkTreeIter()
            var child = GtkTreeIter()
            var paths: [String] = []
            var isValid = gtk_tree_model_get_iter_first(adapter.model, &iter)
            while isValid != 0, let path = gtk_tree_model_get_string_from_iter(adapter.model, &iter)
            {
                paths.append(String(cString: path))
                g_free(path)
                XCTAssertEqual(gtk_tree_model_iter_children(adapter.model, &child, &iter), 0)
                isValid = gtk_tree_model_iter_next(adapter.model, &iter)
            }
            XCTAssertEqual(paths, ["0", "1", "2"])
            XCTAssertEqual(monitor.text(line: 2, slot: 4), "999999999.4")
            XCTAssertEqual(gtk_tree_model_get_iter_from_string(adapter.model, &iter, "3"), 0)
            XCTAssertEqual(gtk_tree_model_get_iter_from_string(adapter.model, &iter, "0:0"), 0)
        }
    }

    func testFillingInsertsInOrder() {
        withAdapter(showing: 0..<0) { adapter, monitor in
            adapter.show(0..<3)
            XCTAssertEqual(monitor.takeSignals(), [.inserted(0), .inserted(1), .inserted(2)])
            adapter.show(0..<3)
            XCTAssertEqual(monitor.takeSignals(), [])
        }
    }

    func testSlidingTouchesOnlyTheEdges() {
        withAdapter(showing: 10..<20) { adapter, monitor in
            adapter.show(12..<22)
            XCTAssertEqual(
                monitor.takeSignals(), [.deleted(1), .deleted(0), .inserted(8), .inserted(9)])
            adapter.show(11..<21)
            XCTAssertEqual(monitor.takeSignals(), [.deleted(9), .inserted(0)])
        }
    }

    func testAJumpRenamesEachLine() {
        withAdapter(showing: 0..<3) { adapter, monitor in
            adapter.show(500_000_000..<500_000_002)
            XCTAssertEqual(monitor.takeSignals(), [.deleted(2), .changed(0), .changed(1)])
            XCTAssertEqual(monitor.texts, ["500000000.0", "500000001.0"])
        }
    }

    func testAnyWalkLeavesGtkWithTheWindow() {
        withAdapter(showing: 0..<0) { adapter, monitor in
            var random = SeededRandom(seed: 3)
            for _ in 0..<300 {
                let start = max(adapter.window.lowerBound + random.number(-25...25), 0)
                adapter.show(start..<start + random.number(0...40))
                XCTAssertEqual(monitor.replica, adapter.window.map { "\($0).0" })
            }
        }
    }

    func testAModelThatOutlivesItsAdapterIsEmpty() {
        MainActor.assumeIsolated {
            var adapter: ModelAdapter? = ModelAdapter()
            adapter?.show(0..<5)
            let model = adapter.map { ObjectReference(sharing: UnsafeMutableRawPointer($0.model)) }
            adapter = nil
            XCTAssertEqual(gtk_tree_model_iter_n_children(model?.opaque, nil), 0)
        }
    }
}

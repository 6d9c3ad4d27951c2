import CGtkBridge
import RowKit

/// The GtkTreeModel that a tree view sees: a sliding window on a table's rows.
///
/// GTK counts *lines* from the top of the window, and the table counts rows from its own top. The
/// model's columns are the slots of the columns in view, and hold their text for screen readers.
@MainActor
package final class ModelAdapter {
    /// More than fit on any screen at the least column width.
    package static let slotCount: Int = 512

    package var text: (_ row: Int, _ slot: Int) -> String = { _, _ in "" }
    package private(set) var window: Range<Int> = 0..<0

    /// Counts the times that the lines, or the slots, have come to stand for other rows or columns.
    package var generation: Int = 0
    /// The row on each line. GTK reads the model between signals, so it changes one at a time.
    private var rows: [Int] = []
    // Reached from `deinit`, which runs on the main thread because only main-actor objects hold this.
    private nonisolated(unsafe) var reference: ObjectReference!

    package init() {
        let callbacks = BridgeModelCallbacks(
            row_count: { context in Int32(ModelAdapter.behind(context).rows.count) },
            copy_text: { context, line, slot in
                let adapter = ModelAdapter.behind(context)
                return g_strdup(adapter.row(onLine: Int(line)).map { adapter.text($0, Int(slot)) })
            })
        let model = bridge_model_new(
            Int32(Self.slotCount), callbacks, Unmanaged.passUnretained(self).toOpaque())
        reference = ObjectReference(adopting: UnsafeMutableRawPointer(model))
    }

    deinit { bridge_model_detach(reference.opaque) }

    package var model: OpaquePointer { reference.opaque }

    /// Nil for a line that is on its way out.
    package func row(onLine line: Int) -> Int? {
        rows.indices.contains(line) && rows[line] >= 0 ? rows[line] : nil
    }

    /// Moves the window, telling GTK only of the lines that come, go, move or change. If that would
    /// take more signals than renaming every line, it does that instead.
    package func show(_ newWindow: Range<Int>, transition: RowTransition = .still) {
        rows = rows.map { row in
            transition.newRow(row).flatMap { newWindow.contains($0) ? $0 : nil } ?? -1
        }
        window = newWindow
        let kept = rows.filter { $0 >= 0 }
        let changed = kept.filter(transition.isChanged)
        let signalCount = (rows.count - kept.count) + (newWindow.count - kept.count) + changed.count
        guard signalCount <= max(rows.count, newWindow.count) else { return reload() }

        for line in rows.indices.reversed() where rows[line] < 0 { deleteLine(line) }
        sortLines()
        for (line, row) in newWindow.enumerated() where line == rows.count || rows[line] != row {
            insertLine(line, row: row)
        }
        for row in changed.sorted() {
            bridge_model_row_changed(model, Int32(row - newWindow.lowerBound))
        }
    }

    /// Tells GTK that the text of some rows, or of all, may be different.
    package func contentDidChange(where isChanged: (_ row: Int) -> Bool = { _ in true }) {
        for line in rows.indices where isChanged(rows[line]) {
            bridge_model_row_changed(model, Int32(line))
        }
    }

    private static func behind(_ context: UnsafeMutableRawPointer) -> ModelAdapter {
        Unmanaged.fromOpaque(context).takeUnretainedValue()
    }

    private func reload() {
        generation += 1
        while rows.count > window.count { deleteLine(rows.count - 1) }
        rows = Array(window.prefix(rows.count))
        contentDidChange()
        for row in window.dropFirst(rows.count) { insertLine(rows.count, row: row) }
    }

    private func deleteLine(_ line: Int) {
        rows.remove(at: line)
        bridge_model_row_deleted(model, Int32(line))
    }

    private func insertLine(_ line: Int, row: Int) {
        rows.insert(row, at: line)
        bridge_model_row_inserted(model, Int32(line))
    }

    private func sortLines() {
        let order = rows.indices.sorted { rows[$0] < rows[$1] }
        guard !order.elementsEqual(rows.indices) else { return }
        rows.sort()
        var oldLines = order.map(Int32.init)
        bridge_model_rows_reordered(model, &oldLines, Int32(order.count))
    }
}

import CGtkBridge

@testable import RowKitGtk

/// Watches a model through GTK's own calls, and keeps the copy that its signals describe.
@MainActor
final class ModelMonitor {
    private let model: OpaquePointer
    private var signals: [String] = []
    private(set) var replica: [String?] = []
    /// Signals that came while the model's length was not what they implied.
    private(set) var inconsistencies = 0

    init(_ model: OpaquePointer) {
        self.model = model
        replica = texts
        typealias Raw = UnsafeMutableRawPointer
        let inserted: @convention(c) @MainActor (Raw, OpaquePointer, Raw, Raw) -> Void = {
            _, path, _, monitor in
            ModelMonitor.note("inserted", path, monitor) {
                $0.replica.insert($0.text(line: $1), at: $1)
            }
        }
        let changed: @convention(c) @MainActor (Raw, OpaquePointer, Raw, Raw) -> Void = {
            _, path, _, monitor in
            ModelMonitor.note("changed", path, monitor) { $0.replica[$1] = $0.text(line: $1) }
        }
        let deleted: @convention(c) @MainActor (Raw, OpaquePointer, Raw) -> Void = {
            _, path, monitor in
            ModelMonitor.note("deleted", path, monitor) { $0.replica.remove(at: $1) }
        }
        let reordered:
            @convention(c) @MainActor (Raw, Raw, Raw?, UnsafePointer<Int32>, Raw) -> Void = {
                _, _, _, order, context in
                let monitor = Unmanaged<ModelMonitor>.fromOpaque(context).takeUnretainedValue()
                let oldLines = UnsafeBufferPointer(start: order, count: monitor.replica.count).map(
                    Int.init)
                monitor.signals.append("reordered \(oldLines)")
                monitor.replica = oldLines.map { monitor.replica[$0] }
            }
        let callbacks = [
            "row-inserted": unsafeBitCast(inserted, to: GCallback.self),
            "row-changed": unsafeBitCast(changed, to: GCallback.self),
            "row-deleted": unsafeBitCast(deleted, to: GCallback.self),
            "rows-reordered": unsafeBitCast(reordered, to: GCallback.self),
        ]
        for (name, callback) in callbacks {
            bridge_connect(
                UnsafeMutableRawPointer(model), name, callback,
                Unmanaged.passRetained(self).toOpaque(),
                { monitor, _ in monitor.map { Unmanaged<AnyObject>.fromOpaque($0).release() } }, 0)
        }
    }

    var count: Int { Int(gtk_tree_model_iter_n_children(model, nil)) }
    var texts: [String?] { (0..<count).map { text(line: $0) } }

    func takeSignals() -> [String] {
        defer { signals = [] }
        return signals
    }

    func text(line: Int, slot: Int32 = 0) -> String? {
        var iter = GtkTreeIter()
        var value = GValue()
        guard gtk_tree_model_iter_nth_child(model, &iter, nil, Int32(line)) != 0 else { return nil }
        gtk_tree_model_get_value(model, &iter, slot, &value)
        defer { g_value_unset(&value) }
        return g_value_get_string(&value).map { String(cString: $0) }
    }

    private static func note(
        _ name: String, _ path: OpaquePointer, _ context: UnsafeMutableRawPointer,
        replay: (ModelMonitor, Int) -> Void
    ) {
        let monitor = Unmanaged<ModelMonitor>.fromOpaque(context).takeUnretainedValue()
        let line = Int(gtk_tree_path_get_indices(path)[0])
        monitor.signals.append("\(name) \(line)")
        replay(monitor, line)
        if monitor.replica.count != monitor.count { monitor.inconsistencies += 1 }
    }
}

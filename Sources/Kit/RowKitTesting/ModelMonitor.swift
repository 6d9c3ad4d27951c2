import CGtkBridge

/// A signal of a table's GtkTreeModel. Its numbers are *lines*, which count from the top of the window of rows
/// that GTK is shown. In a table of up to about a hundred rows, that is the top of the table.
public enum ModelSignal: Hashable, Sendable {
    case inserted(Int)
    case deleted(Int)
    case changed(Int)
    /// For each line, the one that it used to be.
    case reordered([Int])
}

/// Watches a model through GTK's own calls, and keeps the copy that its signals describe.
@MainActor
package final class ModelMonitor {
    private typealias Raw = UnsafeMutableRawPointer

    /// The first column, as one who went only by the signals would have it.
    package private(set) var replica: [String?] = []
    /// How many signals came while the model's length was not what they implied.
    package private(set) var inconsistencies: Int = 0

    private let model: OpaquePointer
    /// Reading each line that is signalled makes renderers, which a user's test may be counting.
    private let keepsReplica: Bool
    private var signals: [ModelSignal] = []

    package init(_ model: OpaquePointer, keepsReplica: Bool = true) {
        self.model = model
        self.keepsReplica = keepsReplica
        if keepsReplica { replica = texts }
        let inserted: @convention(c) @MainActor (Raw, OpaquePointer, Raw, Raw) -> Void = {
            _, path, _, monitor in
            ModelMonitor.behind(monitor).note(.inserted(ModelMonitor.line(of: path)))
        }
        let changed: @convention(c) @MainActor (Raw, OpaquePointer, Raw, Raw) -> Void = {
            _, path, _, monitor in
            ModelMonitor.behind(monitor).note(.changed(ModelMonitor.line(of: path)))
        }
        let deleted: @convention(c) @MainActor (Raw, OpaquePointer, Raw) -> Void = {
            _, path, monitor in
            ModelMonitor.behind(monitor).note(.deleted(ModelMonitor.line(of: path)))
        }
        let reordered:
            @convention(c) @MainActor (Raw, Raw, Raw?, UnsafePointer<Int32>, Raw) -> Void = {
                _, _, _, order, context in
                let monitor = ModelMonitor.behind(context)
                monitor.note(
                    .reordered(
                        UnsafeBufferPointer(start: order, count: monitor.count).map(Int.init)))
            }
        let callbacks = [
            "row-inserted": unsafeBitCast(inserted, to: GCallback.self),
            "row-changed": unsafeBitCast(changed, to: GCallback.self),
            "row-deleted": unsafeBitCast(deleted, to: GCallback.self),
            "rows-reordered": unsafeBitCast(reordered, to: GCallback.self),
        ]
        for (name, callback) in callbacks {
            bridge_connect(
                Raw(model), name, callback, Unmanaged.passRetained(self).toOpaque(),
                { @Sendable monitor, _ in
                    monitor.map { Unmanaged<AnyObject>.fromOpaque($0).release() }
                }, 0)
        }
    }

    package var count: Int { Int(gtk_tree_model_iter_n_children(model, nil)) }
    package var texts: [String?] { (0..<count).map { text(line: $0) } }

    package func takeSignals() -> [ModelSignal] {
        defer { signals = [] }
        return signals
    }

    package func text(line: Int, slot: Int = 0) -> String? {
        var iter = GtkTreeIter()
        var value = GValue()
        guard gtk_tree_model_iter_nth_child(model, &iter, nil, Int32(line)) != 0 else { return nil }
        gtk_tree_model_get_value(model, &iter, Int32(slot), &value)
        defer { g_value_unset(&value) }
        return g_value_get_string(&value).map { String(cString: $0) }
    }

    private static func behind(_ context: Raw) -> ModelMonitor {
        Unmanaged.fromOpaque(context).takeUnretainedValue()
    }

    private static func line(of path: OpaquePointer) -> Int {
        Int(gtk_tree_path_get_indices(path)[0])
    }

    private func note(_ signal: ModelSignal) {
        signals.append(signal)
        guard keepsReplica else { return }
        switch signal {
        case .inserted(let line): replica.insert(text(line: line), at: line)
        case .deleted(let line): replica.remove(at: line)
        case .changed(let line): replica[line] = text(line: line)
        case .reordered(let oldLines): replica = oldLines.map { replica[$0] }
        }
        if replica.count != count { inconsistencies += 1 }
    }
}

import CGtkBridge
import RowKit

/// Connects Swift closures to a GObject's signals. There is one method for each C signature, and
/// the caller must pick the signal's own. A closure is freed when the object is destroyed.
@MainActor
public struct Signals {
    @MainActor
    private final class Box<Handler> {
        let handler: Handler

        init(_ handler: Handler) { self.handler = handler }

        static func handler(in pointer: UnsafeMutableRawPointer) -> Handler {
            Unmanaged<Box>.fromOpaque(pointer).takeUnretainedValue().handler
        }
    }

    private typealias Raw = UnsafeMutableRawPointer
    /// Nil for a headless widget.
    private let object: UnsafeMutableRawPointer?

    /// The signals of any GObject.
    public init(of object: UnsafeMutableRawPointer) {
        self.object = object
    }

    init() { object = nil }

    /// For a signal with no arguments and no result, such as `clicked`.
    @discardableResult
    public func on(_ name: String, after: Bool = false, _ handler: @escaping () -> Void) -> UInt {
        let callback: @convention(c) @MainActor (Raw, Raw) -> Void = { _, box in
            Box<() -> Void>.handler(in: box)()
        }
        return connect(name, unsafeBitCast(callback, to: GCallback.self), Box(handler), after)
    }

    /// For a signal with one pointer argument and no result, such as `notify` or `size-allocate`.
    @discardableResult
    public func onPointer(
        _ name: String, after: Bool = false, _ handler: @escaping (UnsafeMutableRawPointer?) -> Void
    ) -> UInt {
        let callback: @convention(c) @MainActor (Raw, Raw?, Raw) -> Void = { _, argument, box in
            Box<(Raw?) -> Void>.handler(in: box)(argument)
        }
        return connect(name, unsafeBitCast(callback, to: GCallback.self), Box(handler), after)
    }

    /// For a signal with one integer argument and no result, such as `response`.
    @discardableResult
    public func onInteger(_ name: String, _ handler: @escaping (Int32) -> Void) -> UInt {
        let callback: @convention(c) @MainActor (Raw, Int32, Raw) -> Void = { _, argument, box in
            Box<(Int32) -> Void>.handler(in: box)(argument)
        }
        return connect(name, unsafeBitCast(callback, to: GCallback.self), Box(handler), false)
    }

    /// For a signal with one pointer argument that answers whether it was handled: events, `draw`.
    @discardableResult
    public func onEvent(
        _ name: String, after: Bool = false, _ handler: @escaping (UnsafeMutableRawPointer) -> Bool
    ) -> UInt {
        let callback: @convention(c) @MainActor (Raw, Raw, Raw) -> gboolean = { _, event, box in
            Box<(Raw) -> Bool>.handler(in: box)(event) ? 1 : 0
        }
        return connect(name, unsafeBitCast(callback, to: GCallback.self), Box(handler), after)
    }

    /// For `insert-text` of a GtkEditable. The handler gets the text, and answers whether it may go in.
    package func onEntryInsertion(_ handler: @escaping (UnsafeRawBufferPointer) -> Bool) {
        let callback:
            @convention(c) @MainActor (Raw, UnsafePointer<CChar>, Int32, Raw, Raw) -> Void = {
                entry, text, count, _, box in
                let bytes = UnsafeRawBufferPointer(
                    start: text, count: count < 0 ? strlen(text) : Int(count))
                if !Box<(UnsafeRawBufferPointer) -> Bool>.handler(in: box)(bytes) {
                    g_signal_stop_emission_by_name(entry, "insert-text")
                }
            }
        _ = connect("insert-text", unsafeBitCast(callback, to: GCallback.self), Box(handler), false)
    }

    /// The same for a GtkTextBuffer. The handler also gets the place.
    package func onBufferInsertion(
        _ handler: @escaping (UnsafeRawBufferPointer, UnsafeMutablePointer<GtkTextIter>) -> Bool
    ) {
        typealias Place = UnsafeMutablePointer<GtkTextIter>
        let callback: @convention(c) @MainActor (Raw, Place, Raw, Int32, Raw) -> Void = {
            buffer, place, text, count, box in
            let bytes = UnsafeRawBufferPointer(start: text, count: Int(count))
            if !Box<(UnsafeRawBufferPointer, Place) -> Bool>.handler(in: box)(bytes, place) {
                g_signal_stop_emission_by_name(buffer, "insert-text")
            }
        }
        _ = connect("insert-text", unsafeBitCast(callback, to: GCallback.self), Box(handler), false)
    }

    /// For a signal with a pointer and a number that the handler has no need of: `drag-leave`, `page-reordered`.
    func onPointerAndNumber(_ name: String, _ handler: @escaping () -> Void) {
        let callback: @convention(c) @MainActor (Raw, Raw, guint, Raw) -> Void = { _, _, _, box in
            Box<() -> Void>.handler(in: box)()
        }
        _ = connect(name, unsafeBitCast(callback, to: GCallback.self), Box(handler), false)
    }

    /// For `row-activated` of a GtkTreeView. The handler gets the line and the GtkTreeViewColumn.
    package func onRowActivation(_ handler: @escaping (Int, UnsafeMutableRawPointer) -> Void) {
        let callback: @convention(c) @MainActor (Raw, OpaquePointer, Raw?, Raw) -> Void = {
            _, path, column, box in
            if let column {
                Box<(Int, Raw) -> Void>.handler(in: box)(
                    Int(gtk_tree_path_get_indices(path)[0]), column)
            }
        }
        _ = connect(
            "row-activated", unsafeBitCast(callback, to: GCallback.self), Box(handler), false)
    }

    /// For a GtkTreeView. The handler gets a line and whether it is selected, and answers whether that may change.
    package func onSelectionRequest(_ handler: @escaping (Int, Bool) -> Bool) {
        guard let object else { return }
        let callback:
            @convention(c) @MainActor (Raw, Raw, OpaquePointer, gboolean, Raw) -> gboolean = {
                _, _, path, isSelected, box in
                Box<(Int, Bool) -> Bool>.handler(in: box)(
                    Int(gtk_tree_path_get_indices(path)[0]), isSelected != 0) ? 1 : 0
            }
        gtk_tree_selection_set_select_function(
            gtk_tree_view_get_selection(object.assumingMemoryBound(to: GtkTreeView.self)),
            unsafeBitCast(callback, to: GtkTreeSelectionFunc.self),
            Unmanaged.passRetained(Box(handler)).toOpaque()
        ) { $0.map { Unmanaged<AnyObject>.fromOpaque($0).release() } }
    }

    /// For `query-tooltip`. The handler gets the point, unless the keyboard asks, and the GtkTooltip to fill.
    func onTooltipQuery(_ handler: @escaping (Point, OpaquePointer) -> Bool) {
        let callback:
            @convention(c) @MainActor (Raw, gint, gint, gboolean, OpaquePointer, Raw) -> gboolean =
                { _, x, y, isByKeyboard, tooltip, box in
                    isByKeyboard == 0
                        && Box<(Point, OpaquePointer) -> Bool>.handler(in: box)(
                            Point(x: Double(x), y: Double(y)), tooltip)
                        ? 1 : 0
                }
        _ = connect(
            "query-tooltip", unsafeBitCast(callback, to: GCallback.self), Box(handler), false)
    }

    /// For `drag-motion` and `drag-drop`. The handler gets the drag's context, the point and the time.
    func onDragPosition(_ name: String, _ handler: @escaping (OpaquePointer, Point, guint) -> Bool)
    {
        let callback:
            @convention(c) @MainActor (Raw, OpaquePointer, gint, gint, guint, Raw) -> gboolean = {
                _, context, x, y, time, box in
                Box<(OpaquePointer, Point, guint) -> Bool>.handler(in: box)(
                    context, Point(x: Double(x), y: Double(y)), time) ? 1 : 0
            }
        _ = connect(name, unsafeBitCast(callback, to: GCallback.self), Box(handler), false)
    }

    /// The handler gets the GtkSelectionData to fill.
    func onDragDataRequest(_ handler: @escaping (OpaquePointer) -> Void) {
        let callback:
            @convention(c) @MainActor (Raw, Raw, OpaquePointer, guint, guint, Raw) -> Void = {
                _, _, data, _, _, box in
                Box<(OpaquePointer) -> Void>.handler(in: box)(data)
            }
        _ = connect(
            "drag-data-get", unsafeBitCast(callback, to: GCallback.self), Box(handler), false)
    }

    /// The handler gets the drag's context, the GtkSelectionData and the time.
    func onDragData(_ handler: @escaping (OpaquePointer, OpaquePointer, guint) -> Void) {
        let callback:
            @convention(c) @MainActor (
                Raw, OpaquePointer, gint, gint, OpaquePointer, guint, guint, Raw
            ) -> Void = {
                _, context, _, _, data, _, time, box in
                Box<(OpaquePointer, OpaquePointer, guint) -> Void>.handler(in: box)(
                    context, data, time)
            }
        _ = connect(
            "drag-data-received", unsafeBitCast(callback, to: GCallback.self), Box(handler), false)
    }

    /// Removes the handler for which one of the other methods returned this number.
    public func disconnect(_ connection: UInt) {
        if let object { g_signal_handler_disconnect(object, connection) }
    }

    private func connect(_ name: String, _ callback: GCallback, _ box: AnyObject, _ after: Bool)
        -> UInt
    {
        guard let object else { return 0 }
        return bridge_connect(
            object, name, callback, Unmanaged.passRetained(box).toOpaque(),
            { box, _ in box.map { Unmanaged<AnyObject>.fromOpaque($0).release() } }, after ? 1 : 0)
    }
}

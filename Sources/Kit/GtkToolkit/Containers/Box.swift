import CGtkBridge

/// Widgets in a row or a column.
@MainActor
open class Box: Widget {
    /// Which way the widgets follow one another.
    public enum Direction: Sendable {
        case horizontal, vertical
    }

    /// `spacing` is the pixels between two children.
    public init(_ direction: Direction, spacing: Int = 0, _ children: [Widget] = []) {
        let orientation =
            direction == .horizontal ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL
        super.init { gtk_box_new(orientation, Int32(spacing)) }
        for child in children { add(child) }
    }

    /// Adds a widget at the end. One that `expands` takes the room that is left over.
    public func add(_ child: Widget, expands: Bool = false) {
        guard standIn?.add(child) == nil else { return }
        gtk_box_pack_start(object.pointer(), child.native, expands ? 1 : 0, 1, 0)
    }

    /// Whether the keyboard is in one of the widgets inside.
    public var holdsFocus: Bool {
        standIn?.holdsFocus ?? (gtk_container_get_focus_child(object.pointer()) != nil)
    }

    /// Takes a widget out without destroying it.
    public func remove(_ child: Widget) {
        guard contains(child), child.standIn?.leaveParent() == nil else { return }
        gtk_container_remove(object.pointer(), child.native)
    }

    package func contains(_ child: Widget) -> Bool {
        standIn.map { child.standIn?.parent === $0 }
            ?? (gtk_widget_get_parent(child.native) == native)
    }
}

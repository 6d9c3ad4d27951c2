import CGtkBridge

@testable import RowKitGtk

/// Keeps track of Swift and GTK objects without keeping them alive.
@MainActor
final class Census {
    private var checks: [(name: String, isAlive: () -> Bool)] = []

    var survivors: [String] { checks.filter { $0.isAlive() }.map(\.name) }

    func add(_ objects: AnyObject...) {
        for object in objects {
            checks.append(("\(type(of: object))", { [weak object] in object != nil }))
        }
    }

    func add(gobject: UnsafeMutableRawPointer) {
        // Never freed: GLib writes to it whenever the object goes.
        let slot = UnsafeMutablePointer<gpointer?>.allocate(capacity: 1)
        slot.initialize(to: gobject)
        g_object_add_weak_pointer(gobject.assumingMemoryBound(to: GObject.self), slot)
        let name = String(
            cString: g_type_name_from_instance(gobject.assumingMemoryBound(to: GTypeInstance.self)))
        checks.append((name, { slot.pointee != nil }))
    }

    func add<Item>(table: TableView<Item>) {
        let parts = table.assembly
        add(
            table, table.model, table.state, parts, parts.scene, parts.surface,
            parts.surface.adapter, parts.header, parts.scroller)
        add(gobject: parts.surface.native)
        add(gobject: UnsafeMutableRawPointer(parts.surface.adapter.model))
        add(gobject: parts.surface.viewColumn(inSlot: 0))
    }
}

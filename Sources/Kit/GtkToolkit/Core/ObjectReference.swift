import CGtkBridge

/// Keeps a GObject alive for as long as this lives.
public final class ObjectReference {
    /// The GObject.
    public let raw: UnsafeMutableRawPointer

    /// Takes over the reference that a GTK constructor returned, floating or not.
    public init(adopting object: UnsafeMutableRawPointer) {
        raw = g_object_take_ref(object)
    }

    /// Adds a reference of its own.
    public init(sharing object: UnsafeMutableRawPointer) {
        raw = g_object_ref_sink(object)
    }

    deinit { g_object_unref(raw) }

    /// The object as whichever of its classes a C function asks for.
    public func pointer<Class>() -> UnsafeMutablePointer<Class> {
        raw.assumingMemoryBound(to: Class.self)
    }

    /// The object for a C function that takes an interface or a class with no public fields.
    public var opaque: OpaquePointer { OpaquePointer(raw) }

    /// Connects closures to the object's signals.
    @MainActor public var signals: Signals { Signals(of: raw) }
}

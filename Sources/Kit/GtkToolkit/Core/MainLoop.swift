import CGtkBridge

/// Runs a closure again and again on the main loop, until it is let go of.
@MainActor
public final class RepeatingTimer {
    private let source: guint

    public init(every milliseconds: Int, _ tick: @escaping () -> Void) {
        source = MainLoop.addTimeout(milliseconds: milliseconds) {
            tick()
            return true
        }
    }

    deinit { g_source_remove(source) }
}

@MainActor
package enum MainLoop {
    private final class Box {
        let run: () -> Bool

        init(_ run: @escaping () -> Bool) { self.run = run }
    }

    /// Calls `run` until it returns false.
    @discardableResult
    static func addTimeout(milliseconds: Int, _ run: @escaping () -> Bool) -> guint {
        g_timeout_add_full(
            G_PRIORITY_DEFAULT, guint(milliseconds),
            { box in
                box.map { Unmanaged<Box>.fromOpaque($0).takeUnretainedValue().run() } == true
                    ? 1 : 0
            },
            Unmanaged.passRetained(Box(run)).toOpaque(),
            { box in box.map { Unmanaged<Box>.fromOpaque($0).release() } })
    }

    /// Calls `run` when GTK has finished what it is doing.
    package static func later(_ run: @escaping () -> Void) {
        addTimeout(milliseconds: 0) {
            run()
            return false
        }
    }

    /// Keeps `object` alive until GTK has finished what it is doing.
    static func release(_ object: AnyObject) {
        later { withExtendedLifetime(object) {} }
    }
}

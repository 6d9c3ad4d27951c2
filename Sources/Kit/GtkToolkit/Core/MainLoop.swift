import CGtkBridge

/// Runs a closure again and again on the main loop, until it is let go of. Use it in place of Foundation's
/// `Timer`, which never fires under this loop.
@MainActor
public final class RepeatingTimer {
    private let source: guint

    /// The first tick comes after one interval.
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
    private final class Box: Sendable {
        let run: @MainActor () -> Bool
        init(_ run: @escaping @MainActor () -> Bool) { self.run = run }
    }

    /// Calls `run` until it returns false.
    @discardableResult
    nonisolated static func addTimeout(milliseconds: Int, _ run: @escaping @MainActor () -> Bool)
        -> guint
    {
        g_timeout_add_full(
            G_PRIORITY_DEFAULT, guint(milliseconds),
            { box in
                let box = box.map { Unmanaged<Box>.fromOpaque($0).takeUnretainedValue() }
                return MainActor.assumeIsolated { box?.run() == true ? 1 : 0 }
            },
            Unmanaged.passRetained(Box(run)).toOpaque(),
            { box in box.map { Unmanaged<Box>.fromOpaque($0).release() } })
    }

    /// Does whatever is due, for a test that has no running loop. Returns whether there was anything.
    package static func runPending() -> Bool { g_main_context_iteration(nil, 0) != 0 }

    /// Calls `run` when GTK has finished what it is doing. Any thread may ask.
    package nonisolated static func later(_ run: @escaping @MainActor () -> Void) {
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

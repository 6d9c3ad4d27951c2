import CGtkBridge
import Dispatch

// libdispatch's private hooks for a run loop that is not its own. No other file may use them.
@_silgen_name("_dispatch_get_main_queue_handle_4CF")
private func mainQueueHandle() -> Int32

@_silgen_name("_dispatch_main_queue_callback_4CF")
private func drainMainQueue(_ unused: UnsafeMutableRawPointer?)

/// Makes main-actor work run under GLib's main loop, which by itself it never does.
@MainActor
enum MainQueue {
    private static var isAttached = false

    static func attachToMainLoop() {
        guard !isAttached else { return }
        isAttached = true
        bridge_watch_descriptor(mainQueueHandle()) { descriptor, _, _ in
            var wakeUps: UInt64 = 0
            _ = read(descriptor, &wakeUps, MemoryLayout<UInt64>.size)
            drainMainQueue(nil)
            return 1
        }
    }
}

import Dispatch
import Synchronization

/// Runs work on the pool one piece at a time and in order, as the writes to one file need.
package final class SerialQueue: Sendable {
    /// The first is the one that is running.
    private let pending = Mutex<[@Sendable () -> Void]>([])

    package init() {}

    package func submit(_ work: @escaping @Sendable () -> Void) {
        let wasIdle = pending.withLock { pending in
            pending.append(work)
            return pending.count == 1
        }
        guard wasIdle else { return }
        WorkPool.submit(.interactive, progress: nil) { [self] in
            var next = pending.withLock { $0.first }
            while let work = next {
                work()
                next = pending.withLock { pending in
                    pending.removeFirst()
                    return pending.first
                }
            }
        }
    }

    /// Blocks until the work that has been submitted so far has finished.
    package func waitUntilDone() {
        guard pending.withLock({ !$0.isEmpty }) else { return }
        let finished = DispatchSemaphore(value: 0)
        submit { finished.signal() }
        finished.wait()
    }
}

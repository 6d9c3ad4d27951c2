import Glibc
import Synchronization

/// Shared between long work and whoever watches it, or wants it stopped.
package struct WorkProgress: Sendable {
    private final class State: Sendable {
        let share = Atomic(0.0)
        let isCancelled = Atomic(false)
    }

    /// The progress of the work that this thread is doing for the pool, if any.
    @TaskLocal package static var current: WorkProgress?

    private let state = State()
    /// The stretch of the whole that this reports on.
    private var start = 0.0
    private var length = 1.0

    package init() {}

    /// Of the whole work.
    package var fraction: Double { state.share.load(ordering: .relaxed) }

    package func cancel() {
        state.isCancelled.store(true, ordering: .relaxed)
    }

    /// Throws if the work that this thread is doing has been cancelled. Code that reads or waits calls this,
    /// so that callers need not pass their progress down to it.
    package static func checkCurrent() throws {
        try current?.checkCancellation()
    }

    package func checkCancellation() throws {
        if state.isCancelled.load(ordering: .relaxed) { throw DataError.cancelled }
    }

    /// Throws once the work has been cancelled.
    package func report(_ done: Int, of total: Int) throws {
        try checkCancellation()
        state.share.store(start + length * Double(done) / Double(max(total, 1)), ordering: .relaxed)
    }

    /// For what is left of this work.
    package var rest: WorkProgress {
        part(length > 0 ? min(max((fraction - start) / length, 0), 1) : 1, 1)
    }

    /// For a step that takes this work from one fraction to another.
    package func part(_ from: Double, _ to: Double) -> WorkProgress {
        var part = self
        part.start = start + length * from
        part.length = length * (to - from)
        return part
    }

    /// One of so many equal parts.
    package func part(_ index: Int, of count: Int) -> WorkProgress {
        part(Double(index) / Double(count), Double(index + 1) / Double(count))
    }
}

extension WorkProgress {
    /// Waits, and throws as soon as the work is cancelled.
    package func pause(milliseconds: Int) throws {
        for _ in 0..<milliseconds / 10 {
            try checkCancellation()
            usleep(10_000)
        }
    }
}

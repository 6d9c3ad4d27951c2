import Synchronization

/// Shared between long work and whoever watches it, or wants it stopped.
package final class WorkProgress: Sendable {
    private let share = Atomic(0.0)
    private let isCancelled = Atomic(false)

    package init() {}

    package var fraction: Double { share.load(ordering: .relaxed) }

    package func cancel() {
        isCancelled.store(true, ordering: .relaxed)
    }

    func checkCancellation() throws {
        if isCancelled.load(ordering: .relaxed) { throw RecordsError.cancelled }
    }

    /// Throws once the work has been cancelled.
    package func report(_ done: Int, of total: Int) throws {
        try checkCancellation()
        share.store(Double(done) / Double(max(total, 1)), ordering: .relaxed)
    }
}

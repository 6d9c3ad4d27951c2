import Foundation
import Synchronization

/// The threads on which all of Rowan's background work runs.
///
/// Each priority has a bounded number of threads, and further work waits its turn. The priorities do not
/// share threads, because work of one may block until work of another has finished.
package enum WorkPool {
    package enum Priority: Sendable {
        /// Short work that the user is waiting for, such as reading a page of rows.
        case interactive
        /// Long work, such as a sort or a save. It leaves the processor to the window when that needs it.
        case background
        /// Counting a file's rows, which work of the other priorities may wait for.
        case loading
    }

    package static let coreCount: Int = ProcessInfo.processInfo.activeProcessorCount

    /// How many cores are worth waking for a quick step over so many elements.
    package static func cores(for count: Int) -> Int { min(coreCount, count / 20_000 + 1) }

    /// There are more threads than cores because work may be blocked on a slow disk or a pipe.
    package static let threadsPerPriority: Int = max(16, 4 * coreCount)

    private static let lanes: [Priority: WorkLane] = [
        .interactive: WorkLane(threadLimit: threadsPerPriority, niceness: 0),
        .background: WorkLane(threadLimit: threadsPerPriority, niceness: 10),
        .loading: WorkLane(threadLimit: threadsPerPriority, niceness: 10),
    ]

    /// Runs `work` on one of the pool's threads. Cancelling `progress` makes its reads and waits throw.
    package static func submit(
        _ priority: Priority, progress: WorkProgress?, _ work: @escaping @Sendable () -> Void
    ) {
        lanes[priority]?.enqueue { WorkProgress.$current.withValue(progress, operation: work) }
    }

    /// Cuts `range` into `count` parts, runs them in parallel, and returns their results in order.
    ///
    /// The calling thread takes parts too, so this finishes even when every thread of the pool is busy.
    package static func share<Value: Sendable>(
        _ range: Range<Int>, among count: Int = coreCount,
        _ work: @escaping @Sendable (Range<Int>) throws -> Value
    ) throws -> [Value] {
        let parts = Parts<Value>(count: count) { part in
            let bounds = [part, part + 1].map { range.lowerBound + range.count * $0 / count }
            return try work(bounds[0]..<bounds[1])
        }
        for _ in (0..<count).dropFirst() {
            submit(.background, progress: WorkProgress.current) { parts.runUnclaimed() }
        }
        parts.runUnclaimed()
        return try parts.waitForResults()
    }

    private final class Parts<Value: Sendable>: Sendable {
        private let count: Int
        private let work: @Sendable (Int) throws -> Value
        private let nextPart = Atomic(0)
        private let results = Mutex<[Int: Result<Value, any Error>]>([:])
        private let finished = DispatchSemaphore(value: 0)

        init(count: Int, work: @escaping @Sendable (Int) throws -> Value) {
            self.count = count
            self.work = work
        }

        func runUnclaimed() {
            while case let part = nextPart.add(1, ordering: .relaxed).oldValue, part < count {
                let result = Result { try work(part) }
                results.withLock { $0[part] = result }
                finished.signal()
            }
        }

        func waitForResults() throws -> [Value] {
            for _ in 0..<count { finished.wait() }
            return try results.withLock { results in
                try (0..<count).compactMap { try results.removeValue(forKey: $0)?.get() }
            }
        }
    }
}

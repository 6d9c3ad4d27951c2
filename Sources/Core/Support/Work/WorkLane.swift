import Foundation

/// A queue of work with its own threads, which are started on demand and end when they have been idle.
///
/// Sendable because `condition` guards the only mutable state.
package final class WorkLane: @unchecked Sendable {
    private static let idleSeconds = 5.0

    private let threadLimit: Int
    private let niceness: Int32
    private let condition = NSCondition()
    private var waitingWork: [@Sendable () -> Void] = []
    private var threadCount = 0
    private var idleCount = 0

    package init(threadLimit: Int, niceness: Int32) {
        self.threadLimit = threadLimit
        self.niceness = niceness
    }

    package func enqueue(_ work: @escaping @Sendable () -> Void) {
        condition.withLock {
            waitingWork.append(work)
            guard waitingWork.count > idleCount, threadCount < threadLimit else {
                return condition.signal()
            }
            threadCount += 1
            Thread.detachNewThread { [self] in
                // On Linux this affects only the calling thread.
                _ = nice(niceness)
                while let work = takeWork() { work() }
            }
        }
    }

    /// Returns nil when the calling thread should end.
    private func takeWork() -> (@Sendable () -> Void)? {
        condition.withLock {
            idleCount += 1
            while waitingWork.isEmpty,
                condition.wait(until: Date(timeIntervalSinceNow: Self.idleSeconds))
            {}
            idleCount -= 1
            guard waitingWork.isEmpty else { return waitingWork.removeFirst() }
            threadCount -= 1
            return nil
        }
    }
}

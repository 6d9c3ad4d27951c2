import Foundation

/// Where a loading thread posts a document's status for others to read or wait on.
///
/// Sendable because `condition` guards the only mutable state.
final class StatusBoard: @unchecked Sendable {
    private let condition = NSCondition()
    private var posted = DocumentStatus()

    private var isPaused = false

    private var lastStep: (@Sendable (inout DocumentStatus) throws -> Void)?

    var status: DocumentStatus { condition.withLock { posted } }

    /// Changes the status, unless loading has ended.
    func post(_ change: (inout DocumentStatus) -> Void) {
        condition.withLock {
            guard posted.isLoading else { return }
            change(&posted)
            if !posted.isLoading { lastStep = nil }
            condition.broadcast()
        }
    }

    /// Sets work that needs all the rows, and has to be done before loading counts as complete.
    func beforeCompleting(_ step: @escaping @Sendable (inout DocumentStatus) throws -> Void) {
        condition.withLock { lastStep = step }
    }

    /// For the loading thread, once it has posted every row.
    func complete() throws {
        var (final, step) = condition.withLock { (posted, lastStep) }
        try step?(&final)
        final.phase = .complete
        post { $0 = final }
    }

    func stop(because error: any Error) {
        post { $0.phase = .stopped(error as? RecordsError ?? .system(code: EIO)) }
    }

    /// Runs loading work on a thread of its own. If it throws, loading stops.
    func loadInBackground(_ work: @escaping @Sendable () throws -> Void) {
        BackgroundWork.start {
            do { try work() } catch { self.stop(because: error) }
        }
    }

    func setPaused(_ paused: Bool) {
        condition.withLock {
            isPaused = paused
            condition.broadcast()
        }
    }

    /// For the loading thread, between steps. It blocks during a pause.
    func shouldKeepLoading() -> Bool {
        condition.withLock {
            while isPaused, posted.isLoading { condition.wait() }
            return posted.isLoading
        }
    }

    /// Blocks until `isEnough` holds or loading is complete. Throws if it stops first.
    func wait(until isEnough: (DocumentStatus) -> Bool) throws -> DocumentStatus {
        try condition.withLock {
            while !isEnough(posted) {
                switch posted.phase {
                case .loading: condition.wait()
                case .complete: return posted
                case .stopped(let error): throw error
                }
            }
            return posted
        }
    }
}

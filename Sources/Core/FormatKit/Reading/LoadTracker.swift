import Foundation
import RowanSupport

/// Holds a source's status, which its loading threads update and other threads read or wait for.
///
/// Sendable because `condition` guards the only mutable state.
package final class LoadTracker: @unchecked Sendable {
    /// Tells a status's records from its other rows, gives its columns their types, and sets the warnings about both.
    package typealias TypeStep = @Sendable (inout SourceStatus) throws -> Void

    private let condition = NSCondition()
    /// Held while a type step runs, so that an older one cannot overwrite the result of a newer.
    private let typingLock = NSLock()
    /// Cancelled when loading is stopped, which also ends a wait for a pipe.
    private let loading = WorkProgress()
    private var posted = SourceStatus()
    private var isPaused = false
    private var finalTypeStep: TypeStep?
    /// The background work that has been put off. Nil if it starts at once.
    private var deferred: [@Sendable () throws -> Void]?

    package let isOnDemand: Bool

    /// If it `isOnDemand`, rows come whenever they are asked for, so loading never ends.
    package init(isOnDemand: Bool = false) {
        self.isOnDemand = isOnDemand
        if isOnDemand { posted.phase = .onDemand }
    }

    package var isDeferred: Bool { condition.withLock { deferred != nil } }

    package var status: SourceStatus { condition.withLock { posted } }

    /// Changes the status, unless loading has ended.
    package func post(_ change: (inout SourceStatus) -> Void) {
        condition.withLock {
            guard posted.isLoading || isOnDemand else { return }
            change(&posted)
            if !posted.isLoading, !isOnDemand { (finalTypeStep, deferred) = (nil, nil) }
            condition.broadcast()
        }
    }

    /// Runs `step` on the rows that have been counted, and again once all of them are.
    package func inferTypes(with step: @escaping TypeStep) throws {
        try typingLock.withLock {
            var typed = status
            try step(&typed)
            condition.withLock {
                posted.columns.replaceSubrange(typed.columns.indices, with: typed.columns)
                posted.typeWarnings = typed.typeWarnings
                posted.nonRecords = typed.nonRecords
                if posted.isLoading { finalTypeStep = step }
            }
        }
    }

    /// The loading thread calls this once it has posted every row.
    package func complete() throws {
        try typingLock.withLock {
            var (final, step) = condition.withLock { (posted, finalTypeStep) }
            final.phase = .complete
            try step?(&final)
            post { $0 = final }
        }
    }

    package func stop(because error: any Error) {
        if !isOnDemand { post { $0.phase = .stopped(error as? DataError ?? .system(code: EIO)) } }
        loading.cancel()
    }

    /// Puts off the work in the background until `setPaused(false)`.
    package func deferLoading() {
        condition.withLock { deferred = [] }
    }

    /// Runs loading work on the pool. If it throws, loading stops.
    package func loadInBackground(_ work: @escaping @Sendable () throws -> Void) {
        guard condition.withLock({ deferred?.append(work) == nil }) else { return }
        WorkPool.submit(.loading, progress: loading) {
            do { try work() } catch { self.stop(because: error) }
        }
    }

    package func setPaused(_ paused: Bool) {
        condition.withLock {
            isPaused = paused
            condition.broadcast()
        }
        guard !paused else { return }
        condition.withLock { deferred.take() }?.forEach(loadInBackground)
    }

    /// A loading thread calls this between steps. It blocks during a pause.
    package func shouldKeepLoading() -> Bool {
        condition.withLock {
            while isPaused, posted.isLoading { condition.wait() }
            return posted.isLoading
        }
    }

    /// Blocks until `isEnough` holds or loading is complete. Throws if loading stops first, or if the
    /// caller's own work is cancelled.
    @discardableResult
    package func wait(until isEnough: (SourceStatus) -> Bool) throws -> SourceStatus {
        try condition.withLock {
            while !isEnough(posted) {
                switch posted.phase {
                case .loading:
                    try WorkProgress.checkCurrent()
                    _ = condition.wait(until: Date(timeIntervalSinceNow: 0.05))
                case .complete, .onDemand: return posted
                case .stopped(let error): throw error
                }
            }
            return posted
        }
    }
}

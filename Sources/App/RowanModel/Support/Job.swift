import Dispatch
import RowanSupport
import Synchronization

/// A piece of work on the pool, whose result comes back to the main thread.
///
/// Letting go of a job cancels it and drops its result. So whoever keeps only their latest job never gets a
/// stale answer.
@MainActor
package final class Job {
    private final class Outcome<Value: Sendable>: Sendable {
        let result = Mutex<Result<Value, any Error>?>(nil)
    }

    let progress = WorkProgress()

    private let finished = DispatchSemaphore(value: 0)
    private var deliver: (() -> Void)?

    package init<Value: Sendable>(
        _ priority: WorkPool.Priority = .background,
        work: @escaping @Sendable (WorkProgress) throws -> Value,
        onEnd: @escaping (Result<Value, any Error>) -> Void
    ) {
        let outcome = Outcome<Value>()
        deliver = { outcome.result.withLock { $0 }.map(onEnd) }
        WorkPool.submit(priority, progress: progress) { [weak self, progress, finished] in
            let result = Result {
                try progress.checkCancellation()
                return try work(progress)
            }
            outcome.result.withLock { $0 = result }
            finished.signal()
            DispatchQueue.main.async { self?.end() }
        }
    }

    deinit { progress.cancel() }

    /// False from the moment that `onEnd` is called.
    package var isRunning: Bool { deliver != nil }

    /// Asks the work to stop. `onEnd` still hears how it ends, since it may be past the point where it can.
    func cancel() { progress.cancel() }

    /// Ends the job before returning if its work finishes in time. What is quick then shows in the same
    /// frame, with no flicker, and what is slow never holds up the window.
    func waitBriefly(milliseconds: Int) {
        if isRunning, finished.wait(timeout: .now() + .milliseconds(milliseconds)) == .success {
            end()
        }
    }

    /// Lets work hand something to the main thread before it ends. It is dropped if the job is cancelled first.
    nonisolated static func report(
        for progress: WorkProgress, _ action: @escaping @MainActor () -> Void
    ) {
        DispatchQueue.main.async {
            if (try? progress.checkCancellation()) != nil { action() }
        }
    }

    /// Lets work on the pool wait for what only the main thread can do, such as drawing.
    nonisolated static func wait<Value: Sendable>(
        for work: @escaping @MainActor () async throws -> Value
    ) throws -> Value {
        let outcome = Outcome<Value>()
        let finished = DispatchSemaphore(value: 0)
        Task { @MainActor in
            let result: Result<Value, any Error>
            do { result = .success(try await work()) } catch { result = .failure(error) }
            outcome.result.withLock { $0 = result }
            finished.signal()
        }
        finished.wait()
        return try (outcome.result.withLock { $0 } ?? .failure(DataError.cancelled)).get()
    }

    /// Runs work for a caller that is asynchronous. Cancelling its task cancels the work.
    static func value<Value: Sendable>(of work: @escaping @Sendable () throws -> Value) async throws
        -> Value
    {
        let progress = WorkProgress()
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                WorkPool.submit(.interactive, progress: progress) {
                    continuation.resume(with: Result(catching: work))
                }
            }
        } onCancel: {
            progress.cancel()
        }
    }

    private func end() {
        let deliver = self.deliver
        self.deliver = nil
        deliver?()
    }
}

extension Job? {
    var isRunning: Bool { @MainActor get { self?.isRunning == true } }
}

import Dispatch
import Synchronization

/// Does blocking work on another thread, and waits a moment for it. What is quick then shows in the
/// same frame, with no flicker, and what is slow never holds up the window.
@MainActor
enum BriefWait {
    private enum Progress<Value: Sendable> {
        case awaited, abandoned
        case done(Result<Value, any Error>)
    }

    private final class Handover<Value: Sendable>: Sendable {
        let progress = Mutex(Progress<Value>.awaited)
        let finished = DispatchSemaphore(value: 0)
    }

    /// Returns the result if it comes within `milliseconds`. If not, it goes to `late`.
    static func run<Value: Sendable>(
        milliseconds: Int, _ work: @escaping @Sendable () throws -> Value,
        late: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) -> Result<Value, any Error>? {
        let handover = Handover<Value>()
        DispatchQueue.global(qos: .userInteractive).async {
            let result = Result(catching: work)
            handover.progress.withLock { progress in
                if case .abandoned = progress { DispatchQueue.main.async { late(result) } }
                progress = .done(result)
            }
            handover.finished.signal()
        }
        _ = handover.finished.wait(timeout: .now() + .milliseconds(milliseconds))
        return handover.progress.withLock { progress in
            if case .done(let result) = progress { return result }
            progress = .abandoned
            return nil
        }
    }
}

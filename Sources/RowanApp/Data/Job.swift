import Dispatch
import Records
import RowKitGtk

/// Long work on another thread, which shows its progress and stops when it is let go of.
@MainActor
final class Job {
    private let progress = WorkProgress()
    private var poll: RepeatingTimer?

    init<Value: Sendable>(
        work: @escaping @Sendable (WorkProgress) throws -> Value,
        onProgress: @escaping (Double) -> Void,
        onEnd: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) {
        let progress = progress
        // Work that ends before the first tick shows no progress at all.
        poll = RepeatingTimer(every: 120) { onProgress(progress.fraction) }
        BackgroundWork.start { [weak self] in
            let result = Result { try work(progress) }
            DispatchQueue.main.async {
                guard let self else { return }
                self.poll = nil
                onEnd(result)
            }
        }
    }

    /// Asks the work to stop, and still waits for how it ends.
    func cancel() { progress.cancel() }

    deinit { progress.cancel() }
}

import RowanSupport

/// Work that is under way, as the status bar shows it.
package struct RunningTask {
    package let title: String
    package let fraction: Double
    package let stop: () -> Void
}

/// The jobs that the user is shown and can stop. A job leaves the list when it ends or is let go of.
@MainActor
final class TaskList {
    private struct Entry {
        weak var job: Job?
        let title: String
        let stopsOnEscape: Bool
        let start = ContinuousClock.now
    }

    /// Work that ends within this time shows no progress at all.
    private static let tickMilliseconds = 120

    let changed = Event<Void>()

    private var entries: [Entry] = []
    private var ticker: Ticker?

    /// The one that began last, of those that have run for long enough to be shown.
    var latest: RunningTask? {
        let entry = running.last {
            $0.start.duration(to: .now) >= .milliseconds(Self.tickMilliseconds)
        }
        guard let entry, let job = entry.job else { return nil }
        return RunningTask(title: entry.title, fraction: job.progress.fraction) { [weak job] in
            job?.cancel()
        }
    }

    /// The caller must keep the job. If the user stops it, `onEnd` usually gets `DataError.cancelled`.
    func start<Value: Sendable>(
        _ title: String, priority: WorkPool.Priority = .background, stopsOnEscape: Bool = true,
        work: @escaping @Sendable (WorkProgress) throws -> Value,
        onEnd: @escaping (Result<Value, any Error>) -> Void
    ) -> Job {
        let job = Job(priority, work: work) { [weak self] result in
            onEnd(result)
            self?.update()
        }
        entries = running + [Entry(job: job, title: title, stopsOnEscape: stopsOnEscape)]
        ticker = ticker ?? Ticker(every: Self.tickMilliseconds) { [weak self] in self?.update() }
        return job
    }

    /// Stops the latest job that Escape may stop, and returns whether there was one.
    func stopOnEscape() -> Bool { running.last(where: \.stopsOnEscape)?.job?.cancel() != nil }

    private var running: [Entry] { entries.filter(\.job.isRunning) }

    private func update() {
        entries = running
        if entries.isEmpty { ticker = nil }
        changed.send()
    }
}

import RowanSupport

/// Something that is worked out in the background, and again whenever what it is made from has changed.
///
/// Its owner says what it is to be made from, as often as it likes. Work on older inputs is dropped, so an old value never passes for a new one.
@MainActor
final class LiveResult<Value: Sendable> {
    /// Nil until the work on the latest inputs has ended.
    private(set) var outcome: Result<Value, any Error>?
    private let title: String
    private let tasks: TaskList
    private let stopsOnEscape: Bool
    private var inputs: [any Equatable]?
    private var job: Job?

    /// `title` is what the status bar calls the work.
    init(_ title: String = "", in tasks: TaskList, stopsOnEscape: Bool = true) {
        self.title = title
        self.tasks = tasks
        self.stopsOnEscape = stopsOnEscape
    }

    var value: Value? { try? outcome?.get() }
    var isWaiting: Bool { job.isRunning }

    /// Starts the work, unless it has been started on equal inputs, and returns whether they have changed. While it is not `wanted`, a
    /// change only drops the old value. Work that takes no more than `patience` milliseconds ends before this returns.
    @discardableResult
    func follow(
        _ new: [any Equatable], wanted: Bool = true, patience: Int = 0,
        work: @escaping @Sendable (WorkProgress) throws -> Value,
        onEnd: @escaping (Result<Value, any Error>) -> Void
    ) -> Bool {
        guard inputs?.elementsEqual(new, by: { $0.equals($1) }) != true else { return false }
        forget()
        guard wanted else { return true }
        inputs = new
        job = tasks.start(title, stopsOnEscape: stopsOnEscape, work: work) { [weak self] outcome in
            self?.outcome = outcome
            onEnd(outcome)
        }
        if patience > 0 { job?.waitBriefly(milliseconds: patience) }
        return true
    }

    /// Drops the value and any work, so that the next call starts afresh.
    func forget() {
        inputs = nil
        outcome = nil
        job = nil
    }

    /// Asks the work to stop. Its owner hears how it ends.
    func cancel() { job?.cancel() }
}

extension Equatable {
    fileprivate func equals(_ other: any Equatable) -> Bool { self == other as? Self }
}

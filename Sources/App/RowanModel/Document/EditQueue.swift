import RowKit
import RowanEdits
import RowanSteps
import RowanSupport
import Translation

/// Makes one table's edits, undos and redos one after another, off the main thread. Nearly all of them end
/// within the frame.
@MainActor
final class EditQueue {
    /// What a step did.
    struct Outcome: Sendable {
        /// The title of the command that was made, undone or redone. Nil if nothing changed.
        var title: String?
        /// Where the user should be now, if the step says.
        var place: EditPlace?
        /// The records whose cells were set, if a search or a filter might lose them.
        var editedRecords = RangeSet<Int>()
        /// Whether several cells were set.
        var isSweeping = false
    }

    typealias Work = @Sendable (inout EditHistory, EditedTable, WorkProgress) throws -> Outcome

    private weak var table: OpenTable?
    private let tasks: TaskList
    private var waiting: [(step: Work, onEnd: (Result<Outcome, any Error>) -> Void)] = []
    private var idleActions: [() -> Void] = []
    private var job: Job?
    /// Whether a step's result is being taken up. The next step must not start from the history before it.
    private var isDelivering = false

    init(for table: OpenTable, tasks: TaskList) {
        self.table = table
        self.tasks = tasks
    }

    var isBusy: Bool { job.isRunning || !waiting.isEmpty }

    /// `onEnd` is called after every session has heard of the change.
    func add(
        _ step: @escaping Work, onEnd: @escaping (Result<Outcome, any Error>) -> Void = { _ in }
    ) {
        waiting.append((step, onEnd))
        if !isDelivering { runNext() }
    }

    func whenIdle(_ action: @escaping () -> Void) {
        if isBusy { idleActions.append(action) } else { action() }
    }

    private func runNext() {
        guard !job.isRunning, let table else { return }
        guard !waiting.isEmpty else {
            while !isBusy, !idleActions.isEmpty { idleActions.removeFirst()() }
            return
        }
        let (step, onEnd) = waiting.removeFirst()
        job = tasks.start(tr("Editing"), priority: .interactive) {
            [history = table.history, edited = table.table] progress in
            var next = history
            let outcome = try step(&next, edited, progress)
            // This also works out the stale results, which the main thread then finds ready.
            try edited.abilities.check(edited.withEdits(next.current))
            return (history: next, outcome: outcome)
        } onEnd: { [weak self] result in
            guard let self else { return }
            isDelivering = true
            if case .success(let change) = result { self.table?.adopt(change.history) }
            isDelivering = false
            onEnd(result.map(\.outcome))
            runNext()
        }
        job?.waitBriefly(milliseconds: 40)
    }
}

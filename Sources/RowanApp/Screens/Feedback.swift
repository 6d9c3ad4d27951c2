import Records
import Translation

/// Where a screen's parts show progress and problems.
@MainActor
struct Feedback {
    static let editFailure = tr("Nothing was changed")

    let statusBar: StatusBar
    let messages: MessageBar
    /// For a question that has to stay while other messages come and go.
    let offers: MessageBar

    /// Starts work whose progress shows in the status bar for as long as the job is kept. `onEnd`
    /// gets `RecordsError.cancelled` if the user stops it there.
    func start<Value: Sendable>(
        _ title: String, label: String? = nil,
        work: @escaping @Sendable (WorkProgress) throws -> Value,
        onEnd: @escaping @MainActor (Result<Value, any Error>) -> Void
    ) -> Job {
        let statusBar = statusBar
        let end: @MainActor (Result<Value, any Error>) -> Void = { result in
            statusBar.hideProgress(title)
            onEnd(result)
        }
        return Job(
            work: work,
            onProgress: {
                statusBar.showProgress(title, label: label, fraction: $0) {
                    end(.failure(RecordsError.cancelled))
                }
            }, onEnd: end)
    }

    /// Says what failed and why, unless the user stopped it.
    func report(_ error: any Error, as what: String, steps: [MessageBar.Step] = []) {
        if error as? RecordsError != .cancelled {
            messages.show("\(what). \(error).", as: .error, steps: steps)
        }
    }

    /// Takes away the report of an earlier failure.
    func withdraw(_ what: String) {
        if messages.message?.hasPrefix(what) == true { messages.isVisible = false }
    }
}

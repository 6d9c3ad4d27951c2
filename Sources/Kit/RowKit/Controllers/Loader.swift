/// How far a controller is with loading its items.
public enum LoadState: Equatable, Sendable {
    case notStarted
    case loading
    case loaded
    case failed(message: String)
}

/// Runs a controller's loads: one on first showing, then on request. A newer load cancels an older
/// one, whose result is dropped.
@MainActor
package final class Loader {
    /// What a controller has on show.
    package enum Content: Equatable {
        case rows(isRefreshing: Bool, problem: String?)
        case loading
        case empty
        case failure(String)
    }

    package private(set) var state: LoadState = .notStarted {
        didSet { onChange() }
    }
    package var onChange: () -> Void = {}
    private var hasAppeared = false
    private var isFirstLoad = true
    private var task: Task<Void, Never>?

    package init() {}

    deinit { task?.cancel() }

    /// Rows that are there stay there, through a refresh and through its failure.
    package func content(hasItems: Bool) -> Content {
        switch (state, hasItems) {
        case (.failed(let message), true): .rows(isRefreshing: false, problem: message)
        case (_, true): .rows(isRefreshing: state == .loading && !isFirstLoad, problem: nil)
        case (.failed(let message), false): .failure(message)
        case (.loading, false), (.notStarted, false): .loading
        case (.loaded, false): .empty
        }
    }

    /// Loads if this is the first showing, and returns whether it was.
    package func appear(load: @escaping @MainActor () async throws -> Void) -> Bool {
        guard !hasAppeared else { return false }
        hasAppeared = true
        if state == .notStarted { start(load) }
        return true
    }

    package func start(_ load: @escaping @MainActor () async throws -> Void) {
        task?.cancel()
        isFirstLoad = state == .notStarted
        state = .loading
        task = Task { [weak self] in
            var result = LoadState.loaded
            do {
                try await load()
            } catch {
                result = .failed(message: error.shownMessage)
            }
            if !Task.isCancelled { self?.state = result }
        }
    }

    /// Cancels a load that is under way, and has the next showing start it again.
    package func suspend() {
        guard state == .loading else { return }
        cancel()
        hasAppeared = false
        state = .notStarted
    }

    package func cancel() {
        task?.cancel()
        task = nil
    }
}

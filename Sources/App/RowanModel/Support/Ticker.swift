import Dispatch

/// Runs a closure on the main thread at an interval, until it is let go of.
@MainActor
final class Ticker {
    private let tick: () -> Void
    private let interval: DispatchTimeInterval

    init(every milliseconds: Int, _ tick: @escaping () -> Void) {
        self.tick = tick
        interval = .milliseconds(milliseconds)
        schedule()
    }

    private func schedule() {
        DispatchQueue.main.asyncAfter(deadline: .now() + interval) { [weak self] in
            self?.tick()
            self?.schedule()
        }
    }
}

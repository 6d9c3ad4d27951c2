import Observation
import Synchronization

/// Learns when an `@Observable` model changes that was read inside `track`.
@MainActor
final class ModelWatcher {
    /// Every tracking reads this as well. Observation has no other way to withdraw a tracking than to change
    /// something that it has read.
    private final class Round: Observable, Sendable {
        let isOver = Atomic(false)
        private let registrar = ObservationRegistrar()
        private var value: Void { () }

        func join() { registrar.access(self, keyPath: \.value) }

        func end() {
            isOver.store(true, ordering: .relaxed)
            registrar.withMutation(of: self, keyPath: \.value) {}
        }
    }

    /// A model that never changes would otherwise collect a tracking for each frame.
    private static let trackingsPerRound = 512

    /// Called soon after a change. Nothing is tracked any more, so everything must be read again. That is also
    /// asked for now and then with no change, which `didChange` tells.
    var onExpiry: (_ didChange: Bool) -> Void = { _ in }

    private var round = Round()
    private var trackingCount = 0

    deinit { round.end() }

    func track<Value>(_ read: () -> Value) -> Value {
        let expire: @Sendable (Bool) -> Void = { [weak self, round] didChange in
            guard !didChange || !round.isOver.exchange(true, ordering: .relaxed) else { return }
            MainLoop.later { [weak self] in
                if self?.round === round {
                    self?.startRound(didChange: round.isOver.load(ordering: .relaxed))
                }
            }
        }
        trackingCount += 1
        if trackingCount == Self.trackingsPerRound { expire(false) }
        return withObservationTracking {
            round.join()
            return read()
        } onChange: {
            expire(true)
        }
    }

    /// Calls `onExpiry` now if a change is waiting to be told.
    func catchUp() { if round.isOver.load(ordering: .relaxed) { startRound(didChange: true) } }

    private func startRound(didChange: Bool) {
        round.end()
        round = Round()
        trackingCount = 0
        onExpiry(didChange)
    }
}

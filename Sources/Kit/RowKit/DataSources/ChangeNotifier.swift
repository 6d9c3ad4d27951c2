/// How a data source tells its tables of a change.
@MainActor
public final class ChangeNotifier {
    private struct Subscription {
        weak var observer: (any SourceObserver)?
    }

    private var subscriptions: [Subscription] = []

    public init() {}

    /// Runs `change`, after which any item may be anywhere. Until then the old items must still be there.
    public func reload(_ change: () -> Void) {
        send {
            change()
            return .reloaded
        }
    }

    /// Runs `change`, which says exactly what it did, so that only those rows are touched.
    public func update(_ change: () -> Changeset) {
        send { .updated(change()) }
    }

    /// Call it after adding items to the end of the last section, or removing them from there.
    public func didChangeLength() {
        let observers = observers
        for observer in observers { observer.sourceDidChange(.resized) }
        for observer in observers { observer.sourceDidSettle() }
    }

    /// Call it when items look different, and none has moved or changed its height.
    public func contentDidChange() {
        for observer in observers { observer.sourceContentDidChange() }
    }

    func add(_ observer: any SourceObserver) {
        subscriptions.append(Subscription(observer: observer))
    }

    func remove(_ observer: any SourceObserver) {
        subscriptions.removeAll { $0.observer === observer || $0.observer == nil }
    }

    private var observers: [any SourceObserver] { subscriptions.compactMap(\.observer) }

    // Delegates hear only in the last round, when every table is consistent again. A change that
    // one of them makes is therefore never inside another.
    private func send(_ change: () -> SourceChange) {
        let observers = observers
        for observer in observers { observer.sourceWillChange() }
        let result = change()
        for observer in observers { observer.sourceDidChange(result) }
        for observer in observers { observer.sourceDidSettle() }
    }
}

enum SourceChange {
    case reloaded
    /// The items are as they were, and their heights may not be.
    case restyled
    case resized
    case updated(Changeset)
}

@MainActor
protocol SourceObserver: AnyObject {
    func sourceWillChange()
    func sourceDidChange(_ change: SourceChange)
    func sourceDidSettle()
    func sourceContentDidChange()
}

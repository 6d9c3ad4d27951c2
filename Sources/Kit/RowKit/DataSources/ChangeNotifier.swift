/// How a data source tells its tables of a change.
@MainActor
public final class ChangeNotifier {
    private struct Subscription {
        weak var observer: (any SourceObserver)?
    }

    private struct KeptSelection {
        weak var keeper: (any SnapshotKeeper)?
    }

    private var subscriptions: [Subscription] = []
    private var selections: [KeptSelection] = []

    /// Whether a change is under way, inside which there must be no other.
    package private(set) var isSending: Bool = false

    /// Each source has one of its own.
    public init() {}

    /// Runs `change`, after which any item may be anywhere. The items may also have been changed just before the call.
    public func reload(_ change: () -> Void = {}) {
        send(isExact: false) {
            change()
            return .reloaded
        }
    }

    /// Runs `change`, which says exactly what it did. Only those rows are touched, a selection of any size
    /// follows its items, and the change is animated.
    public func update(_ change: () -> Changeset) {
        send(isExact: true) { .updated(change()) }
    }

    /// Call it after adding items to the end of the last section, or removing them from there.
    public func didChangeLength() {
        let observers = observers
        for observer in observers { observer.sourceDidChange(.resized) }
        for observer in observers { observer.sourceDidSettle() }
    }

    /// Call it when items look different, and none has moved.
    public func contentDidChange() {
        for observer in observers { observer.sourceContentDidChange() }
    }

    /// Tells the tables that the source's `order` is another, so that they drop marks that no longer hold.
    package func orderDidChange() {
        for observer in observers { observer.sourceOrderDidChange() }
    }

    func add(_ observer: any SourceObserver) {
        subscriptions.append(Subscription(observer: observer))
    }

    func remove(_ observer: any SourceObserver) {
        subscriptions.removeAll { $0.observer === observer || $0.observer == nil }
    }

    func add(_ keeper: any SnapshotKeeper) {
        selections = selections.filter { $0.keeper != nil } + [KeptSelection(keeper: keeper)]
    }

    func didShrink(to count: Int) {
        for selection in selections { selection.keeper?.sourceDidShrink(to: count) }
    }

    private var observers: [any SourceObserver] { subscriptions.compactMap(\.observer) }

    // Delegates hear only in the last round, when every table is consistent again. A change that
    // one of them makes is therefore never inside another.
    private func send(isExact: Bool, _ change: () -> SourceChange) {
        let observers = observers
        isSending = true
        for selection in selections { selection.keeper?.sourceWillChange() }
        selections = []
        for observer in observers { observer.sourceWillChange(isExact: isExact) }
        let result = change()
        for observer in observers { observer.sourceDidChange(result) }
        isSending = false
        for observer in observers { observer.sourceDidSettle() }
    }
}

enum SourceChange {
    case reloaded
    /// The items are as they were, and their heights or their layout may not be.
    case restyled
    case resized
    case updated(Changeset)
}

@MainActor
protocol SourceObserver: AnyObject {
    /// An exact change will come with a changeset, so there is no need to remember any items.
    func sourceWillChange(isExact: Bool)
    func sourceDidChange(_ change: SourceChange)
    func sourceDidSettle()
    func sourceContentDidChange()
    func sourceOrderDidChange()
}

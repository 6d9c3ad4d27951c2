/// Tells any number of observers that something has happened.
///
/// An event does not keep its observers alive, so they need not unsubscribe before they go.
@MainActor
package final class Event<Value> {
    private struct Subscription {
        weak var observer: AnyObject?
        let notify: (Value) -> Void
    }

    private var subscriptions: [Subscription] = []

    /// The handler is given the observer, so that it has no need to capture it.
    package func observe<Observer: AnyObject>(
        by observer: Observer, _ handler: @escaping (Observer, Value) -> Void
    ) {
        subscriptions.removeAll { $0.observer == nil }
        subscriptions.append(
            Subscription(observer: observer) { [weak observer] value in
                if let observer { handler(observer, value) }
            })
    }

    package func remove(_ observer: AnyObject) {
        subscriptions.removeAll { $0.observer === observer }
    }

    func send(_ value: Value) {
        for subscription in subscriptions { subscription.notify(value) }
    }
}

extension Event<Void> {
    package func observe<Observer: AnyObject>(
        by observer: Observer, _ handler: @escaping (Observer) -> Void
    ) {
        observe(by: observer) { observer, _ in handler(observer) }
    }

    func send() { send(()) }
}

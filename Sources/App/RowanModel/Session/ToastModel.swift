/// A note that is shown for a while, with one button.
@MainActor
package final class ToastModel {
    package struct Message {
        package let text: String
        package let button: String
        package let perform: () -> Void
    }

    package let changed: Event<Void> = Event()
    package private(set) var message: Message?

    private var expiry: Ticker?

    func show(_ text: String, button: String, perform: @escaping () -> Void) {
        message = Message(text: text, button: button, perform: perform)
        expiry = Ticker(every: 10_000) { [weak self] in self?.dismiss() }
        changed.send()
    }

    func dismiss() {
        message = nil
        expiry = nil
        changed.send()
    }
}

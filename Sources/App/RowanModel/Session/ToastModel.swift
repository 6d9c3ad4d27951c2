/// A note with one button. Whatever shows it dismisses it after a while.
@MainActor
package final class ToastModel {
    package struct Message {
        package let text: String
        package let button: String
        package let perform: () -> Void
    }

    package let changed: Event<Void> = Event()
    package private(set) var message: Message?

    func show(_ text: String, button: String, perform: @escaping () -> Void) {
        message = Message(text: text, button: button, perform: perform)
        changed.send()
    }

    package func dismiss() {
        message = nil
        changed.send()
    }
}

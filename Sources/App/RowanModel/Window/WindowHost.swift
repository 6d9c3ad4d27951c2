/// How much the user is in the middle of, which a change to the rows would disturb.
package enum Interaction: Comparable {
    case none, popover, dialog, drag
}

/// What the model needs of the real window. A test has one with no widgets.
@MainActor
package protocol WindowHost: Prompter {
    var interaction: Interaction { get }

    /// Brings the window to the front.
    func present()

    /// Takes the window off the screen for good, and then calls `action`.
    func dismiss(then action: @escaping () -> Void)

    /// Text that `isWholeRows` is known as that if it is pasted.
    func copyToClipboard(_ text: String, isWholeRows: Bool)

    /// `receive` is not called if the clipboard has no text.
    func readClipboard(_ receive: @escaping (_ text: String, _ isWholeRows: Bool) -> Void)

    func showFormatSettings()
}

/// How much the user is in the middle of, which a change to the rows would disturb.
package enum Interaction: Comparable {
    case none, popover, dialog, drag
}

/// What goes on the clipboard.
package struct Clipping: Sendable {
    package let text: String
    /// The same cells for a spreadsheet.
    package var html: String?
    /// Whole rows are pasted from the first column on, wherever the cursor is.
    package var isWholeRows: Bool = false
}

/// What the model needs of the real window. A test has one with no widgets.
@MainActor
package protocol WindowHost: Prompter {
    var interaction: Interaction { get }

    /// Brings the window to the front.
    func present()

    /// Takes the window off the screen for good, and then calls `action`.
    func dismiss(then action: @escaping () -> Void)

    func copyToClipboard(_ clipping: Clipping)

    /// `receive` is not called if the clipboard has no text.
    func readClipboard(_ receive: @escaping (_ text: String, _ isWholeRows: Bool) -> Void)

    func showFormatSettings()

    func show(_ merge: MergeModel)
    func show(_ layout: LayoutModel)
}

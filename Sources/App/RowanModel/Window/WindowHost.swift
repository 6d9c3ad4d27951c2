/// How much the user is in the middle of, which a change to the rows would disturb.
package enum Interaction: Comparable {
    case none, popover, dialog, drag
}

/// What goes on the clipboard.
package struct Clipping: Sendable {
    package let text: String
    /// The same cells for a spreadsheet.
    package var html: String?
    package var note: Note = Note()

    /// What only Rowan knows of the cells.
    package struct Note: Sendable {
        /// Whole rows are pasted from the first column on, wherever the cursor is.
        var isWholeRows: Bool = false
        /// For each cell, row by row, whether it is a null. It is empty if their source has none.
        var nulls: [Bool] = []
    }
}

extension Clipping {
    /// Text from the clipboard, with its note if Rowan has copied it.
    package init(pasted text: String, note: Note?) { self.init(text: text, note: note ?? Note()) }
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

    /// `receive` is not called if the clipboard has no text, and gets nil if that is not valid.
    func readClipboard(_ receive: @escaping (Clipping?) -> Void)

    func showFormatSettings()

    func show(_ merge: MergeModel)
    func show(_ layout: LayoutModel)
}

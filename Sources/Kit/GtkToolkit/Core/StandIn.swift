import RowKit

/// What GTK would keep for a widget, kept for a headless one: its place among the others, whether it shows,
/// and who has the keyboard. The topmost stands for the window.
@MainActor
package final class StandIn {
    /// A menu or a dialog that waits for an answer.
    package struct Prompt {
        package var title: String = ""
        package var detail: String = ""
        package var actions: [RowAction]
        package let onDismiss: () -> Void

        package init(
            title: String = "", detail: String = "", actions: [RowAction],
            onDismiss: @escaping () -> Void
        ) {
            self.title = title
            self.detail = detail
            self.actions = actions
            self.onDismiss = onDismiss
        }
    }

    package internal(set) weak var widget: Widget?
    package private(set) var children: [Widget] = []
    /// Does with a key what GTK's own widget would, and returns whether it was used.
    package var keyHandler: (KeyPress) -> Bool = { _ in false }
    /// That of the topmost is a menu or an alert. A dialog has its own.
    package var prompt: Prompt?
    /// Only that of the topmost is used.
    package var clipboard: String?
    /// What a screen reader would call it.
    package var name: String?
    /// Whether it is a dialog or a popover, which keeps the keyboard.
    package var isModal: Bool = false
    /// Set it on the topmost, as presenting a window would.
    package var isPresented: Bool = false { didSet { updateAppearance() } }

    var isVisible = true { didSet { updateAppearance() } }
    var isEnabled = true
    var appearActions: [() -> Void] = []
    var focusActions: [() -> Void] = []
    var destroyActions: [() -> Void] = []
    private(set) var isOnScreen = false
    private(set) weak var parent: StandIn?
    private weak var focusOwner: StandIn?

    package var topmost: StandIn { parent?.topmost ?? self }

    /// The widget that has the keyboard in this one's window.
    package var focused: Widget? { topmost.focusOwner?.widget }

    /// Whether the keyboard is in a dialog or a popover.
    package var isFocusHeld: Bool {
        topmost.focusOwner?.ancestry.contains(where: \.isModal) == true
    }
    /// Whether neither it nor anything around it is disabled or hidden.
    package var isUsable: Bool { ancestry.allSatisfy { $0.isEnabled && $0.isVisible } }
    /// The visible widgets inside it, each before its own children.
    package var descendants: [Widget] {
        children.filter(\.isVisible).flatMap { [$0] + ($0.standIn?.descendants ?? []) }
    }

    /// This one, and then each that it is inside.
    var ancestry: some Sequence<StandIn> { sequence(first: self, next: \.parent) }

    var holdsFocus: Bool { topmost.focusOwner?.ancestry.contains { $0 === self } == true }

    package func add(_ child: Widget) {
        guard let inner = child.standIn else {
            preconditionFailure("A GTK widget cannot go inside a headless one")
        }
        children.append(child)
        inner.parent = self
        inner.updateAppearance()
    }

    /// Gives a key to the widget that has the keyboard, and then to each that it is inside.
    package func send(_ key: KeyPress) {
        _ = topmost.focusOwner?.ancestry.contains {
            $0.widget?.shortcuts?.perform(key) == true || $0.keyHandler(key)
        }
    }

    /// Whose prompt is in front: a menu or an alert is over any dialog.
    package var asker: StandIn? {
        topmost.prompt != nil
            ? topmost : topmost.children.compactMap(\.standIn).last { $0.prompt != nil }
    }

    /// Closes the menu or the dialog that is open, by one of its actions or by none.
    package func answer(with action: RowAction?) {
        let asked = asker?.prompt.take()
        action?.perform()
        asked?.onDismiss()
    }

    /// Shows a dialog or a popover over this window. The keyboard goes back to where it was when that is destroyed.
    func present(_ modal: Widget, onEscape: @escaping () -> Void) {
        modal.standIn?.isModal = true
        modal.onDestroy { [weak previous = focused] in previous?.focus() }
        modal.addShortcut("Escape", onEscape)
        topmost.add(modal)
    }

    func takeFocus() { topmost.moveFocus(to: self) }

    func leaveParent() {
        if holdsFocus { topmost.moveFocus(to: nil) }
        parent?.children.removeAll { $0 === widget }
        parent = nil
        isPresented = false
    }

    func dismantle() {
        for action in destroyActions { action() }
        for child in children { child.destroy() }
        appearActions = []
        focusActions = []
        destroyActions = []
        keyHandler = { _ in false }
        prompt = nil
    }

    private func moveFocus(to next: StandIn?) {
        guard case let old = focusOwner, old !== next else { return }
        focusOwner = next
        for action in (old?.focusActions ?? []) + (next?.focusActions ?? []) { action() }
    }

    private func updateAppearance() {
        let wasOnScreen = isOnScreen
        isOnScreen = isVisible && (parent?.isOnScreen ?? isPresented)
        guard isOnScreen != wasOnScreen else { return }
        for child in children { child.standIn?.updateAppearance() }
        if isOnScreen { for action in appearActions { action() } }
    }
}

import RowKit
import Translation

/// Owns navigation: shows one screen under a bar with its title, and goes forward and back.
///
/// Screens report what the user chose; a subclass, or whoever made the coordinator, decides what to
/// push. A screen that leaves the stack is destroyed once nothing else holds it, so one that you keep can be shown again.
@MainActor
open class Coordinator: Box {
    private var stack: NavigationStack<Screen>
    private let pages = Box(.vertical)
    private let titleLabel = Label(fitting: .shortened)
    private let toolbarPlace = Box(.horizontal)
    private var backButton: Button?
    /// The screens that have left the stack, and that the program may still want.
    private var departed: [Screen] = []

    /// `root` is the first screen, which has no Back button.
    public init(root: Screen) {
        stack = NavigationStack(root: root)
        super.init(.vertical)
        let back = Button(tr("Back"), icon: "go-previous-symbolic") { [weak self] in self?.goBack()
        }
        backButton = back
        titleLabel.applyStyle("label { font-weight: bold; margin-left: 6px; }")
        let bar = Box(.horizontal, spacing: 4, [back])
        bar.add(titleLabel, expands: true)
        bar.add(toolbarPlace)
        bar.applyStyle(
            "box { min-height: 34px; padding: 4px 6px; border-bottom: 1px solid alpha(currentColor, 0.2); }"
        )
        add(bar)
        add(pages, expands: true)
        addShortcut("<Alt>Left") { [weak self] in self?.goBack() }
        show(leaving: nil, removed: [])
    }

    /// The screens from the root to the one on show.
    public var screens: [Screen] { stack.screens }

    /// Shows a screen over the others. One that is among them already is gone back to.
    public func push(_ screen: Screen) { change { $0.push(screen) } }

    /// Does nothing at the root.
    public func goBack() { change { $0.goBack() } }

    /// Starts again from `screen`.
    public func setRoot(_ screen: Screen) { change { $0.setRoot(screen) } }

    /// Pushes a detail controller for a presenter.
    public func push(_ presenter: any Presenter) { push(makeDetail(for: presenter)) }

    /// A detail controller whose cells lead on through this coordinator. Override it to set renderers
    /// or a link policy.
    open func makeDetail(for presenter: any Presenter) -> DetailController {
        let detail = DetailController(presenter)
        detail.onNavigate = { [weak self] in self?.push($0) }
        return detail
    }

    open override func focus() {
        stack.top.focus()
    }

    open override func didDestroy() {
        for screen in departed where !screen.hasParent { screen.destroy() }
        departed = []
    }

    private func change(_ edit: (inout NavigationStack<Screen>) -> [Screen]) {
        let old = stack.top
        let removed = edit(&stack)
        if old !== stack.top || !removed.isEmpty { show(leaving: old, removed: removed) }
    }

    private func show(leaving old: Screen?, removed: [Screen]) {
        let screen = stack.top
        let hadFocus = holdsFocus
        precondition(
            !screen.isDestroyed, "A screen that has been destroyed cannot be shown again")
        if let old {
            toolbarPlace.remove(old.toolbar)
            old.onTitleChange = {}
        }

        toolbarPlace.add(screen.toolbar)
        screen.onTitleChange = { [weak self, unowned screen] in
            self?.titleLabel.text = DisplayText.line(screen.title)
        }
        screen.onTitleChange()
        backButton?.isVisible = stack.canGoBack
        // The screen appears last, because its delegate may navigate again at once.
        if old !== screen { old?.isVisible = false }
        if !pages.contains(screen) { pages.add(screen, expands: true) }
        if screen === stack.top { screen.isVisible = true }
        if hadFocus { stack.top.focus() }
        for screen in removed where !stack.screens.contains(where: { $0 === screen }) {
            screen.didLeave()
            pages.remove(screen)
            if !departed.contains(where: { $0 === screen }) { departed.append(screen) }
        }
        // Whoever has navigated may still have the screen in hand.
        if !removed.isEmpty { MainLoop.later { [weak self] in self?.destroyUnwantedScreens() } }
    }

    private func destroyUnwantedScreens() {
        var candidates = exchange(&departed, with: [])
        while var screen = candidates.popLast() {
            guard !screen.isDestroyed, !screen.hasParent else { continue }
            let resume = screen.stepDown()
            let isUnwanted = isKnownUniquelyReferenced(&screen)
            resume(screen)
            if isUnwanted {
                screen.destroy()
            } else {
                departed.append(screen)
            }
        }
    }
}

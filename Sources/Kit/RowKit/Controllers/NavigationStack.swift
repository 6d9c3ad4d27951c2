/// The screens that the user has gone through, with the one on show last. It always has a root.
package struct NavigationStack<Screen: AnyObject> {
    package private(set) var screens: [Screen]

    package init(root: Screen) {
        screens = [root]
    }

    package var top: Screen { screens[screens.count - 1] }
    package var canGoBack: Bool { screens.count > 1 }

    // Each returns the screens that left the stack.

    /// Pushing a screen that is in the stack goes back to it.
    package mutating func push(_ screen: Screen) -> [Screen] {
        if let index = screens.firstIndex(where: { $0 === screen }) { return keepFirst(index + 1) }
        screens.append(screen)
        return []
    }

    package mutating func goBack() -> [Screen] { keepFirst(max(screens.count - 1, 1)) }

    package mutating func setRoot(_ screen: Screen) -> [Screen] {
        defer { screens = [screen] }
        return screens.filter { $0 !== screen }
    }

    private mutating func keepFirst(_ count: Int) -> [Screen] {
        defer { screens.removeSubrange(count...) }
        return Array(screens[count...])
    }
}

import RowanFiles
import RowanFormatKit

/// The tabs of one window. It closes with the last of them.
@MainActor
package final class WindowModel {
    /// Sent when a tab has come or gone, or another is selected. A new tab is still blank then.
    package let tabsChanged: Event<Void> = Event()

    package weak var host: (any WindowHost)?
    package unowned let workspace: Workspace
    package private(set) var tabs: [TabModel] = []
    package private(set) var selected: TabModel?
    /// In a window that is split, the tab at the front of the half that does not have the selected one.
    package private(set) weak var companion: TabModel?

    init(in workspace: Workspace) {
        self.workspace = workspace
        tabsChanged.observe(by: workspace) { $0.updateDerivedTabs() }
    }

    /// What would be lost if the program ended now.
    package var unfinishedWork: String? { tabs.lazy.compactMap(\.details.unfinishedWork).first }

    @discardableResult
    package func showWelcome() -> TabModel { addTab { $0.showWelcome() } }

    /// Opens a file in a new tab. If another tab has that file, the two share its edits.
    @discardableResult
    package func open(
        _ file: FileLocation, options: ReadOptions = ReadOptions(),
        start: StartingPoint = StartingPoint(),
        onFailure: @escaping (any Error) -> Void = { _ in }
    ) -> TabModel {
        addTab { $0.opener.open(file, options: options, start: start, onFailure: onFailure) }
    }

    package func select(_ tab: TabModel) {
        guard tab !== selected, index(of: tab) != nil else { return }
        selected?.session?.cells.finish()
        if selected?.isBeside != tab.isBeside { companion = selected }
        selected = tab
        tabsChanged.send()
    }

    /// Shows the selected tab and its neighbour side by side, or puts them all together again.
    package func toggleSplit() {
        if companion != nil {
            joinHalves()
        } else if let selected, let index = index(of: selected), tabs.count > 1 {
            companion = tabs[index > 0 ? index - 1 : 1]
            (index > 0 ? selected : tabs[1]).isBeside = true
        }
        tabsChanged.send()
    }

    /// It goes round to the other end.
    package func stepThroughTabs(by distance: Int) {
        guard let index = selected.flatMap(index) else { return }
        select(tabs[(index + distance + tabs.count) % tabs.count])
    }

    /// Takes some of the tabs in another order.
    package func reorder(_ order: [TabModel]) {
        for (place, tab) in zip(
            order.compactMap(index).sorted(), order.filter { index(of: $0) != nil })
        { tabs[place] = tab }
    }

    /// Closes the tabs one at a time, and then calls `action`. Those that may ask a question go first, so that
    /// cancelling leaves the others.
    package func close(then action: @escaping () -> Void = {}) {
        // A pivot's tab goes with its source.
        let own = tabs.filter { $0.pivot == nil }
        guard
            let tab = own.first(where: { $0.sql?.hasUnkeptText == true }) ?? own.first(where: {
                $0.details.unfinishedWork != nil
            }) ?? own.first(where: {
                $0 !== selected
            }) ?? own.first
        else { return action() }
        tab.closer.close { self.close(then: action) }
    }

    /// Call it when the real window has gone, whether or not it asked first. Unsaved edits stay in the journal.
    package func didClose() {
        let closed = tabs
        tabs = []
        selected = nil
        for tab in closed { tab.closer.didClose() }
        workspace.remove(self)
    }

    /// Adds a tab after the selected one, and selects it.
    @discardableResult
    func addTab(_ fill: (TabModel) -> Void) -> TabModel {
        let tab = TabModel(in: self)
        tab.isBeside = selected?.isBeside == true
        tabs.insert(tab, at: selected.flatMap(index).map { $0 + 1 } ?? 0)
        select(tab)
        fill(tab)
        return tab
    }

    /// Adds a tab after another, and leaves the selection as it is.
    func addTab(behind other: TabModel, _ fill: (TabModel) -> Void) {
        guard let index = index(of: other) else { return }
        let tab = TabModel(in: self)
        tab.isBeside = other.isBeside
        tabs.insert(tab, at: index + 1)
        tabsChanged.send()
        fill(tab)
    }

    func remove(_ tab: TabModel, then action: @escaping () -> Void) {
        guard let index = index(of: tab) else { return }
        guard tabs.count > 1 else {
            didClose()
            return host?.dismiss(then: action) ?? ()
        }
        tabs.remove(at: index)
        let next =
            tabs[..<index].last { $0.isBeside == tab.isBeside }
            ?? tabs.first { $0.isBeside == tab.isBeside }
        if tab === selected {
            selected = next ?? companion
        } else if tab === companion {
            companion = next
        }
        if next == nil { joinHalves() }
        tab.closer.didClose()
        tabsChanged.send()
        action()
    }

    private func joinHalves() {
        for tab in tabs { tab.isBeside = false }
        companion = nil
    }

    private func index(of tab: TabModel) -> Int? { tabs.firstIndex { $0 === tab } }
}

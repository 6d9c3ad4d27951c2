import RowKit

/// A master screen beside a detail screen, each with its own navigation.
@MainActor
open class SplitCoordinator: SplitView {
    /// Navigates on the start side.
    public let master: Coordinator
    /// Navigates on the end side.
    public let detail: Coordinator

    /// `placeholder` is the detail until something is chosen.
    public init(master: Screen, placeholder: Screen, masterWidth: Int = 300) {
        self.master = Coordinator(root: master)
        detail = Coordinator(root: placeholder)
        super.init(start: self.master, end: detail, sidebar: .start, sidebarWidth: masterWidth)
        detail.setMinimumSize(width: 240)
    }

    /// Replaces whatever the detail side shows.
    public func showDetail(_ screen: Screen) { detail.setRoot(screen) }

    /// The same with a detail controller for a presenter.
    public func showDetail(_ presenter: any Presenter) {
        showDetail(detail.makeDetail(for: presenter))
    }

    open override func focus() {
        master.focus()
    }
}

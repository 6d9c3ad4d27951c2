import RowKit

/// A master screen beside a detail screen, each with its own navigation.
@MainActor
open class SplitCoordinator: SplitView {
    public let master: Coordinator
    public let detail: Coordinator

    /// `placeholder` is the detail until something is chosen.
    public init(master: Screen, placeholder: Screen, masterWidth: Int = 300) {
        self.master = Coordinator(root: master)
        detail = Coordinator(root: placeholder)
        super.init(start: self.master, end: detail, sidebar: .start, sidebarWidth: masterWidth)
    }

    public func showDetail(_ screen: Screen) { detail.setRoot(screen) }

    public func showDetail(_ presenter: any Presenter) {
        showDetail(detail.makeDetail(for: presenter))
    }

    open override func focus() {
        master.focus()
    }
}

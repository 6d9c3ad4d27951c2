/// One page of an app: what a coordinator shows. It is a widget, so it also goes in any container.
@MainActor
open class Screen: Box {
    /// What a coordinator shows above it.
    public var title: String {
        didSet { onTitleChange() }
    }
    /// Buttons that a coordinator shows beside the title.
    public let toolbar: Box = Box(.horizontal, spacing: 4)
    var onTitleChange: () -> Void = {}

    /// Makes an empty screen. Add widgets to it as to any box.
    public init(title: String) {
        self.title = title
        super.init(.vertical)
        onAppear { [weak self] in self?.didAppear() }
    }

    /// Called each time the screen comes into view.
    open func didAppear() {}

    /// Called when it leaves a coordinator's stack.
    func didLeave() {}

    /// Takes the screen off whatever of its own has it as a delegate. The result puts it back.
    func stepDown() -> (Screen) -> Void { { _ in } }

    open override func didDestroy() {
        onTitleChange = {}
        toolbar.destroy()
    }
}

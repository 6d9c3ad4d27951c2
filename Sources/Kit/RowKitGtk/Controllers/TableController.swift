import RowKit
import Translation

/// How a table controller reports to its parent.
@MainActor
public protocol TableControllerDelegate<Item>: AnyObject {
    associatedtype Item

    /// Its selection is another.
    func tableController(_ controller: TableController<Item>, didSelect selection: Selection<Item>)
    /// An item was double-clicked, or Enter was pressed on it.
    func tableController(_ controller: TableController<Item>, didActivate item: Item)
    /// A load has begun, ended or failed.
    func tableController(_ controller: TableController<Item>, didEnter state: LoadState)
}

extension TableControllerDelegate {
    public func tableController(
        _ controller: TableController<Item>, didSelect selection: Selection<Item>
    ) {}
    public func tableController(_ controller: TableController<Item>, didActivate item: Item) {}
    public func tableController(_ controller: TableController<Item>, didEnter state: LoadState) {}
}

/// A screen with a table. It loads when first shown and again on F5, and says so when it is loading,
/// is empty or has failed. Override ``load()`` to fill the table's source.
///
/// The controller hears of its table's selection after any selection delegate, and passes that on to its own
/// ``delegate``, which it keeps alive until it is destroyed.
@MainActor
open class TableController<Item>: Screen {
    /// The table that it shows.
    public let table: TableView<Item>
    /// Hears of its selection and its loading.
    public var delegate: (any TableControllerDelegate<Item>)?
    /// Whether the selection is cleared on coming back to this screen. The default is false.
    public var clearsSelectionOnReturn: Bool = false
    /// What is shown in place of a table with no items.
    public var emptyMessage: String = tr("Nothing Here") {
        didSet { showContent() }
    }

    private let loader = Loader()
    let decor: LoadingDecor
    private var editButton: Button?
    private var selfWhileTested: Screen?

    /// Makes a screen around a table.
    public init(title: String, table: TableView<Item>) {
        self.table = table
        decor = LoadingDecor(around: table)
        super.init(title: title)
        add(decor, expands: true)
        table.setAccessibleName(title)
        table.model.selectionObserver = SelectionHandler(
            onChange: { [weak self] in self?.didSelect($0) },
            onActivate: { [weak self] in self?.didActivate($0) })
        table.assembly.onItemsChange = { [weak self] in self?.showContent() }
        decor.onRetry = { [weak self] in self?.refresh() }
        loader.onChange = { [weak self] in self?.loadStateDidChange() }
        // A test may keep only the table, and has no window to keep the controller.
        if isHeadless { selfWhileTested = self }
        decor.onNewPage = { [weak table] in table?.assembly.takeDrops(on: $0) }
        addShortcut("F5") { [weak self] in self?.refresh() }
    }

    /// How far ``load()`` has come.
    public var loadState: LoadState { loader.state }

    /// Whether the rows show their buttons for deleting and their grips.
    public var isEditing: Bool {
        get { table.isEditing }
        set {
            table.isEditing = newValue
            editButton?.setTitle(newValue ? tr("Done") : tr("Edit"))
        }
    }

    /// Puts a button in the toolbar that turns editing mode on and off.
    public func addEditButton() {
        let button = Button(isEditing ? tr("Done") : tr("Edit")) { [weak self] in
            self?.isEditing.toggle()
        }
        editButton = button
        toolbar.add(button)
    }

    /// Loads again, and has a paged source fetch its rows again. A load that is under way is cancelled.
    public func refresh() {
        if loadState != .notStarted { table.model.refreshPages() }
        loader.start { [weak self] in try await self?.load() }
    }

    /// Fetches the items and gives them to the source. The user is shown an error's `errorDescription`, or else its description.
    open func load() async throws {}

    /// The default tells the delegate.
    open func didSelect(_ selection: Selection<Item>) {
        delegate?.tableController(self, didSelect: selection)
    }

    /// The default tells the delegate.
    open func didActivate(_ item: Item) {
        delegate?.tableController(self, didActivate: item)
    }

    open override func didAppear() {
        guard !loader.appear(load: { [weak self] in try await self?.load() }) else { return }
        table.flashScrollbars()
        if clearsSelectionOnReturn { table.clearSelection() }
    }

    open override func focus() {
        decor.focus()
    }

    open override func didDestroy() {
        super.didDestroy()
        loader.cancel()
        delegate = nil
        selfWhileTested = nil
    }

    override func stepDown() -> (Screen) -> Void {
        var returns: [(Screen) -> Void] = []
        func leave<Delegate>(_ role: ReferenceWritableKeyPath<TableView<Item>, Delegate?>) {
            guard let holder = table[keyPath: role], holder as AnyObject === self else { return }
            table[keyPath: role] = nil
            returns.append { [table] in table[keyPath: role] = $0 as? Delegate }
        }
        leave(\.selectionDelegate)
        leave(\.highlightDelegate)
        leave(\.actionsDelegate)
        leave(\.cellEditDelegate)
        leave(\.columnDelegate)
        leave(\.dragDelegate)
        leave(\.dropDelegate)
        leave(\.displayDelegate)
        leave(\.prefetchDelegate)
        leave(\.linkPolicy)
        return { screen in for takeUp in returns { takeUp(screen) } }
    }

    override func didLeave() {
        loader.suspend()
        selfWhileTested = nil
    }

    private func loadStateDidChange() {
        showContent()
        if loadState != .notStarted { delegate?.tableController(self, didEnter: loadState) }
    }

    private func showContent() {
        guard !isDestroyed, loadState != .notStarted else { return }
        decor.show(
            loader.content(hasItems: table.state.rowMap.rowCount > 0), emptyMessage: emptyMessage)
    }
}
